// Kills servers at random moments, and checks each after its restart. A restart is followed by a
// countdown of seconds, so several servers share the kills, side by side.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from '../../support/tournament.js';
import { auditResults } from './audit.js';
import { Site, seatsOf } from './site.js';

const KILLS_PER_SERVER = 10;
/** A seat that was taken later may not be on disk yet. */
const SETTLE_MS = 1000;
const COUNTDOWN_MS = 3000;
const LONGEST_PLAY_MS = 5000;
const EARLY_ONE_IN = 5;
const RETURN_LIMIT_MS = 15000;

class Tally {
  counts = {};
  faults = [];
  lostMs = [];
  returnMs = [];

  count(kind) {
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
  }

  expect(kind, holds, text) {
    if (holds) this.count(kind);
    else this.faults.push({ kind, text });
  }
}

async function killAndRestart(site) {
  const at = performance.now();
  site.killTimes.push(Date.now());
  for (const player of site.players) player.noteKill(at);
  await site.server.kill();
  await site.server.restart();
  site.tally.count('kills');
}

async function checkRooms({ server, rooms, tally }) {
  for (const { name, id, token, seats } of rooms) {
    const { json, text } = await request(server, 'GET', `api/rooms/${id}`, { token });
    tally.expect('rooms', json.id === id && seatsOf(json) === seats, `${name}: ${text}`);
  }
}

/** The cup's games come and go, so the audit judges those by its log. */
async function checkSockets(site) {
  const began = performance.now();
  const players = site.players.filter(({ who }) => !who.name.startsWith('cup'));
  const clients = [...players.map(({ client }) => client), ...site.viewers];
  const comeBack = async (client) => {
    await client.waitFor(({ state }) => state === 'live', RETURN_LIMIT_MS).catch(() => {});
    const { state, desyncs, closeReason, room } = client;
    const details = JSON.stringify({ room: room?.id, state, desyncs, closeReason });
    site.tally.expect('sockets', state === 'live' && desyncs.length === 0, details);
  };
  await Promise.all(clients.map(comeBack));
  site.tally.returnMs.push(performance.now() - began);
}

function checkPause({ heldViewer, heldTick, tally }) {
  const { paused, resume } = heldViewer.room;
  const tick = heldViewer.view.boards[0]?.tick;
  tally.expect('pauses', paused && !resume && tick === heldTick, `tick ${tick}, not ${heldTick}`);
}

async function checkResumption({ heldCup, heldViewer, heldTick, tally }) {
  await heldCup.post('/resume');
  await heldViewer
    .waitFor(({ view }) => view.boards[0].tick > heldTick, RETURN_LIMIT_MS)
    .catch(() => tally.expect('pauses', false, 'the game did not go on after the pause'));
}

async function killRepeatedly(site, kills) {
  await sleep(SETTLE_MS + randomInt(LONGEST_PLAY_MS));
  for (let left = kills - 1; left >= 0; left--) {
    await killAndRestart(site);
    await checkRooms(site);
    if (left > 0 && randomInt(EARLY_ONE_IN) === 0) {
      site.tally.count('earlyKills');
      await sleep(randomInt(COUNTDOWN_MS));
    } else {
      await checkSockets(site);
      await sleep(COUNTDOWN_MS + randomInt(left > 0 ? LONGEST_PLAY_MS : 1));
      checkPause(site);
    }
  }
}

async function runSite(tally, kills) {
  const site = new Site(tally);
  try {
    await site.open();
    await killRepeatedly(site, kills);
    await checkResumption(site);
    await site.closeSockets();
    await site.server.restart(); // a clean stop saves what has just ended
    await auditResults(site);
  } finally {
    await site.closeSockets();
    await site.server?.stop();
  }
}

export async function killUnderLoad(kills) {
  const tally = new Tally();
  const servers = Math.ceil(kills / KILLS_PER_SERVER);
  process.setMaxListeners(process.getMaxListeners() + servers); // each is killed at an exit
  const share = (_, n) => runSite(tally, Math.floor((kills + n) / servers));
  await Promise.all(Array.from({ length: servers }, share));
  return tally;
}
