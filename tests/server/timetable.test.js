import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { fakeCalendar } from '../support/calendar.js';
import { startServer } from '../support/server.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';
import {
  DASH,
  beginTry,
  endTry,
  reachPhase,
  serveDash,
  signUp,
  verifyArchive,
} from '../support/tries.js';

const HOUR_MS = 3600000;

let server;
before(async () => (server = await serveDash()));
after(() => server.stop());

const patch = (event, body) =>
  request(server, 'PATCH', event.route, { token: adminToken(server), body });
const reach = (event, look) => until(() => event.get().then((state) => look(state) && state));
const later = () => Date.now() + 24 * HOUR_MS;

describe('a timetable', { concurrency: true }, () => {
  test('check-in opens with its window, and the hour starts it with those who came', async () => {
    const event = await createTournament(server, { ...DASH, starts_at: later(), check_in_s: 600 });
    const [ada] = [await signUp(event, 'Ada'), await signUp(event, 'Absent')];
    await assert.rejects(event.post('/me/check-in', {}, ada), /409.*10 minutes before/);

    await patch(event, { starts_at: Date.now() + 300000 });
    await reach(event, (state) => state.starts_soon);
    assert.equal((await event.get('/me', ada)).check_in_due, true);
    await event.post('/me/check-in', {}, ada);
    await signUp(event, 'Newcomer');

    await patch(event, { starts_at: Date.now() + 300 });
    const { entrants, settings } = await reach(event, ({ state }) => state === 'running');
    assert.deepEqual(
      entrants.map(({ name }) => name),
      ['Ada', 'Newcomer'],
    );
    assert.equal((await patch(event, settings)).status, 200);
    assert.equal((await patch(event, { starts_at: later() })).status, 409);
  });

  test('with too few it is called off, and a new date brings it back', async () => {
    const event = await createTournament(server, { starts_at: later(), min_players: 3 });
    const ada = await signUp(event, 'Ada');
    await patch(event, { starts_at: Date.now() });
    const off = await reach(event, ({ state }) => state === 'finished');
    assert.equal(off.called_off, 'Too few players came: it needed 3, and 1 had entered.');
    assert.equal((await event.get('/me', ada)).called_off, off.called_off);
    await assert.rejects(signUp(event, 'Late'), /called off/);
    await assert.rejects(event.post('/start'), /called off/);
    assert.match((await request(server, 'GET', `${event.route}/calendar.ics`)).text, /CANCELLED/);
    assert.match((await verifyArchive(server, await event.get('/archive'))).text, /, 0 failed/);

    const { json } = await patch(event, { starts_at: later() });
    assert.deepEqual([json.state, json.called_off, json.entrant_count], ['signup', null, 1]);
  });

  test('a qualifier opens with nobody there, and is called off at its end', async () => {
    const settings = { ...DASH, qualifier_s: 1, starts_at: Date.now() };
    const event = await createTournament(server, settings);
    assert.match((await reach(event, (state) => state.called_off)).called_off, /Too few/);
    assert.ok((await event.get('/log')).items.some(({ type }) => type === 'caves_dealt'));
  });

  test('the calendar file keeps text as text, in short lines', async () => {
    const description = `Bring a pick; and,\r\nEND:VEVENT ${'ü'.repeat(90)}`;
    const startsAt = Date.UTC(2099, 2, 5, 19, 30);
    const event = await createTournament(server, {
      name: 'A\\B',
      description,
      starts_at: startsAt,
    });
    const response = await fetch(new URL(`${event.route}/calendar.ics`, server.url));
    assert.match(response.headers.get('content-type'), /^text\/calendar/);
    const text = await response.text();
    assert.ok(text.split('\r\n').every((line) => Buffer.byteLength(line) <= 75));
    const lines = text.replaceAll('\r\n ', '').split('\r\n');
    for (const line of [
      'DTSTART:20990305T193000Z',
      'SUMMARY:A\\\\B',
      `DESCRIPTION:Bring a pick\\; and\\,\\nEND:VEVENT ${'ü'.repeat(90)}`,
    ]) {
      assert.ok(lines.includes(line), line);
    }
    await patch(event, { starts_at: null });
    assert.equal((await request(server, 'GET', `${event.route}/calendar.ics`)).status, 404);
  });

  test('a misspelt setting is named, and a wrong one is refused', async () => {
    const event = await createTournament(server, DASH);
    const { status, json } = await patch(event, { start_at: later(), sponsor: 'Us', best_of: 3 });
    assert.deepEqual([status, json.settings.best_of], [200, 3]);
    assert.deepEqual(json.ignored, [
      { key: 'start_at', did_you_mean: 'starts_at' },
      { key: 'sponsor', did_you_mean: null },
    ]);
    assert.equal((await patch(event, json.settings)).json.ignored, undefined);
    for (const [body, message] of [
      [{ starts_at: Math.floor(later() / 1000) }, /has passed.*milliseconds/],
      [{ starts_at: 'tomorrow' }, /starts_at/],
      [{ description: 'x'.repeat(2001) }, /at most 2000/],
      [{ late_entry: true }, /late_entry/],
      [{ min_players: 129 }, /min_players.*holds 128/],
    ]) {
      assert.match((await patch(event, body)).json.error, message);
    }
  });

  test('a latecomer joins the next Swiss round', async () => {
    const event = await createTournament(server, { ...DASH, format: 'swiss', late_entry: true });
    for (const name of ['A', 'B', 'C', 'D']) await signUp(event, name);
    const { matches } = await event.post('/start');
    await signUp(event, 'Late');
    for (const { id, players } of matches.slice(0, 2))
      await event.post('/forfeit', { match: id, entrant: players[1] });
    const state = await event.get();
    assert.ok(state.matches.some(({ round, players }) => round === 2 && players.includes(5)));
    assert.equal(state.sign_up_open, false);
    await assert.rejects(signUp(event, 'Later'), /closed/);
    assert.match((await verifyArchive(server, await event.get('/archive'))).text, /, 0 failed/);
  });

  test('behind a delay sign-up closes at once, and no trophy is early', async () => {
    const event = await createTournament(server, { ...DASH, delay_s: 300 });
    for (const name of ['A', 'B']) await signUp(event, name);
    const { entrants } = await event.post('/start');
    await event.post('/forfeit', { match: 1, entrant: 2 });
    const { items } = await ask(server, 'GET', 'api/tournaments?state=signup&explain=1');
    const shown = items.find(({ id }) => id === event.id);
    assert.ok(!shown.sign_up_open && shown.on_air_at > Date.now());

    const prompt = await createTournament(server, DASH);
    for (const name of ['A', 'B']) await signUp(prompt, name);
    const players = (await prompt.post('/start')).entrants.map(({ player }) => player);
    const trophies = (player) => ask(server, 'GET', `api/players/${player}/trophies`);
    await prompt.post('/forfeit', { match: 1, entrant: 2 });
    await until(async () => (await trophies(players[0])).gold === 1);
    assert.equal((await trophies(entrants[0].player)).total, 0);
    await prompt.post('/undo', { match: 1 });
    await until(async () => (await trophies(players[0])).total === 0);
  });

  test('whoever never came gets no trophy, though the draw ranks them', async () => {
    const event = await createTournament(server, {
      ...DASH,
      format: 'cup',
      qualifier_s: 600,
      final_games: 1,
      no_show_s: 1,
    });
    const [ada] = [await signUp(event, 'Ada'), await signUp(event, 'Absent')];
    await event.post('/start');
    await reachPhase(event, 'open');
    await endTry(await beginTry(server, event, ada), 'give up');
    await event.post('/window', { seconds: 0 });
    const { entrants } = await reach(event, ({ state }) => state === 'finished');
    const trophies = (place) =>
      ask(server, 'GET', `api/players/${entrants[place].player}/trophies`);
    await until(async () => (await trophies(0)).gold === 1);
    assert.equal((await trophies(1)).total, 0);

    await event.post('/correct', { match: 1, order: [2, 1] });
    await until(async () => (await trophies(1)).gold === 1);
  });

  test("a premiere's calendar file has its hour, and follows it", async () => {
    const event = await createTournament(server, {
      ...DASH,
      format: 'premiere',
      starts_at: Date.UTC(2099, 2, 5, 19),
      qualifier_s: 86400,
      air_after_s: 3600,
    });
    const read = async (name) =>
      (await request(server, 'GET', `${event.route}/calendar.ics`)).text.match(
        new RegExp(`(?<=^${name}:).*`, 'gm'),
      );
    assert.deepEqual(await read('DTSTART'), ['20990305T190000Z', '20990306T200000Z']);
    assert.deepEqual(await read('DTEND'), ['20990306T190000Z', '20990306T210000Z']);
    assert.equal(new Set(await read('UID')).size, 2);

    await event.post('/start');
    await reachPhase(event, 'open');
    const [sequence] = await read('SEQUENCE');
    const { qualifier } = await event.post('/window', { seconds: 600 });
    const stamp = (at) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');
    const [opens, airs] = await read('DTSTART');
    assert.ok(opens <= stamp(Date.now()));
    assert.equal(airs, stamp(qualifier.airs_at));
    assert.ok(Number((await read('SEQUENCE'))[0]) > Number(sequence));
  });

  test('a copy has the settings, and neither the date nor the players', async () => {
    const event = await createTournament(server, { ...DASH, starts_at: later(), best_of: 5 });
    await signUp(event, 'Ada');
    const copy = await event.post('/copy', { name: 'Again' });
    const { settings } = await event.get();
    assert.deepEqual(copy.settings, { ...settings, name: 'Again', starts_at: null });
    assert.equal(copy.entrant_count, 0);
  });

  test('a server that was down at the hour starts, postpones or calls off', async (t) => {
    const calendar = fakeCalendar(t, '2030-05-01 12:00:00');
    const own = await startServer({ env: calendar.env });
    t.after(() => own.stop());
    const at = (hour) => Date.UTC(2030, 4, 1, hour);
    const events = [];
    for (const settings of [
      { starts_at: at(20) },
      { starts_at: at(20), check_in_s: 600 },
      { starts_at: at(14) },
      {
        starts_at: at(18),
        format: 'premiere',
        qualifier_s: 4 * 3600,
        air_after_s: 3600,
        caves: [{ set: 'races', cave: 1 }],
      },
    ]) {
      events.push(await createTournament(own, settings));
      for (const name of ['A', 'B']) await signUp(events.at(-1), name);
    }
    await own.kill();
    calendar.set('2030-05-01 20:02:00');
    await own.restart();
    await reach(events[0], ({ state }) => state === 'running');
    await reach(events[1], (now) => now.state === 'signup' && now.settings.starts_at > at(20));
    assert.match((await reach(events[2], (now) => now.called_off)).called_off, /was down/);
    const { qualifier } = await reachPhase(events[3], 'open');
    assert.deepEqual([qualifier.ends_at, qualifier.airs_at], [at(22), at(23)]);
  });
});
