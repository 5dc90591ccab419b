import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { apiOf, newToken } from '../support/client.js';
import { draftOf, solveDraft, winRoom } from '../support/drafts.js';
import { ROOT, startServer } from '../support/server.js';

describe('the editor API', () => {
  const token = newToken();
  const draft = draftOf('WP.dXW');
  let server, api;

  const send = (method, route, body, bearer = token) =>
    fetch(server.url + route, { method, body, headers: { authorization: `Bearer ${bearer}` } });
  const problemsOf = async (draft) => (await api.post('api/editor/check', { draft })).problems;
  const publish = (body) => api.post('api/published', { draft, name: 'Ada', ...body });
  const solve = (draft) => solveDraft(api, draft);
  const win = (room) => winRoom(server, room, token);

  before(async () => {
    server = await startServer({ args: ['--max-published', '2'] });
    api = apiOf(server, token);
  });
  after(() => server.stop());

  test('names what stands in the way of a win', async () => {
    assert.deepEqual(await problemsOf(draft), []);
    for (const [broken, message] of [
      [draftOf('W..dXW'), /no entrance/],
      [draftOf('WP.d.W'), /no exit/],
      [draftOf('WP..XW'), /needs 1, and the cave holds 0/],
      [draftOf('WPdWXW'), /cuts the entrance off/],
      [draftOf('WP.dXW', { CaveTime: 'soon' }), /CaveTime/],
      [draftOf('WP.dXW', { Colour: 'red' }), /no key "Colour"/],
      [draftOf('WP.dXW', { SnapEffect: 'TREACLE' }), /TREACLE/],
    ]) {
      const [problem] = await problemsOf(broken);
      assert.match(problem.message, message);
      assert.equal(problem.fatal, true);
    }
  });

  test('an export imports as the same draft, whatever its texts hold', async () => {
    const keys = {
      Name: 'a [map] b',
      Story: 'one\\n[/cave]',
      MagicWallTime: '0',
      'MagicWallProperties.zeroisinfinite': 'false',
      SlimePermeability: '0.5',
      EXPLOSIONEffect: 'DIRT',
    };
    const fancy = draftOf('WP.dXW', keys);
    const file = await (
      await send('POST', 'api/editor/export', JSON.stringify({ draft: fancy }))
    ).text();
    const imported = await (await send('POST', 'api/editor/import', file)).json();
    assert.deepEqual(imported.draft, fancy);
    assert.deepEqual(imported.warnings, []);
  });

  test('an import names the line of a fault, and says what a draft loses', async () => {
    const campaign = await readFile(path.join(ROOT, 'caves/campaign.bd'), 'utf8');
    const lines = campaign.split('\n');
    const at = lines.findIndex((line) => line.startsWith('CaveTime='));
    lines[at] = 'CaveTime=lots';
    const imported = await (await send('POST', 'api/editor/import', lines.join('\r\n'))).json();
    assert.equal(imported.caves.length, 20);
    assert.equal(imported.warnings[0].line, at + 1);
    assert.match(imported.warnings.at(-1).message, /replays/);
    assert.equal((await send('POST', 'api/editor/import', 'hello')).status, 400);
  });

  test('a huge cave is played only at a pace the server can afford', async () => {
    const huge = (FrameTime) => ({
      draft: { width: 256, height: 256, grid: 'J'.padEnd(65536, '1'), keys: { FrameTime } },
    });
    await assert.rejects(api.post('api/editor/play', huge('66 66 66 66 65')), {
      status: 422,
      message: /level 5 is too fast.* 66 ms/,
    });
    assert.equal((await api.post('api/editor/play', huge('66'))).cave.width, 256);
  });

  test('publishing needs a win on that very cave', async () => {
    await assert.rejects(publish({}), { status: 409, message: /needs a win/ });
    const other = await solve(draftOf('WPd.XW'));
    await assert.rejects(publish({ solve: other }), { status: 409, message: /has changed/ });
    assert.ok((await api.bytes(`api/editor/solves/${other}/feed`)).length > 100);

    const match = await win(await api.post('api/editor/play', { draft }));
    assert.deepEqual((await api.get('api/matches')).items, []);
    assert.deepEqual(await publish({ match }), { set: 'community', number: 1, version: 1 });
  });

  test('a game on a draft is open to its player alone', async () => {
    const match = await win(await api.post('api/editor/play', { draft }));
    const strangers = [apiOf(server, newToken()), apiOf(server)];
    for (const form of ['', '/replay', '/replay.bd', '/feed']) {
      const route = `api/matches/${match}${form}`;
      assert.ok((await api.bytes(route)).length > 100);
      for (const stranger of strangers)
        await assert.rejects(stranger.bytes(route), { status: 404 });
    }
    await assert.rejects(strangers[0].post('api/rooms', { ghost: match }), { status: 404 });
  });

  test('a new version has its own leaderboard, and old replays still play', async () => {
    const boardOf = async () => {
      const { key } = await api.get('api/sets/community/caves/1');
      return (await api.get(`api/leaderboards/caves/${key}`)).total;
    };
    assert.equal(await boardOf(), 0);
    const match = await win(await api.post('api/rooms', { set: 'community', cave: 1 }));
    assert.equal(await boardOf(), 1);

    const next = { draft: draftOf('WP..dXW'), replaces: 1 };
    next.solve = await solve(next.draft);
    const stranger = apiOf(server, newToken());
    await assert.rejects(stranger.post('api/published', { ...next, name: 'Eve' }), { status: 404 });
    assert.equal((await publish(next)).version, 2);
    assert.equal(await boardOf(), 0);
    assert.ok((await api.bytes(`api/matches/${match}/feed`)).length > 100);
  });

  test('caps an author, lets the host remove a cave, and keeps numbers over a restart', async () => {
    const proof = { solve: await solve(draft) };
    assert.equal((await publish(proof)).number, 2);
    await assert.rejects(publish(proof), { status: 409, message: /may publish 2 caves/ });

    const admin = (await readFile(path.join(server.dataDir, 'admin-token'), 'utf8')).trim();
    assert.equal(
      (await fetch(`${server.url}api/admin/published/1`, { method: 'DELETE' })).status,
      401,
    );
    assert.equal((await send('DELETE', 'api/admin/published/1')).status, 401);
    assert.equal((await send('DELETE', 'api/published/1', null, newToken())).status, 404);
    assert.equal((await send('DELETE', 'api/admin/published/1', null, admin)).status, 200);
    const listed = async () =>
      (await api.get('api/caves', { set: 'community' })).items.map((cave) => [
        cave.number,
        cave.author,
      ]);
    assert.deepEqual(await listed(), [[2, 'Ada']]);
    await server.kill();
    await server.restart();
    assert.deepEqual(await listed(), [[2, 'Ada']]);
    // Cave 2 plays as the first version of cave 1 did, so the best on that one counts for it.
    const { bests } = await api.get('api/me/sets/community');
    assert.deepEqual(
      bests.map((best) => best.cave),
      [2],
    );
    await assert.rejects(api.post('api/rooms', { set: 'community', cave: 1 }), /withdrawn/);
  });
});

test('the host can turn publishing off', async (t) => {
  const server = await startServer({ args: ['--max-published', '0'] });
  t.after(() => server.stop());
  const api = apiOf(server, newToken());
  assert.equal((await api.get('api/published')).enabled, false);
  await assert.rejects(api.post('api/published', {}), { status: 403 });
});
