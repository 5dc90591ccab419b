// Voiding and restoring matches, and what that does to the boards.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { Route, finish, hatched, newPlayer, openRoom, playSolo } from '../support/pockets.js';
import { servePockets, sit } from '../support/pockets.js';
import { adminToken } from '../support/tournament.js';

const [ada, bob] = ['Ada', 'Bob'].map(newPlayer);

const PARTS_OF_A_MATCH =
  'entrants replays voids fingerprints imported_replays tournament_log'.split(' ');
/** Their rows stay, and are passed over while their match is void. */
const CHECKED_WHEN_READ = ['feats', 'deciding_moments', 'rescues'];

async function serve(t) {
  const server = await servePockets(t);
  const host = apiOf(server, adminToken(server));
  const { key } = await host.get('api/sets/pockets/caves/1');
  return {
    server,
    host,
    board: async (query) => (await host.get(`api/leaderboards/caves/${key}`, query)).items,
    voidMatch: (id) => host.delete(`api/admin/matches/${id}`),
    restore: (id) => host.post(`api/admin/matches/${id}/restore`),
  };
}

/** The ids of its two games. */
async function speedrun(t, server, firstRoute) {
  const client = await sit(t, server, (await openRoom(server, ada, { speedrun: true })).id, ada);
  const first = await finish(client, firstRoute);
  client.send({ type: 'continue' });
  await client.waitFor(({ room }) => room.cave.number === 2);
  const second = await finish(client, Route.SECOND_CAVE);
  client.leave();
  return [first.id, second.id];
}

describe('voiding', { concurrency: true }, () => {
  test("a voided record gives way to the player's next best, until it is restored", async (t) => {
    const { server, host, board, voidMatch, restore } = await serve(t);
    const [poor, rich] = await Promise.all([
      playSolo(t, server, bob, Route.ONE_DIAMOND),
      playSolo(t, server, bob, Route.BOTH_DIAMONDS),
    ]);
    const boards = () => Promise.all([board(), board({ by: 'time' })]);
    const before = await boards();
    assert.deepEqual(await voidMatch(rich.id), { matches: 1 });
    assert.deepEqual(await voidMatch(rich.id), { matches: 0 });
    for (const items of await boards()) assert.equal(items[0].match, poor.id);
    const { voided, ranked } = await host.get(`api/matches/${rich.id}`);
    assert.deepEqual([voided, ranked], [true, false]);
    assert.equal((await host.get('api/matches')).items.length, 1);

    await voidMatch(poor.id);
    assert.deepEqual(await board(), []);
    await restore(rich.id);
    await restore(poor.id);
    assert.deepEqual(await boards(), before);
    await assert.rejects(voidMatch(999), { status: 404 });
  });

  test("a ban can take a player's results with it, and they can be put back", async (t) => {
    const { server, host, board, voidMatch } = await serve(t);
    const [, poor] = await Promise.all([
      playSolo(t, server, ada, Route.ONE_DIAMOND),
      playSolo(t, server, bob, Route.ONE_DIAMOND),
      playSolo(t, server, bob, Route.BOTH_DIAMONDS),
    ]);
    const before = await board();
    const { player } = before[0];
    await voidMatch(poor.id);
    const ban = await host.post('api/admin/bans', { target: player, remove_results: true });
    assert.equal(ban.matches, 1);
    await server.restart();
    assert.deepEqual(await board(), [{ ...before[1], rank: 1 }]);

    assert.deepEqual(await host.post(`api/admin/players/${player}/results/restore`), {
      matches: 1,
    });
    assert.deepEqual(await board(), before);
    assert.equal((await host.get(`api/matches/${poor.id}`)).voided, true);
  });

  test('nothing that follows from results outlasts them, and all of it comes back', async (t) => {
    const { server, host } = await serve(t);
    const { id } = await openRoom(server, ada, { mode: 'race' });
    const racers = [await sit(t, server, id, ada), await sit(t, server, id, bob)];
    for (const racer of racers) racer.send({ type: 'ready' });
    await hatched(racers[0]);
    racers[1].leave();
    await finish(racers[0], Route.ONE_DIAMOND);
    racers[0].leave();
    await Promise.all([
      speedrun(t, server, Route.ONE_DIAMOND),
      playSolo(t, server, { ...newPlayer('Cog'), bot: true }, Route.ONE_DIAMOND),
    ]);
    // Found from the schema, so that a new board cannot be forgotten.
    const derived = sql(
      server,
      `SELECT DISTINCT name FROM sqlite_schema, pragma_foreign_key_list(name) WHERE "table" = 'matches'`,
    )
      .split('\n')
      .filter((table) => ![...PARTS_OF_A_MATCH, ...CHECKED_WHEN_READ].includes(table))
      .concat('ratings WHERE games > 0', 'first_clears', 'programs');
    const contents = () => derived.map((table) => [table, sql(server, `SELECT * FROM ${table}`)]);
    const before = contents();
    assert.deepEqual(
      before.filter(([, rows]) => !rows),
      [],
    );

    const players = sql(server, 'SELECT id FROM players').split('\n');
    for (const player of players) await host.delete(`api/admin/players/${player}/results`);
    assert.deepEqual(
      contents().filter(([, rows]) => rows),
      [],
    );
    for (const player of players) await host.post(`api/admin/players/${player}/results/restore`);
    assert.deepEqual(contents(), before);
  });

  test('a run loses its medal and is no rival once void; its recordings follow its player', async (t) => {
    const { server, host, voidMatch, restore } = await serve(t);
    const won = await playSolo(t, server, ada, Route.ONE_DIAMOND);
    const [{ player }] = (await host.get(`api/matches/${won.id}`)).seats;
    const cleared = async () => (await host.get(`api/players/${player}/medals`)).cleared;
    const findRivals = () => apiOf(server, bob.token).post('api/quick-match/rivals');
    await voidMatch(won.id);
    assert.deepEqual([await cleared(), (await findRivals()).rivals], [0, 'bots']);
    await restore(won.id);
    assert.equal(await cleared(), 1);

    const racer = await sit(t, server, (await findRivals()).id, bob);
    const race = `api/matches/${(await finish(racer, Route.BOTH_DIAMONDS)).id}`;
    const rivalNames = () =>
      Promise.all([race, `${race}/replay`].map(async (of) => (await host.get(of)).seats[1].name));
    await host.post(`api/admin/players/${player}/name`, { name: 'Adele' });
    assert.deepEqual(await rivalNames(), ['Adele', 'Adele']);
    await apiOf(server, ada.token).post('api/me/delete');
    assert.deepEqual(await rivalNames(), ['Deleted player', 'Deleted player']);
  });

  test('a speedrun falls with any of its games, and a beaten one returns', async (t) => {
    const { server, host, voidMatch, restore } = await serve(t);
    const runs = await Promise.all([
      speedrun(t, server, Route.ONE_DIAMOND),
      speedrun(t, server, `d u d u ${Route.ONE_DIAMOND}`),
    ]);
    const leader = async () => (await host.get('api/leaderboards/sets/pockets')).items[0].matches;
    const best = await leader();
    await voidMatch(best[0]);
    assert.deepEqual(
      [await leader()],
      runs.filter(([first]) => first !== best[0]),
    );
    await restore(best[0]);
    assert.deepEqual(await leader(), best);
  });
});
