// What players and casters are refused, beside the requests that work.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { newToken } from '../support/client.js';
import { POCKETS } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { ask, createTournament, request, until } from '../support/tournament.js';

describe('refusals', () => {
  let server;
  before(async () => (server = await startServer({ args: ['--caves', POCKETS] })));
  after(() => server.stop());

  async function assertRefused(method, route, options, status, cause) {
    const answer = await request(server, method, route, options);
    assert.equal(answer.status, status, answer.text);
    assert.match(answer.json.error, cause);
  }

  async function signUp(event, name) {
    const token = newToken();
    await event.post('/me', { name }, token);
    return token;
  }

  test('a bad name leaves the old one', async () => {
    const token = newToken();
    assert.equal((await ask(server, 'GET', 'api/me', { token })).name, null);
    await ask(server, 'POST', 'api/me', { token, body: { name: 'Ada' } });
    for (const name of ['', '   ', 'x'.repeat(21), 7]) {
      await assertRefused('POST', 'api/me', { token, body: { name } }, 400, /name/);
    }
    await assertRefused('POST', 'api/me', { body: { name: 'Eve' } }, 401, /token/);
    assert.equal((await ask(server, 'GET', 'api/me', { token })).name, 'Ada');
  });

  test('a quick match brings players together, but not for a solo game', async () => {
    const find = () => ask(server, 'POST', 'api/quick-match', { token: newToken(), body: {} });
    assert.equal((await find()).id, (await find()).id);
    const solo = { token: newToken(), body: { mode: 'solo' } };
    await assertRefused('POST', 'api/quick-match', solo, 400, /multiplayer/);
  });

  test('withdrawing leaves the list before the start, and disqualifies once after it', async () => {
    const event = await createTournament(server);
    const withdraw = (token) => ask(server, 'DELETE', `${event.route}/me`, { token });
    const early = await signUp(event, 'Early');
    const late = await signUp(event, 'Late');
    await signUp(event, 'Steady');
    await withdraw(early);
    assert.deepEqual(await event.get('/me', early), { entrant: null });
    await event.post('/start');
    await withdraw(late);
    assert.equal((await event.get('/me', late)).status, 'disqualified');
    await assertRefused('DELETE', `${event.route}/me`, { token: late }, 409, /no games left/);
    assert.equal((await event.live()).standings[0].name, 'Steady');
  });

  test("only this tournament's casters may direct it, with cues that make sense", async () => {
    const [event, other] = [await createTournament(server), await createTournament(server)];
    const route = `${event.route}/director`;
    const { token } = await event.post('/casters', { name: 'Cleo' });
    const stranger = (await other.post('/casters', { name: 'Sam' })).token;
    const body = { shot: 'bracket', at_once: true };
    for (const wrong of [undefined, newToken(), stranger]) {
      await assertRefused('GET', route, { token: wrong }, 403, /caster/);
      await assertRefused('POST', route, { token: wrong, body }, 403, /caster/);
    }
    await assertRefused('POST', route, { token, body: { shot: 'crane' } }, 400, /shot/);
    await assertRefused('POST', route, { token, body: { shot: 'game' } }, 400, /game/);
    assert.equal((await event.get('/director', token)).automatic, true);
    await event.post('/director', body, token);
    await until(async () => !(await event.get('/director', token)).automatic);

    await event.post('/casters/remove', { caster: (await event.live()).casters[0].id });
    await assertRefused('POST', route, { token, body }, 403, /caster/);
  });
});
