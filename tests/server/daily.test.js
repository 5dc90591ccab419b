// The daily cave over several days, on a calendar that the test sets.
import assert from 'node:assert/strict';
import { copyFile, readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { fakeCalendar } from '../support/calendar.js';
import { apiOf } from '../support/client.js';
import { databaseOf, sql } from '../support/database.js';
import {
  POCKETS,
  Route,
  finish,
  hatched,
  newPlayer,
  openRoom,
  playSolo,
  sit,
} from '../support/pockets.js';
import { ROOT, startServer } from '../support/server.js';
import { adminToken } from '../support/tournament.js';

const [ada, bob] = ['Ada', 'Bob'].map(newPlayer);
const DAYS = ['2031-01-30', '2031-01-31', '2031-02-02'];
const DAILY = { set: 'daily' };

/** As if each of the days had been played already, on a cave that a few keys can win. */
async function keepSmallCaves(server) {
  const text = await readFile(POCKETS, 'utf8');
  const oneCave = `${text.slice(0, text.lastIndexOf('[cave]'))}[/game]\n[/BDCFF]\n`;
  for (const [number, date] of DAYS.entries()) {
    const bdcff = oneCave.replace('CaveTime=999', `CaveTime=${900 + number}`);
    sql(server, `INSERT INTO daily_caves VALUES ('${date}', '${date}', 'Small', '${bdcff}')`);
  }
}

test('the daily cave', async (t) => {
  const calendar = fakeCalendar(t, `${DAYS[0]} 23:59:00`);
  const server = await startServer({ env: calendar.env });
  t.after(() => server.stop());
  const api = apiOf(server, ada.token);
  await keepSmallCaves(server);

  /** Begins a day. The server writes its row itself, once a game is played. */
  async function begin(date) {
    calendar.set(`${date} 23:59:00`);
    const cave = await api.get('api/sets/daily/caves/1');
    sql(server, `DELETE FROM daily_caves WHERE date = '${date}'`);
    return cave;
  }
  const names = async ({ key }) =>
    (await api.get(`api/leaderboards/caves/${key}`)).items.map(({ name }) => name);
  const streak = async () => (await api.get('api/daily/calendar')).streak;
  const first = await begin(DAYS[0]);

  await t.test('is a set before /api/daily is asked, and gives all the same luck', async (t) => {
    const { key, date, final, set } = await api.get('api/daily');
    assert.deepEqual([key, date, final, set], [first.key, DAYS[0], false, 'daily']);
    const won = await playSolo(t, server, ada, Route.ONE_DIAMOND, DAILY);
    assert.equal((await api.get(`api/matches/${won.id}/replay`)).seed, 0);
    assert.deepEqual(await streak(), { days: 1, best: 1, today: true });
  });

  await t.test('has a board that is final at midnight', async (t) => {
    const late = await sit(t, server, (await openRoom(server, bob, DAILY)).id, bob);
    await hatched(late);
    assert.equal(late.room.ranked, true);
    assert.notEqual((await begin(DAYS[1])).key, first.key);
    await finish(late, Route.BOTH_DIAMONDS);
    assert.equal(late.room.ranked, false);

    const past = await api.get('api/daily', { date: DAYS[0] });
    assert.deepEqual([past.key, past.final], [first.key, true]);
    const ghost = (await api.get(`api/leaderboards/caves/${past.key}`)).items[0].match;
    const ways = [{ set: past.set }, { ...DAILY, ghost }];
    await Promise.all(ways.map((way) => playSolo(t, server, bob, Route.BOTH_DIAMONDS, way)));
    assert.deepEqual(await names(first), ['Ada']);
  });

  await t.test('counts a streak, which a missed day ends', async (t) => {
    assert.deepEqual(await streak(), { days: 1, best: 1, today: false });
    await playSolo(t, server, ada, Route.ONE_DIAMOND, DAILY);
    assert.deepEqual(await streak(), { days: 2, best: 2, today: true });
    await begin(DAYS[2]);
    assert.deepEqual(await streak(), { days: 0, best: 2, today: false });
    const { items } = await api.get('api/daily/calendar', { month: '2031-01' });
    assert.deepEqual(
      items.map(({ date, cleared, winner, time_ms }) => [
        date,
        cleared,
        winner.name,
        time_ms === winner.time_ms,
      ]),
      DAYS.slice(0, 2).map((date) => [date, true, 'Ada', true]),
    );
  });

  await t.test('takes a voided run off a final board, and out of the streak', async () => {
    const host = apiOf(server, adminToken(server));
    const [{ match }] = (await api.get(`api/leaderboards/caves/${first.key}`)).items;
    await host.delete(`api/admin/matches/${match}`);
    assert.deepEqual([await names(first), (await streak()).best], [[], 1]);
    await host.post(`api/admin/matches/${match}/restore`);
    assert.deepEqual([await names(first), (await streak()).best], [['Ada'], 2]);
  });

  await t.test('refuses what is no date, and the future', async () => {
    for (const date of ['2031-02-30', '2031-1-5', '2031-01-05x', 'yesterday'])
      await assert.rejects(api.get('api/daily', { date }), { status: 400 }, date);
    for (const month of ['2031-13', '2031-01-01', '31-01'])
      await assert.rejects(api.get('api/daily/calendar', { month }), { status: 400 }, month);
    await assert.rejects(api.get('api/daily', { date: '2031-02-03' }), { status: 404 });
    await assert.rejects(api.get('api/sets/daily_2031-02-03/caves/1'), { status: 404 });
  });

  await t.test('digs a day that nobody played, but only so many at once', async () => {
    const kept = sql(server, 'SELECT count(*) FROM daily_caves');
    const hangUp = new AbortController();
    const asked = Array.from({ length: 60 }, (_, n) =>
      fetch(`${server.url}api/daily?date=${1950 + n}-06-01`, { signal: hangUp.signal }),
    );
    const firstWith = (status) =>
      Promise.any(
        asked.map(async (each) =>
          (await each).status === status ? (await each).json() : assert.fail(),
        ),
      );
    assert.match((await firstWith(429)).error, /too many daily caves/);
    assert.equal((await firstWith(200)).playable, true);
    hangUp.abort();
    assert.equal(sql(server, 'SELECT count(*) FROM daily_caves'), kept);
    assert.deepEqual(
      (await api.get('api/sets', { q: 'daily' })).items.map(({ id }) => id),
      ['daily'],
    );
  });
});

test('a database of 1.0 gives its daily caves their days, and its speedruns totals', async (t) => {
  const fixtures = `${ROOT}tests/fixtures/1.0`;
  const server = await startServer({ args: ['--caves', `${fixtures}/pockets.bd`] });
  t.after(() => server.stop());
  await server.terminate();
  await copyFile(`${fixtures}/cavecast.db`, databaseOf(server));
  sql(
    server,
    "UPDATE matches SET set_id = 'daily', finished_at = '2020-02-29T12:00:00Z' WHERE id = 1",
  );
  await server.restart();
  const api = apiOf(server);
  const [day] = (await api.get('api/daily/calendar', { month: '2020-02' })).items;
  assert.deepEqual([day.date, day.winner.name], ['2020-02-29', 'Ada']);
  assert.equal((await api.get('api/daily', { date: day.date })).key, day.key);
  const { items, total } = await api.get('api/leaderboards/sets/pockets/totals');
  assert.deepEqual([total, items[0].score, items[0].matches], [1, 30, ['1', '2']]);
});
