// What a released version stored or sent must open whole in every later one. Each folder in
// tests/fixtures that is named after a version was made by it, and never changes.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { boardsOf, forecastsIn } from '../release/captures.js';
import { VERSIONS, fixtureOf, serveFixture } from '../release/fixtures.js';
import { apiOf } from '../support/client.js';
import { cavecast, sit } from '../support/pockets.js';
import { adminToken, until } from '../support/tournament.js';

/** `actual` without the fields that were added since `expected` was recorded. */
function knownPart(actual, expected) {
  if (!actual || !expected || typeof expected !== 'object') return actual;
  if (Array.isArray(actual)) return actual.map((item, i) => knownPart(item, expected[i]));
  const keys = Object.keys(expected);
  return Object.fromEntries(keys.map((key) => [key, knownPart(actual[key], expected[key])]));
}

const assertStillGives = (actual, expected) =>
  assert.deepEqual(knownPart(actual, expected), expected);

async function assertVerifies(file) {
  const { status, stdout, stderr } = await cavecast('verify', file);
  assert.equal(status, 0, stdout + stderr);
}

test('the fixtures of every release are there', () => assert.deepEqual(VERSIONS, ['1.0', '2.0']));

for (const version of VERSIONS) {
  const fixture = (name) => fixtureOf(version, name);
  const expected = JSON.parse(await readFile(fixture('expected.json'), 'utf8'));

  test(`a match file and a tournament archive of ${version} verify`, async () => {
    await assertVerifies(fixture('match.json'));
    await assertVerifies(fixture('tournament.json'));
  });

  test(`a wire capture of ${version} ends with the boards that its player saw`, async () => {
    assert.deepEqual(boardsOf(await readFile(fixture('race.feed'))), expected.boards);
    if (expected.forecasts)
      assert.deepEqual(forecastsIn(await readFile(fixture('forecasts.feed'))), expected.forecasts);
  });

  test(`a database of ${version} gives the same answers, and every replay in it`, async (t) => {
    const server = await serveFixture(t, version, expected.now);
    const api = apiOf(server, expected.token);
    for (const [route, answer] of Object.entries(expected.answers)) {
      assertStillGives(await api.get(route), answer);
    }
    const admin = apiOf(server, await adminToken(server));
    assertStillGives(await admin.get('api/admin/bans'), expected.bans);
    if (expected.account) {
      const { player } = await apiOf(server).post('api/sign-in', expected.account);
      assert.equal(player, expected.answers['api/me'].player);
    }
    if (expected.room) {
      const { room, view } = await sit(t, server, expected.room.id, { token: expected.token });
      assert.deepEqual([room.paused, view.boards[0].tick], [true, expected.room.tick]);
    }

    for (const { id, mode, seats } of expected.answers['api/matches'].items) {
      const { items } = await api.get(`api/matches/${id}/splits`);
      for (const { seat, status, diamonds, deaths, time_ms } of seats) {
        const times = items.filter((split) => split.seat === seat).map((split) => split.time_ms);
        const exits = status === 'exited' ? [time_ms] : [];
        if (mode === 'race' && deaths > 0) continue; // its count began again
        assert.equal(times.length, diamonds + exits.length);
        assert.deepEqual(times.slice(diamonds), exits);
      }
    }

    for (const { id, podium } of expected.answers['api/tournaments'].items) {
      const { entrants } = await api.get(`api/tournaments/${id}`);
      for (const { entrant, rank } of podium) {
        const { player } = entrants.find((each) => each.id === entrant);
        if (!player) continue; // one of the server's bots
        const trophy = await until(async () =>
          (await api.get(`api/players/${player}/trophies`)).items.find(
            (won) => won.tournament === id,
          ),
        );
        assert.equal(trophy.rank, rank);
      }
    }

    const downloads = [
      ...expected.answers['api/matches'].items.map(({ id }) => `api/matches/${id}/replay`),
      ...expected.answers['api/tournaments'].items
        .filter(({ state }) => state === 'finished')
        .map(({ id }) => `api/tournaments/${id}/archive`),
    ];
    for (const route of downloads) {
      const file = path.join(server.dataDir, 'download.json');
      await writeFile(file, await api.bytes(route));
      await assertVerifies(file);
    }
  });
}
