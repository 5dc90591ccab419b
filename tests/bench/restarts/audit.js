// Compares what a server has stored, after all its crashes, with what its players saw.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { cavecast } from '../../support/pockets.js';
import { ask } from '../../support/tournament.js';

const PAGE = 200;
const YOUNG_MS = 1000;

async function listMatches(server) {
  const matches = [];
  for (let before = ''; ;) {
    const { items, next } = await ask(server, 'GET', `api/matches?limit=${PAGE}${before}`);
    matches.push(...items);
    if (!next) return matches;
    before = `&before=${next}`;
  }
}

async function readLog(event) {
  const log = [];
  for (let total = 1; log.length < total;) {
    const page = await event.get(`/log?limit=${PAGE}&offset=${log.length}`);
    log.push(...page.items);
    total = page.total;
  }
  return log;
}

async function verify({ server, tally }, route) {
  const content = await ask(server, 'GET', route);
  const file = path.join(server.dataDir, 'to-verify.json');
  await writeFile(file, JSON.stringify(content));
  const { status, stdout, stderr } = await cavecast('verify', file);
  tally.expect('replays', status === 0, `${route}: ${stdout}${stderr}`);
  return content;
}

const hasPlayer = (match, id) => match.seats.some(({ player }) => player === id);

/** Each game draws a seed, so two results with one seed are of one game. */
async function auditMatches(site, matches) {
  const bySeed = new Map();
  for (const { id, mode } of matches) {
    const { seed } = await verify(site, `api/matches/${id}/replay`);
    site.tally.expect('results', !bySeed.has(seed), `${bySeed.get(seed)} is ${id} as well`);
    site.tally.count(`saved ${mode}`);
    bySeed.set(seed, id);
  }
}

function auditPlayers({ rooms, acknowledged, tally }, matches) {
  for (const [id, player] of acknowledged) {
    const isThere = matches.some((match) => match.id === id && hasPlayer(match, player));
    tally.expect('acknowledged', isThere, `match ${id} is gone, or is another game`);
  }
  for (const { client, who, endedRounds } of rooms.flatMap((room) => room.players)) {
    const saved = matches.filter((match) => hasPlayer(match, client.player)).length;
    if (saved < endedRounds.size) {
      tally.expect('results', false, `${who.name} ended ${endedRounds.size} games, not ${saved}`);
    }
  }
}

/** A game whose room did not come back is dropped from the log, and opened again. */
async function auditTournament(site, event, matches) {
  const { tally, killTimes } = site;
  const log = await readLog(event);
  const ofType = (wanted) => log.filter(({ type }) => type === wanted);
  for (const { game, at: openedAt } of ofType('game_opened')) {
    const dropped = ofType('game_dropped').find((entry) => entry.game === game);
    const finished = ofType('game_finished').find((entry) => entry.game === game);
    const endedAt = (dropped ?? finished)?.at ?? Infinity;
    const kills = killTimes.filter((at) => at > openedAt && at < endedAt);
    for (const at of kills) {
      const isLost = dropped && at === kills.at(-1);
      if (isLost && at - openedAt < YOUNG_MS) tally.count('young');
      else tally.expect('rooms', !isLost, `tournament game ${game}: ${dropped?.reason}`);
    }
  }
  for (const { game } of ofType('game_finished')) {
    const { match_id: id } = await event.get(`/games/${game}`);
    const isThere = matches.some((match) => match.id === id);
    tally.expect('acknowledged', isThere, `tournament game ${game} has no match`);
    tally.count('saved of these in a tournament');
  }
  if (ofType('game_finished').length > 0) await verify(site, `${event.route}/archive`);
}

export async function auditResults(site) {
  const events = [site.cup, site.heldCup];
  for (const event of events) await event.post('/pause').catch(() => {}); // unless it has finished
  const matches = await listMatches(site.server);
  await auditMatches(site, matches);
  auditPlayers(site, matches);
  for (const event of events) await auditTournament(site, event, matches);
}
