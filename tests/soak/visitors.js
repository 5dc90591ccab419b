// The soak's clients. Each `visit` is one connection or request, from start to end.
import assert from 'node:assert/strict';
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { newToken, watch } from '../support/client.js';

const BAD_MESSAGES = [
  ['{'],
  ['[]'],
  [''],
  ['{"type": 7}'],
  ['{"type": "unheard_of"}'],
  ['{"type": "key", "seq": -1, "key": {}, "state": null}'],
  ['{"type": "kick", "seat": 1e99}'],
  ['{"type": "choose", "set": "", "cave": -5, "level": "x"}'],
  ['{"type": "join", "token": "short", "name": ""}'],
  ['['.repeat(3000)],
  ['x'.repeat(70000)],
  [Buffer.from([0xff, 0xfe]), { binary: false }],
  [Buffer.from([1, 2, 3]), { binary: true }],
  ['{"type": "pi', { fin: false }],
];
const BAD_REQUESTS = [
  'GET /api/rooms/%ff%00 HTTP/1.1\r\nHost: x\r\n\r\n',
  'GET /api/matches?limit=-1&before=x HTTP/1.1\r\nHost: x\r\n\r\n',
  'POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 500\r\n\r\n{"mo',
  'POST /api/qr HTTP/1.1\r\nHost: x\r\nContent-Length: 3\r\n\r\n{{{',
  'POST /api/rooms HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz',
  `GET /${'a'.repeat(9000)} HTTP/1.1\r\n\r\n`,
  'GET /ws/watch/tv HTTP/1.1\r\nUpgrade: websocket\r\n',
  '\u0000\u0001 not HTTP',
];
const PAGES = ['', 'healthz', 'metrics', 'api/sets', 'api/matches', 'api/leaderboards/ratings'];
const REGULAR = newToken(); // one player, so that the database grows only by matches

const nth = (list, n) => list[n % list.length];
const ignore = () => {};

async function anyRoom(server) {
  const { items } = await (await fetch(`${server.url}api/rooms`)).json();
  return items[randomInt(items.length + 1)]?.id ?? 'tv';
}

async function openSocket(server, path) {
  const socket = new WebSocket(new URL(path, server.url.replace('http', 'ws')));
  await once(socket, 'open');
  return socket.on('error', ignore);
}

async function spectate(server) {
  const client = await watch(server, await anyRoom(server));
  await sleep(randomInt(2000));
  client.close();
  assert.deepEqual(client.desyncs, []);
}

/** Asks for snapshots, so that its buffers fill within the visit. */
async function neverRead(server) {
  const socket = await openSocket(server, `ws/watch/${await anyRoom(server)}`);
  socket.pause();
  for (let asked = randomInt(10, 30); asked > 0; asked--) {
    socket.send('{"type": "resync"}', ignore);
    await sleep(200);
  }
  socket.terminate();
}

async function ownRoom(server) {
  const response = await fetch(`${server.url}api/rooms`, {
    method: 'POST',
    headers: { authorization: `Bearer ${REGULAR}` },
    body: '{"mode": "race", "visibility": "unlisted"}',
  });
  return (await response.json()).id ?? 'none';
}

/** In turn as a spectator, before taking a seat, and from a seat. */
async function sendMalformed(server, n) {
  const seated = n % 3 === 2;
  const room = seated ? await ownRoom(server) : await anyRoom(server);
  const socket = await openSocket(server, `ws/${n % 3 ? 'play' : 'watch'}/${room}`);
  if (seated) socket.send(JSON.stringify({ type: 'join', token: REGULAR, name: 'Soak' }), ignore);
  const [data, options = {}] = nth(BAD_MESSAGES, n);
  socket.send(data, options, ignore);
  await sleep(100);
  socket.terminate();
}

async function sendBadRequest(server, n) {
  const socket = connect(server.port, '127.0.0.1').on('error', ignore).resume();
  await once(socket, 'connect');
  socket.write(n % 9 ? nth(BAD_REQUESTS, n) : randomBytes(200));
  await sleep(100);
  socket.destroy();
}

async function browse(server, n) {
  const response = await fetch(server.url + nth(PAGES, n));
  await response.arrayBuffer();
  assert.ok(response.status < 500, `${response.url} gave ${response.status}`);
}

export const VISITORS = [
  ...Array(6).fill({ name: 'spectators', visit: spectate, pauseMs: 50 }),
  ...Array(2).fill({ name: 'nonReaders', visit: neverRead, pauseMs: 50 }),
  { name: 'malformedMessages', visit: sendMalformed, pauseMs: 200 },
  { name: 'badRequests', visit: sendBadRequest, pauseMs: 200 },
  { name: 'pages', visit: browse, pauseMs: 300 },
];
