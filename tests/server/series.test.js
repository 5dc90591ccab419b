import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { appoint } from '../support/accounts.js';
import { fakeCalendar } from '../support/calendar.js';
import { apiOf, newToken } from '../support/client.js';
import { startServer } from '../support/server.js';
import { adminToken, request, until } from '../support/tournament.js';

async function serveAt(t, time, args) {
  const calendar = fakeCalendar(t, time);
  const server = await startServer({ env: calendar.env, args });
  t.after(() => server.stop());
  async function restartAt(later) {
    await server.kill();
    calendar.set(later);
    await server.restart();
  }
  return { server, calendar, restartAt, host: apiOf(server, adminToken(server)) };
}

/** Resolves with the series' coming event, once that is no longer `before`. */
async function nextOf(api, id, before) {
  const next = await until(() =>
    api.get(`api/series/${id}`).then(({ next }) => next !== before?.id && next),
  );
  return api.get(`api/tournaments/${next}`);
}

describe('a series', { concurrency: true }, () => {
  test('its season adds up, follows a correction, and outlasts old events', async (t) => {
    const { server, host, restartAt } = await serveAt(t, '2030-03-29 12:00:00');
    const organiser = await appoint(server, host, 'Olga', 'organiser');
    const { api } = organiser;
    const { id, warning } = await api.post('api/series', {
      repeat: 'daily',
      time_zone: 'europe/berlin',
      best: 1,
      keep: 1,
      kepe: 2,
      settings: { name: 'Nightly', starts_at: Date.UTC(2030, 2, 30, 19) },
    });
    assert.match(warning, /"kepe".*"keep"/);
    const players = { Ada: apiOf(server, newToken()), '=Bo': apiOf(server, newToken()) };
    async function playOut(event, winner) {
      const route = `api/tournaments/${event.id}`;
      for (const [name, own] of Object.entries(players)) await own.post(`${route}/me`, { name });
      await api.post(`${route}/start`);
      await api.post(`${route}/correct`, { match: 1, winner });
    }
    const season = (look) =>
      until(() =>
        api.get(`api/series/${id}/standings`, { season: '2030-03' }).then((s) => look(s) && s),
      );

    const first = await nextOf(api, id);
    assert.equal(first.name, 'Nightly #1');
    const referee = await appoint(server, host, 'Rex', 'referee', first.id);
    await playOut(first, 1);
    const second = await nextOf(api, id, first);
    assert.equal(second.settings.starts_at, Date.UTC(2030, 2, 31, 18), 'summer time has begun');
    assert.equal((await referee.api.get(`api/tournaments/${second.id}/admin`)).role, 'referee');
    await playOut(second, 1);
    const third = await nextOf(api, id, second);
    assert.equal(third.series.season, '2030-04');
    const { items, events } = await season(({ closed }) => closed);
    assert.deepEqual(
      items.map(({ rank, name, points, played }) => [rank, name, points, played]),
      [
        [1, 'Ada', 100, 2],
        [2, '=Bo', 80, 2],
      ],
    );
    assert.deepEqual(
      events.map(({ tournament }) => tournament),
      [null, second.id],
    );
    assert.equal((await request(server, 'GET', `api/tournaments/${first.id}`)).status, 404);
    const trophiesOf = (place) => api.get(`api/players/${items[place].player}/trophies`);
    assert.equal((await trophiesOf(0)).gold, 3);
    const { text } = await request(server, 'GET', `api/series/${id}/standings.csv`);
    assert.match(
      text,
      /^rank,name,player,points,played,wins,event_1,event_2\r\n1,"Ada",\w+,100,2,2,1,1\r\n2,"'=Bo"/,
    );

    await api.post(`api/tournaments/${second.id}/correct`, { match: 1, winner: 2 });
    await season((now) => now.items.every(({ rank, points }) => rank === 1 && points === 100));
    assert.equal((await trophiesOf(1)).gold, 2);

    const rival = await appoint(server, host, 'Rival', 'organiser');
    await assert.rejects(rival.api.patch(`api/series/${id}`, { paused: true }), { status: 403 });
    await assert.rejects(referee.api.delete(`api/series/${id}`), { status: 403 });
    await assert.rejects(rival.api.post('api/admin/daily-cup', { on: true }), { status: 403 });

    await api.patch(`api/series/${id}`, { settings: { best_of: 3 } });
    await restartAt('2030-04-09 12:00:00');
    const { name, settings } = await nextOf(api, id, third);
    assert.deepEqual(
      [name, settings.starts_at, settings.best_of],
      ['Nightly #4', Date.UTC(2030, 3, 9, 18), 3],
    );
    await api.delete(`api/series/${id}`);
    assert.equal((await trophiesOf(1)).gold, 1);
  });

  test('before any result, its table is of the season that is being played', async (t) => {
    const { host, restartAt } = await serveAt(t, '2030-03-31 12:00:00');
    const settings = { name: 'Nightly', starts_at: Date.UTC(2030, 2, 31, 19), qualifier_s: 900 };
    const { id } = await host.post('api/series', { repeat: 'daily', time_zone: 'UTC', settings });
    const first = await nextOf(host, id);
    await restartAt('2030-03-31 19:00:01');
    assert.equal((await nextOf(host, id, first)).series.season, '2030-04');
    assert.equal((await host.get(`api/series/${id}/standings`)).season, '2030-03');
  });

  test('the daily cup follows its switch and the clock, and leaves little behind', async (t) => {
    const { host, calendar } = await serveAt(t, '2030-01-01 12:00:00', ['--daily-cup']);
    await until(async () => (await host.get('api/series')).total);
    const first = await nextOf(host, 'daily-cup');
    assert.equal(first.settings.starts_at, Date.UTC(2030, 0, 1, 20));
    assert.equal((await host.post('api/admin/daily-cup', { on: true })).next, first.id);

    const moved = { on: true, time: '9:30', time_zone: 'Asia/Kolkata' };
    await host.post('api/admin/daily-cup', moved);
    let event = await nextOf(host, 'daily-cup', first);
    assert.equal(event.settings.starts_at, Date.UTC(2030, 0, 2, 4));
    await until(async () => (await host.get(`api/tournaments/${first.id}`)).called_off);

    for (const day of [3, 4, 5]) {
      calendar.set(`2030-01-0${day} 00:00:00`);
      event = await nextOf(host, 'daily-cup', event);
    }
    assert.ok((await host.get('api/tournaments')).total <= 3);

    calendar.set('2030-01-05 04:00:01');
    const phase = async () => (await host.get(`api/tournaments/${event.id}`)).qualifier?.phase;
    await until(async () => (await phase()) === 'open');
    const last = await nextOf(host, 'daily-cup', event);
    await host.post('api/admin/daily-cup', { on: false });
    await until(async () => (await host.get(`api/tournaments/${last.id}`)).called_off);
    assert.equal(await phase(), 'open');
  });
});
