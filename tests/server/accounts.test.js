// Claimed names, signing in and devices, through the binary.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PASSWORD, claim, signIn } from '../support/accounts.js';
import { apiOf, newToken } from '../support/client.js';
import { sql } from '../support/database.js';
import { POCKETS, Route, newPlayer, openRoom, playSolo, sit } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { createTournament } from '../support/tournament.js';

let server;
before(async () => (server = await startServer({ args: ['--caves', POCKETS] })));
after(() => server.stop());

const me = (who) => apiOf(server, who.token).get('api/me');
const signedOut = (who) => assert.rejects(me(who), { status: 401, message: /signed out/ });

test('a claim keeps the id and history, on every device and after a crash', async (t) => {
  const guest = newPlayer('Someone');
  await playSolo(t, server, guest, Route.ONE_DIAMOND);
  const { player, guest: wasGuest } = await me(guest);
  assert.equal(wasGuest, true);
  assert.equal((await claim(server, 'Ada', guest.token)).player, player);
  const phone = await signIn(server, ' ADA ');
  await server.kill();
  await server.restart();

  assert.deepEqual(await me(phone), await me(guest));
  assert.equal((await me(phone)).guest, false);
  const { id } = await playSolo(t, server, { ...phone, name: 'Ignored' }, Route.BOTH_DIAMONDS);
  const { items } = await phone.api.get('api/matches', { player });
  assert.deepEqual([items.length, items[0].id, items[0].seats[0].name], [2, id, 'Ada']);
  const players = `${player},${'0'.repeat(16)}`;
  assert.deepEqual(await phone.api.get('api/claimed', { players }), { players: [player] });
  assert.match(sql(server, 'SELECT password_hash FROM accounts'), /^\$argon2id\$/);
  assert.ok(![PASSWORD, phone.token].some((secret) => sql(server, '.dump').includes(secret)));
});

test('a claim that cannot be made says why, and of two at once one wins', async () => {
  const attempt = (fields) => apiOf(server, newToken()).post('api/me/claim', fields);
  await assert.rejects(attempt({ name: 'Bea', password: 'short' }), { status: 400, message: /8/ });
  await assert.rejects(attempt({ name: 'Bea', password: 'x'.repeat(1025) }), { status: 400 });
  await assert.rejects(attempt({ password: PASSWORD }), { status: 400, message: /name/ });
  const results = await Promise.allSettled([claim(server, 'Bea'), claim(server, 'BÉA')]);
  assert.deepEqual(results.map(({ reason }) => reason?.status).sort(), [409, undefined]);
  const { token } = results.find(({ value }) => value).value;
  await assert.rejects(claim(server, 'Another', token), { status: 409, message: /already/ });
  await assert.rejects(apiOf(server, newToken()).get('api/me/devices'), { status: 403 });
});

test('a guest whose name is claimed gets a number, and nobody else can take it', async (t) => {
  const guest = newPlayer('grace');
  await playSolo(t, server, guest, Route.ONE_DIAMOND);
  const { id } = await openRoom(server, guest, { mode: 'race' });
  const seated = await sit(t, server, id, guest);
  const cup = await createTournament(server, { name: 'Cup', sign_up: true });
  await cup.post('/me', { name: 'grace' }, guest.token);

  const grace = await claim(server, 'Grace');
  const { name, lost_name } = await me(guest);
  assert.match(name, /^grace \d{4}$/);
  assert.equal(lost_name, 'grace');
  await seated.waitFor(({ room }) => room.seats[0].name === name);
  assert.equal((await cup.post('/me', { name: 'x' }, grace.token)).name, 'Grace');
  assert.equal((await cup.get('/me', guest.token)).name, name);

  const impostor = newPlayer('Gr\u0430ce');
  await sit(t, server, id, grace);
  const posing = await sit(t, server, id, impostor);
  posing.send({ type: 'chat', text: 'hello' });
  const [line] = await posing.waitFor(({ notes }) => notes.length && notes);
  assert.match(JSON.stringify(line), /"name":"Gr\u0430ce \d{4}","guest":true/);
  assert.deepEqual(
    posing.room.seats.map((seat) => seat.guest),
    [true, false, true],
  );
  const api = apiOf(server, impostor.token);
  await assert.rejects(api.post('api/me', impostor), { status: 409, message: /claimed/ });
  await assert.rejects(api.post(`${cup.route}/me`, impostor), { status: 409, message: /claimed/ });
  const { skipped } = await cup.post('/entrants', { names: 'G race\nHal' });
  assert.match(skipped[0].why, /claimed/);

  await grace.api.post('api/me', { name: 'Hopper' });
  assert.equal((await api.post('api/me', { name: 'Grace' })).name, 'Grace');
  await assert.rejects(api.post('api/me', { name: 'H0pper' }), { status: 409 });
});

