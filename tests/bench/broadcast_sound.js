// Records the broadcast of a tournament of bots, renders each kind of its sound offline, and prints
// the levels. Usage: node tests/bench/broadcast_sound.js [race|versus]
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { launchBrowser, offerModules } from '../e2e/support/browser.js';
import { offerRenderer } from '../e2e/support/offline_sound.js';
import { startServer } from '../support/server.js';
import { createTournament } from '../support/tournament.js';

const FIELDS = {
  race: { players: 8, settings: { format: 'cup' } },
  versus: { players: 2, settings: { mode: 'versus' } },
};
const SECONDS = 60;

/** Resolves with [time, feed, bytes] for each message of a minute. */
async function record(server, { players, settings }) {
  const event = await createTournament(server, { ...settings, delay_s: 0, countdown_s: 3 });
  const [messages, start] = [[], performance.now()];
  const sockets = Object.entries({ event: '', stream: '-stream' }).map(([feed, suffix]) => {
    const socket = new WebSocket(
      `${server.url.replace('http', 'ws')}ws/watch/t-${event.id}${suffix}`,
    );
    socket.on('message', (data, isBinary) => {
      if (isBinary) messages.push([(performance.now() - start) / 1000, feed, [...data]]);
    });
    return socket;
  });
  await event.post('/bots', { players });
  await event.post('/start');
  await sleep(SECONDS * 1000);
  for (const socket of sockets) socket.close();
  return messages;
}

async function render([kind, seconds, messages]) {
  const { readRecords } = await importModule('wire/records.js');
  return window.renderSound(kind, seconds, (time, feeds) => {
    while (messages[0]?.[0] <= time) {
      const [, feed, bytes] = messages.shift();
      for (const each of readRecords(Uint8Array.from(bytes))) feeds[feed].view.apply(each);
    }
  });
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const messages = await record(server, FIELDS[process.argv[2] ?? 'race']);
  const page = await browser.newPage();
  await page.addInitScript(offerModules);
  await page.goto(`${server.url}#/overlay/none/bracket`);
  await page.evaluate(offerRenderer);
  for (const kind of ['all', 'game', 'music']) {
    const { peak, loudness } = await page.evaluate(render, [kind, SECONDS, messages]);
    console.log(`${kind}: peak ${peak.toFixed(1)} dBFS, ${loudness.toFixed(1)} LUFS`);
  }
} finally {
  await browser.close();
  await server.stop();
}
