// What each role can and cannot do, and the log of what it did.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import WebSocket from 'ws';
import { PASSWORD, appoint, claim, signIn } from '../support/accounts.js';
import { apiOf, newToken, play } from '../support/client.js';
import { POCKETS } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { adminToken, createTournament, request } from '../support/tournament.js';

let server, host, moderator, organiser;

before(async () => {
  server = await startServer({ args: ['--caves', POCKETS] });
  host = apiOf(server, adminToken(server));
  moderator = await appoint(server, host, 'Mona', 'moderator');
  organiser = await appoint(server, host, 'Olga', 'organiser');
});
after(() => server.stop());

const organise = async (fields) => (await organiser.api.post('api/tournaments', fields)).id;
const latestAction = async (api = host) => (await api.get('api/admin/log')).items[0];

test('every route in the table, against every role', async () => {
  const [own, other] = [await organise({}), await createTournament(server)];
  const callers = {
    nobody: undefined,
    guest: newToken(),
    account: (await claim(server, 'Plain')).token,
    moderator: moderator.token,
    organiser: organiser.token,
    referee: (await appoint(server, host, 'Rita', 'referee', own)).token,
    'other organiser': (await appoint(server, host, 'Otto', 'organiser')).token,
    'other referee': (await appoint(server, host, 'Rolf', 'referee', other.id)).token,
    host: adminToken(server),
  };
  const allowed = ({ role, path }) =>
    ({
      host: [],
      moderator: ['moderator'],
      // Whose a series is, its handlers check.
      organiser: path.includes('/tournaments/*') ? ['organiser'] : ['organiser', 'other organiser'],
      referee: ['organiser', 'referee'],
    })[role].concat('host');

  const { items: routes } = await host.get('api/admin/routes');
  assert.ok(routes.length > 100);
  for (const { method, path, role } of routes) {
    if (path.includes('/admin')) assert.ok(role, `${path} needs no role`);
    const url = path.replace('/tournaments/*', `/tournaments/${own}`).replaceAll('*', '1').slice(1);
    // The body is read after the guard, and a broken one stops the handler from changing anything.
    const body = method === 'GET' ? undefined : 'broken';
    const statuses = {};
    for (const [who, token] of Object.entries(callers)) {
      statuses[who] = (await request(server, method, url, { token, body })).status;
    }
    const passing = Object.keys(callers).filter((who) => ![401, 403].includes(statuses[who]));
    if (role) {
      assert.deepEqual(passing, allowed({ role, path }), `${method} ${path}`);
    } else {
      for (const who of Object.keys(callers).filter((name) => /mod|org|ref/.test(name))) {
        assert.equal(passing.includes(who), passing.includes('account'), `${who}: ${path}`);
      }
    }
  }
});

test('a referee rules, and cannot change the field or the settings', async () => {
  const { items } = await host.get('api/admin/routes');
  const changes = items.filter(({ role, method }) => role === 'referee' && method !== 'GET');
  assert.deepEqual(
    changes
      .map(({ path }) => path.split('/').at(-1))
      .sort()
      .join(' '),
    'check-in correct disqualify forfeit pause preview reinstate replay resume undo window',
  );
});

test('only the host sees addresses', async (t) => {
  const token = newToken();
  const room = await apiOf(server, token).post('api/rooms', { mode: 'race' });
  const seated = await play(server, room.id, { token });
  t.after(() => seated.close());
  await host.post('api/admin/bans', { target: '192.0.2.7' });
  assert.match(JSON.stringify(await host.get('api/admin/rooms')), /127\.0\.0\.1/);

  const { items } = await host.get('api/admin/routes');
  for (const { path } of items.filter(
    ({ role, method }) => role === 'moderator' && method === 'GET',
  )) {
    const url = path.slice(1).replace('*', seated.room.seats[0].player);
    assert.doesNotMatch(JSON.stringify(await moderator.api.get(url)), /127\.0\.0|192\.0\.2/, path);
  }
  await assert.rejects(moderator.api.post('api/admin/bans', { target: '192.0.2.8' }), {
    status: 403,
  });
  await assert.rejects(moderator.api.delete('api/admin/bans/192.0.2.7'), { status: 403 });
});