test('signing out ends a token and its socket, the first token too', async (t) => {
  const first = await claim(server, 'Cleo');
  const phone = await signIn(server, 'Cleo', { device: 'Phone' });
  const { id } = await openRoom(server, first, { mode: 'race' });
  const playing = await sit(t, server, id, first);
  const { items } = await phone.api.get('api/me/devices');
  assert.deepEqual(
    items.map(({ label, current }) => [label, current]),
    [
      ['Phone', true],
      [null, false],
    ],
  );
  const stranger = await claim(server, 'Stranger');
  await assert.rejects(stranger.api.delete(`api/me/devices/${items[1].id}`), { status: 404 });

  await phone.api.delete(`api/me/devices/${items[1].id}`);
  await playing.waitFor(({ state }) => state === 'gone');
  await signedOut(first);
  assert.match(JSON.stringify((await sit(t, server, id, first)).closeReason), /signed out/);
  assert.equal((await sit(t, server, id, phone)).room.seats.length, 1);
  await phone.api.delete(`api/me/devices/${items[0].id}`);
  await server.restart();
  await signedOut(first);
  await signedOut(phone);
});

test('guessing is stopped, but not a device that is signed in, nor recovery', async () => {
  const owner = await claim(server, 'Dora');
  const guesses = Array.from({ length: 12 }, (_, i) =>
    signIn(server, 'Dora', { password: `${i}` }),
  );
  const statuses = (await Promise.allSettled(guesses)).map(({ reason }) => reason.status);
  assert.deepEqual(statuses.sort(), [...Array(10).fill(401), 429, 429]);
  await assert.rejects(signIn(server, 'Nobody'), { status: 401 });

  const renew = (password) => owner.api.post('api/me/recovery-code', { password });
  await assert.rejects(renew('not the password'), { status: 403 });
  const { recovery_code } = await renew(PASSWORD);
  const recover = (code) =>
    apiOf(server).post('api/recover', { name: 'dora', code, password: 'a new password' });
  await assert.rejects(recover(owner.recovery_code), { status: 401 });
  const recovered = await recover(` ${recovery_code.toUpperCase().replaceAll('-', ' ')}\n`);
  assert.equal((await me(recovered)).player, owner.player);
  assert.notEqual(recovered.recovery_code, recovery_code);
  await signedOut(owner);
  await assert.rejects(recover(recovery_code), { status: 401 });
});

test('a new password signs out the other devices', async () => {
  const first = await claim(server, 'Edna');
  const phone = await signIn(server, 'Edna');
  await phone.api.post('api/me/password', { password: PASSWORD, new_password: 'caf\u00e9 noir' });
  await signedOut(first);
  await me(phone);
  await assert.rejects(signIn(server, 'Edna'), { status: 401 });
  await signIn(server, 'Edna', { password: 'cafe\u0301 noir' });
});

test('an owner can sign in after an upgrade of ICU has changed the keys of names', async () => {
  const { player } = await claim(server, 'Upgraded');
  await server.terminate();
  sql(
    server,
    `UPDATE claimed_keys SET key = substr(key, 2) || 'x' WHERE player_id = '${player}';
     UPDATE name_keys_version SET version = 'ICU 1'`,
  );
  await server.restart();
  assert.equal((await signIn(server, 'upgraded')).player, player);
});
