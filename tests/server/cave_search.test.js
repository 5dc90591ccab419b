// Finding caves: words, filters, orders, counts, and a cave by its key.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { caveText, caveTree, reloadCaves, setText } from '../support/cave_tree.js';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { draftOf, solveDraft, winRoom } from '../support/drafts.js';
import { newPlayer, playSolo, servePockets } from '../support/pockets.js';
import { request } from '../support/tournament.js';

const ada = newPlayer('Ada');
const SHARED = caveText(20, 'Name=Pit 10\nDate=3.2.2009', 'Pd.Xa');
const FILES = {
  'Łucja_Knibble/one.bd': setText(
    'Name=Höhlen\nDate=Dec 1989',
    caveText('10 9 9 8 8', 'Name=Pit 9\nStory=Dig.'),
    SHARED,
    caveText(30, 'Name=Évier "100%"\nAuthor=Zoë\nDate=2009-11-01\nDifficulty=Very hard', 'PdXaQ'),
  ),
  'Žofie/two.bd': setText('Name=Burrows\nAuthor=ZOE', caveText(40, 'Name=Pit 2'), SHARED),
};

test('caves', async (t) => {
  const tree = caveTree(t, FILES);
  const server = await servePockets(t, ['--caves', tree.at()]);
  const api = apiOf(server, ada.token);
  const list = async (query, route = 'api/caves') => (await api.get(route, query)).items;
  const found = async (query) => (await list(query)).map((cave) => cave.set + cave.number).join();
  const [nine, shared, sink] = await list({ set: 'one' });
  const [two] = await list({ set: 'two' });

  await t.test('are found by parts of words, in any case and without accents', async () => {
    assert.equal(await found({ q: 'knibble' }), 'one1,one2,one3');
    assert.equal(await found({ q: 'lucja  EVIE' }), 'one3');
    assert.equal(await found({ q: 'ohl 9' }), 'one1');
    assert.equal(await found({ q: 'zoé' }), 'one3,two1,two2');
    assert.equal(await found({ q: '"100%"' }), 'one3');
    assert.equal(await found({ q: 'pit* OR' }), '');
    assert.equal(await found({ q: 'first light' }), 'campaign1');
    assert.equal((await list({ q: 'knibble' }, 'api/sets'))[0].credit, 'Łucja Knibble');
  });

  await t.test('are filtered and counted by what their files say', async () => {
    assert.deepEqual([nine.author, nine.year, nine.levels, two.levels], ['', 1989, 3, 1]);
    assert.equal(await found({ author: 'lucja knibble' }), 'one1,one2');
    assert.equal(await found({ author: 'zoe', year: 2009 }), 'one3,two2');
    assert.equal(await found({ author: 'Zofie' }), '');
    assert.equal(await found({ year: 2009, element: 'amoeba,Firefly' }), 'one3');
    assert.equal(await found({ year: 2009, distinct: 1 }), 'one2,one3');
    assert.equal(await found({ difficulty: 'hard' }), 'one3');
    assert.deepEqual(await list({ set: 'one', author: 'zoe' }, 'api/caves/authors'), [
      { author: 'Łucja Knibble', caves: 2 },
      { author: 'Zoë', caves: 1 },
    ]);
    assert.deepEqual(await list({ set: 'one' }, 'api/caves/years'), [
      { year: 2009, caves: 2 },
      { year: 1989, caves: 1 },
    ]);
    const elements = await list({ set: 'one' }, 'api/caves/elements');
    assert.equal(elements.find(({ name }) => name === 'AMOEBA').caves, 2);
    assert.equal((await api.get('api/caves/random', { year: 1989 })).key, nine.key);
  });

  await t.test('are sorted and paged', async () => {
    const q = 'pit';
    assert.equal(await found({ q, author: 'zoe', sort: 'name' }), 'two1,two2');
    assert.equal(await found({ set: 'one', sort: 'name' }), 'one3,one1,one2');
    assert.equal(await found({ set: 'one', sort: 'date' }), 'one3,one2,one1');
    assert.equal(await found({ set: 'two', sort: 'date', order: 'asc' }), 'two2,two1');
    const whole = await found({ sort: 'name', limit: 30 });
    const pages = [0, 10, 20].map((offset) => found({ sort: 'name', offset, limit: 10 }));
    assert.equal((await Promise.all(pages)).join(), whole);
  });

  await t.test('follow plays, likes, clears and the solver at once', async () => {
    await playSolo(t, server, ada, 'r r r', { set: 'two' });
    await api.post(`api/caves/${sink.key}/like`);
    assert.equal(await found({ sort: 'plays', limit: 1 }), 'two1');
    assert.equal(await found({ sort: 'likes', limit: 1 }), 'one3');
    assert.equal((await list({ sort: 'plays' }, 'api/sets'))[0].id, 'two');
    for (const cleared of ['me', 'anyone']) assert.equal(await found({ cleared }), 'two1');
    for (const cleared of ['not-me', 'nobody'])
      assert.equal(await found({ set: 'two', cleared }), 'two2');
    assert.equal(await found({ liked: 1 }), 'one3');
    const stranger = apiOf(server, newPlayer('Bob').token);
    assert.equal((await stranger.get('api/caves', { cleared: 'me' })).total, 0);
    const [played] = await list({ set: 'two' });
    assert.deepEqual([played.plays, played.cleared_by_me, played.liked], [1, true, false]);

    const tried = (key, time, source, effort) =>
      `REPLACE INTO pars (cave_key, level, time_ms, source, trust, effort, solver_version)
       VALUES ('${key}', 1, ${time}, ${source}, 3, ${effort}, 1000);`;
    sql(server, tried(nine.key, 900, "'solver'", 1) + tried(shared.key, null, null, 10 ** 6));
    assert.equal(await found({ set: 'one', difficulty: 'easy' }), 'one1');
    assert.equal(await found({ set: 'one', difficulty: 'hard' }), 'one2,one3');
    assert.equal(await found({ solved: 'no' }), 'one2,two2');
  });

  await t.test('refuse what they cannot be asked', async () => {
    const statuses = { '?sort=size': 400, '?element=cheese': 400, '?year=then': 400 };
    Object.assign(statuses, { '?cleared=me': 403, '?set=none': 404, '/random?year=1971': 404 });
    Object.assign(statuses, { '/key': 404, [`/${'0'.repeat(32)}`]: 404, '?q=%FF%FF%FF': 200 });
    for (const [rest, status] of Object.entries(statuses))
      assert.equal((await request(server, 'GET', `api/caves${rest}`)).status, status, rest);
  });

  await t.test('have a key that leads to them in every set, and after the last', async () => {
    const cave = await api.get(`api/caves/${shared.key}`, { set: 'two', level: 5 });
    assert.deepEqual([cave.set, cave.number, cave.grid.length], ['two', 2, 21]);
    assert.deepEqual(
      cave.sets.map(({ id, folder }) => `${folder}/${id}`),
      ['Łucja_Knibble/one', 'Žofie/two'],
    );
    const { text } = await request(server, 'GET', `api/caves/${nine.key}/cave.bd`);
    assert.match(text, /Author=Łucja Knibble/);
    tree.write('download.bd', text);
    tree.remove('Žofie/two.bd');
    await reloadCaves(server);
    assert.equal((await api.get(`api/caves/${nine.key}`)).sets.length, 2);

    const gone = await api.get(`api/caves/${two.key}`);
    assert.deepEqual([gone.name, gone.sets, gone.plays], ['Pit 2', [], 1]);
    assert.equal((await api.get(`api/caves/${two.key}/draft`)).draft.keys.CaveTime, '40');
  });

  await t.test("of a past day are found by key and by their set's id", async () => {
    const cave = await api.get('api/daily', { date: '2020-02-29' });
    assert.equal((await api.get(`api/caves/${cave.key}`)).name, cave.name);
    assert.equal((await api.get(`api/sets/${cave.set}`)).playable, 1);
  });

  await t.test('are private as drafts, and once they are withdrawn', async () => {
    const draft = draftOf('WP.d.dXW');
    const room = await api.post('api/editor/play', { draft });
    const statusOfKey = async () =>
      (await request(server, 'GET', `api/caves/${room.cave.key}`, { token: ada.token })).status;
    await winRoom(server, room, ada.token);
    assert.equal(await statusOfKey(), 404);
    await api.post('api/published', { draft, name: 'Ada', solve: await solveDraft(api, draft) });
    assert.equal(await found({ author: 'ada' }), 'community1');
    assert.equal(await statusOfKey(), 200);
    await api.delete('api/published/1');
    assert.equal(await found({ author: 'ada' }), '');
    assert.equal(await statusOfKey(), 404);
  });
});
