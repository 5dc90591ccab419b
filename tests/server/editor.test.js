import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { resize, withKeys } from '../../web_client/screens/editor/draft.js';
import { ALL_OPTIONS } from '../../web_client/screens/editor/option_table.js';
import { readOption, writeOption } from '../../web_client/screens/editor/options.js';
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

describe('drafts, their sets and their wins', () => {
  const draft = draftOf('WP.dXW');
  let server, api;

  const upload = (text, query) => api.upload('api/editor/import', new Blob([text]), query);
  const exported = async (body) => (await api.postForFile('api/editor/export', body)).text();
  const readiness = (body) => api.post('api/editor/readiness', body);
  const publish = (body) => api.post('api/published', { name: 'Ada', ...body });
  async function solved(draft, level) {
    return { draft, solve: await solveDraft(api, draft, level) };
  }

  before(async () => {
    server = await startServer();
    api = apiOf(server, newToken());
  });
  after(() => server.stop());

  const SET = [
    ...['[BDCFF]', 'Version=0.5', '[game]', 'Name=Mine', 'Author=Bo', 'Date=1999', 'Lives=7'],
    ...['; by Bo', '[cave]', 'Name=First', '[/cave]', '; the hard one'],
    ...['[cave]', 'Name=Second', 'Size=12 8 0 0 9 7', 'WWW=example.org', 'RandomFill=BOULDER 60'],
    ...['[objects]', 'Point=1 1 INBOX', '[Level=2]', 'Point=2 1 OUTBOX', '[/Level]', '[/objects]'],
    ...['[/cave]', '[/game]', '[/BDCFF]'],
  ].join('\r\n');

  test('a set comes back whole, with only the edit changed', async () => {
    const { draft: second, source: bdcff } = await upload(SET, { cave: 2, source: 1 });
    for (const kept of ['Name=Mine', 'Author=Bo', 'Date=1999', 'Lives=7', 'First', 'WWW=']) {
      assert.ok(bdcff.includes(kept), kept);
    }
    assert.deepEqual(second.window, { left: 0, top: 0, right: 9, bottom: 7 });
    const source = { bdcff, cave: 2 };
    assert.equal(await exported({ draft: second, source }), bdcff);

    const grid = `${second.grid.slice(0, 15)};${second.grid.slice(16)}`;
    assert.equal(
      await exported({ draft: withKeys({ ...second, grid }, { Name: 'Mended' }), source }),
      bdcff.replace('Second', 'Mended').replace('[/objects]', 'Point=3 1 DIAMOND\n[/objects]'),
    );
    assert.match(await exported({ draft: second }), /Size=12 8 0 0 9 7/);
    const alone = await exported({ draft: second, source: { ...source, alone: true } });
    assert.equal(alone, bdcff.replace(/\n\[cave\]\nName=First[^]*?\[\/cave\]\n/, ''));
    assert.match(alone, /; by Bo[^]*; the hard one/);

    const larger = resize(second, 14, 9);
    const text = await exported({ draft: larger, source });
    assert.match(text, /Name=First[^]*Size=14 9 0 0 9 8[^]*WWW=example.org/);
    assert.equal((await upload(text, { cave: 2 })).draft.grid, larger.grid);
    await assert.rejects(exported({ draft, source: { bdcff, cave: 3 } }), { status: 400 });
    await assert.rejects(exported({ draft: { ...draft, window: { right: 6 } } }), /window/);
  });

  test('every control shows the default that the server has, and sets a key that it reads', async () => {
    const blank = { ...resize(draft, 40, 22), keys: {} };
    let spelt = blank;
    for (const option of ALL_OPTIONS.filter(({ key }) => key !== 'SlimePermeability')) {
      spelt = writeOption(spelt, option, 0, readOption(blank, option)[0]);
    }
    assert.ok(Object.keys(spelt.keys).length > 70);
    assert.equal(await exported({ draft: spelt }), await exported({ draft: blank }));
  });

  test('every later key has a control', async () => {
    const table = await readFile(path.join(ROOT, 'core/cave/bdcff/keys.c'), 'utf8');
    const later = table.slice(table.indexOf('{"Gravitation"'), table.indexOf('CC_SET_KEYS'));
    const names = [...later.matchAll(/\{"([\w.]+)"/g)].map(([, name]) => name);
    assert.ok(names.length > 40);
    assert.deepEqual(
      names.filter((name) => !ALL_OPTIONS.some(({ key }) => key === name)),
      [],
    );
  });

  test('every element survives a file', async () => {
    const { names } = await api.get('api/editor/elements');
    const grid = String.fromCharCode(...names.map((_, element) => 48 + element));
    const all = { width: names.length, height: 1, grid, keys: {} };
    assert.equal((await upload(await exported({ draft: all }))).draft.grid, grid);
  });

  test('the publisher is the author, after whoever was', async () => {
    for (const [Author, shown] of [
      [null, 'Ada'],
      ['ada', 'Ada'],
      ['Bo', 'Ada, after Bo'],
      ['Ada, after Bo', 'Ada, after Bo'],
    ]) {
      const { number } = await publish(await solved(withKeys(draft, { Author })));
      assert.equal((await api.get(`api/sets/community/caves/${number}`)).author, shown);
    }
  });

  test('a withdrawn cave is not counted, and starts no race', async () => {
    const { caves } = await api.get('api/sets/community');
    await api.delete('api/published/2');
    assert.equal((await api.get('api/sets/community')).caves, caves - 1);
    const race = api.post('api/rooms', { mode: 'race', set: 'community', cave: 2 });
    await assert.rejects(race, /withdrawn/);
    assert.match((await readiness({ draft, published: 2 })).reason, /withdrawn/);
  });

  test('a published cave needs no new win until it plays differently', async () => {
    const { draft: again } = await api.get('api/sets/community/caves/1/draft');
    const renamed = withKeys(again, { Name: 'Renamed' });
    assert.equal((await readiness({ draft: renamed, published: 1 })).ready, true);
    assert.equal((await publish({ draft: renamed, replaces: 1 })).version, 2);
    await assert.rejects(publish({ draft: draftOf('WPd.XW'), replaces: 1 }), /has changed/);
  });

  test('a draft is called ready only if publishing would take it', async () => {
    const good = await solved(draft);
    assert.deepEqual(await readiness(good), { ready: true, reason: null });
    const refused = async (submission, reason) => {
      assert.match((await readiness(submission)).reason, reason);
      await assert.rejects(publish(submission), reason);
    };
    await refused(await solved(withKeys(draft, { DiamondsRequired: '5 1' }), 2), /difficulty 1/);
    const wide = await solved(draftOf('WP.dX'.padEnd(129, 'W')));
    await refused(wide, /128 cells/);
    assert.match((await api.post('api/editor/check', wide)).problems[0].message, /128 cells/);
    await server.kill();
    await server.restart();
    await refused(good, /ask the solver again/);
  });
});

test('the host can turn publishing off', async (t) => {
  const server = await startServer({ args: ['--max-published', '0'] });
  t.after(() => server.stop());
  const api = apiOf(server, newToken());
  assert.equal((await api.get('api/published')).enabled, false);
  await assert.rejects(api.post('api/published', {}), { status: 403 });
});