test('a ruling names who made it, and a revoked referee is out at once', async (t) => {
  const id = await organise({ delay_s: 60 });
  const route = `api/tournaments/${id}`;
  const referee = await appoint(server, host, 'Ruth', 'referee', id);
  await organiser.api.post(`${route}/entrants`, { names: 'Kim\nLee' });
  await organiser.api.post(`${route}/start`);
  const { watch_token, role } = await referee.api.post(`${route}/pause`, { reason: 'lunch' });
  assert.equal(role, 'referee');
  const { items } = await host.get(`${route}/admin/log`);
  assert.deepEqual(items.find(({ type }) => type === 'pause').actor, {
    role,
    player: referee.player,
    name: 'Ruth',
  });
  const { actor, path, body } = await latestAction();
  assert.deepEqual([actor.name, path, body], ['Ruth', `/${route}/pause`, { reason: 'lunch' }]);

  function undelayed() {
    const socket = new WebSocket(new URL(`ws/watch/t-${id}?caster=${watch_token}`, server.url));
    t.after(() => socket.terminate());
    return socket;
  }
  const getsRecords = (socket) =>
    new Promise((resolve) => {
      socket.on('message', (_, isBinary) => isBinary && resolve(true));
      socket.on('close', () => resolve(false));
    });
  const viewer = undelayed();
  assert.equal(await getsRecords(viewer), true);
  const closed = once(viewer, 'close');
  await host.post('api/admin/roles/revoke', { player: referee.player, role, tournament: id });
  await assert.rejects(referee.api.post(`${route}/resume`), { status: 401 });
  await closed;
  assert.equal(await getsRecords(undelayed()), false);
});

test('a moderator cannot touch or take over an account that has a role', async () => {
  const { player } = organiser;
  for (const action of ['recovery-code', 'mute', 'name']) {
    const asked = moderator.api.post(`api/admin/players/${player.toUpperCase()}/${action}`, {
      name: 'X',
    });
    await assert.rejects(asked, { status: 403 });
  }
  await assert.rejects(moderator.api.post('api/admin/bans', { target: player }), { status: 403 });

  const lost = await claim(server, 'Lost');
  const issue = () => moderator.api.post(`api/admin/players/${lost.player}/recovery-code`);
  const recover = ({ recovery_code: code }) =>
    apiOf(server).post('api/recover', { name: 'Lost', code, password: PASSWORD });
  assert.equal((await recover(await issue())).player, lost.player);
  const kept = await issue();
  assert.ok(!JSON.stringify(await latestAction()).includes(kept.recovery_code));
  await host.post('api/admin/roles', { player: lost.player, role: 'organiser' });
  await assert.rejects(recover(kept), { status: 401 });
});

test('an organiser invites players under their own ids, and may refuse guests', async () => {
  const [grace, guest] = [await claim(server, 'Grace'), apiOf(server, newToken())];
  const { player: guestId } = await guest.post('api/me', { name: 'Graceless' });
  const id = await organise({ claimed_only: true });
  const route = `api/tournaments/${id}`;
  const { items } = await organiser.api.get(`${route}/admin/players`, { q: 'GRAC' });
  assert.deepEqual(items, [
    { player: grace.player, name: 'Grace', guest: false },
    { player: guestId, name: 'Graceless', guest: true },
  ]);
  const invite = (...players) => organiser.api.post(`${route}/invite`, { players });
  await assert.rejects(guest.post(`${route}/me`, { name: 'Graceless' }), /claimed names only/);
  await assert.rejects(invite(grace.player, guestId), /Graceless is a guest/);
  await invite(grace.player, grace.player);
  await assert.rejects(invite(grace.player), /already entered/);
  const pasted = await organiser.api.post(`${route}/entrants`, { names: 'mona\ngrace\nNobody' });
  assert.deepEqual(
    pasted.entrants.map(({ player }) => player),
    [grace.player, moderator.player],
  );
  await assert.rejects(organiser.api.post(`${route}/link`, { entrant: 1 }), { status: 409 });

  const phone = await signIn(server, 'Grace');
  assert.equal((await phone.api.get('api/me/tournaments')).items[0].id, id);
  assert.equal((await phone.api.get(`${route}/me`)).status, 'entered');
  await organiser.api.patch(route, { claimed_only: false });
  assert.equal((await invite(guestId)).entrants[2].player, guestId);
});

test('roles and the log outlast a kill, and guests get no role', async () => {
  const id = await organise({});
  const logged = await latestAction();
  await server.kill();
  await server.restart();
  assert.deepEqual(await latestAction(), logged);
  assert.equal((await latestAction(moderator.api)).role, 'moderator');
  assert.equal((await organiser.api.get(`api/tournaments/${id}/admin`)).role, 'organiser');

  await host.post('api/admin/roles/revoke', { player: organiser.player, role: 'organiser' });
  assert.deepEqual((await organiser.api.get('api/me/roles')).items, []);
  const { player } = await apiOf(server, newToken()).post('api/me', { name: 'Visitor' });
  await assert.rejects(host.post('api/admin/roles', { player, role: 'moderator' }), /claimed/);
});
