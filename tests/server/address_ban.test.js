// A ban by address, from the admin's route to every door. The test plays a trusted proxy, so the
// addresses are only text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play, watch } from '../support/client.js';
import { Nats, linked, startRelay } from '../support/nats.js';
import { POCKETS, newPlayer, openRoom, servePockets } from '../support/pockets.js';
import { adminToken, ask, until } from '../support/tournament.js';

const [PEST, NEIGHBOUR, OTHER] = ['2001:db8::1', '2001:db8::2', '192.0.2.7'];

const from = (address, { url }) => ({
  url,
  socketOptions: { headers: { 'X-Forwarded-For': address } },
});

async function pageStatus(address, server) {
  const response = await fetch(server.url, from(address, server).socketOptions);
  await response.arrayBuffer();
  return response.status;
}

async function attend(t, joining) {
  const client = await joining;
  t.after(() => client.close());
  return client;
}

const kicked = (client) => client.waitFor(() => client.closeReason?.error === 'kicked');

test('it empties seats and closes doors, on relays too, until it is lifted', async (t) => {
  const nats = await new Nats().start();
  t.after(() => nats.kill());
  const flags = ['--nats', nats.url, '--trust-proxy', '--workers', 1];
  const origin = await servePockets(t, ['--caves', POCKETS, ...flags]);
  const relay = await startRelay(flags);
  t.after(() => relay.stop());
  await linked(relay);

  const [host, pest] = ['Host', 'Pest'].map(newPlayer);
  const { id } = await openRoom(origin, host, { mode: 'race' });
  const hosting = await attend(t, play(from(OTHER, origin), id, host));
  const unwanted = [
    await attend(t, play(from(PEST, origin), id, pest)),
    await attend(t, watch(from(NEIGHBOUR, origin), id)),
    await attend(t, watch(from(PEST, relay), id)),
  ];
  const bystander = await attend(t, watch(from(OTHER, relay), id));
  const names = ({ room }) => room.seats.flatMap((seat) => seat?.name ?? []).join();
  await bystander.waitFor(() => names(bystander) === 'Host,Pest');

  const token = adminToken(origin);
  await ask(origin, 'POST', 'api/admin/bans', { token, body: { target: PEST } });
  await Promise.all(unwanted.map(kicked));
  for (const client of [hosting, bystander]) await client.waitFor(() => names(client) === 'Host');
  for (const server of [origin, relay]) {
    assert.equal(await pageStatus(NEIGHBOUR, server), 403);
    assert.equal(await pageStatus(OTHER, server), 200);
  }

  await origin.terminate();
  assert.equal(await pageStatus(PEST, relay), 403);
  await Promise.all([origin.restart(), relay.restart()]);
  assert.equal(await pageStatus(PEST, origin), 403);
  await until(async () => (await pageStatus(PEST, relay)) === 403);

  await ask(origin, 'DELETE', `api/admin/bans/${PEST}`, { token });
  assert.equal(await pageStatus(PEST, origin), 200);
  await until(async () => (await pageStatus(PEST, relay)) === 200);
});
