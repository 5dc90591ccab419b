import assert from 'node:assert/strict';
import { webcrypto } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import test from 'node:test';
import { Api } from '../../web_client/net/api.js';
import { Connection } from '../../web_client/net/connection.js';
import { PlayConnection } from '../../web_client/net/play.js';
import { Identity } from '../../web_client/session/identity.js';
import { Kind } from '../../web_client/wire/records.js';
import { FakeClock } from '../support/fake_clock.js';
import { delta, message, record, snapshot } from '../support/records.js';

class FakeSocket {
  OPEN = 1;
  readyState = 0;
  sent = [];
  send = (text) => this.sent.push(JSON.parse(text));
  close = () => (this.readyState = 3);
  sentOf = (type) => this.sent.filter((sent) => sent.type === type);
  text = (value) => this.onmessage({ data: JSON.stringify(value) });
  binary = (...records) => this.onmessage({ data: message(...records).buffer });

  accept() {
    this.readyState = this.OPEN;
    this.onopen();
    this.binary(snapshot(0));
  }
}

function connect(credentials, probe = async () => false) {
  const [clock, sockets] = [new FakeClock(), []];
  const page = Object.assign(new EventTarget(), { baseURI: 'https://a.test/games/cave/#/x' });
  const openSocket = (url) => {
    sockets.push(Object.assign(new FakeSocket(), { url, madeMs: clock.now() }));
    return sockets.at(-1);
  };
  const options = { clock, page, openSocket, probe, random: () => 1 };
  const connection = credentials
    ? new PlayConnection('r1', credentials, options)
    : new Connection('tv', options);
  const setHidden = (hidden) => {
    page.hidden = hidden;
    page.dispatchEvent(new Event('visibilitychange'));
  };
  sockets[0].accept();
  return { connection, clock, sockets, socket: sockets[0], setHidden };
}

test('a connection keeps to the sub-path, and leaves nothing running once closed', () => {
  const { connection, socket, sockets, clock, setHidden } = connect();
  assert.deepEqual([socket.url, connection.state], ['wss://a.test/games/cave/ws/watch/tv', 'live']);
  connection.close();
  setHidden(false);
  assert.deepEqual([connection.state, socket.readyState], ['gone', 3]);
  assert.deepEqual([clock.pendingTimers, sockets.length], [0, 1]);
});

test('reconnecting backs off, and starts afresh after a sound socket', () => {
  const { connection, sockets, clock } = connect();
  const waitAfterLoss = () => {
    const [lostMs, count] = [clock.now(), sockets.length];
    sockets.at(-1).onclose({ code: 1001 });
    assert.equal(connection.state, 'reconnecting');
    while (sockets.length === count) clock.advance(250);
    return sockets.at(-1).madeMs - lostMs;
  };
  const waits = Array.from({ length: 7 }, waitAfterLoss);
  assert.deepEqual(waits, [250, 500, 1000, 2000, 4000, 8000, 8000]);
  sockets.at(-1).accept();
  sockets.at(-1).text({ type: 'pong', id: 2 });
  clock.advance(5000);
  assert.deepEqual([connection.state, connection.closeReason], ['live', null]);
  assert.equal(waitAfterLoss(), 250);
});

for (const [kind, refused] of Object.entries({ refuses: true, swallows: false })) {
  test(`play resumes within a second of a network that ${kind} connections for a while`, async () => {
    let up = false;
    const { connection, sockets, clock } = connect({ token: 't', name: 'Ada' }, async () => up);
    const pass = async (ms) => {
      for (let passed = 0; passed < ms; passed += 50) {
        const { onclose, madeMs } = sockets.at(-1);
        if (refused && !up && madeMs > 0) onclose?.({ code: 1006 });
        clock.advance(50);
        await null;
      }
    };
    sockets[0].onclose({ code: 1006 });
    await pass(10100);
    const attempts = sockets.length;
    up = true;
    await pass(1000);
    assert.equal(sockets.length, attempts + 1);
    sockets.at(-1).accept();
    assert.equal(connection.state, 'live');
    connection.close();
    assert.equal(clock.pendingTimers, 0);
  });
}

test('a final close or another version ends it, with the reason', () => {
  const { connection, socket, clock } = connect();
  socket.text({ type: 'error', code: 'no_room', message: 'It closed.' });
  socket.onclose({ code: 4004 });
  assert.deepEqual(connection.closeReason, { code: 4004, error: 'no_room', message: 'It closed.' });
  assert.deepEqual([connection.state, clock.pendingTimers], ['gone', 0]);
  const other = connect();
  other.socket.binary(record(Kind.RESET, 0, [2]));
  assert.equal(other.connection.closeReason.error, 'version');
});

test('a socket that looks open but answers nothing is replaced', () => {
  const { connection, socket, sockets, clock } = connect();
  for (let id = 1; id <= 3; id++) {
    socket.text({ type: 'pong', id });
    clock.advance(4000);
  }
  assert.deepEqual([connection.state, socket.sentOf('ping').length], ['live', 4]);
  clock.advance(4250);
  assert.deepEqual([connection.closeReason.error, sockets.length], ['silent', 2]);
  clock.advance(8500);
  assert.equal(sockets.length, 3, 'so is one that never opens');
});

test('a spectator of a flowing feed pings only on arrival and on being shown', () => {
  const { connection, socket, clock, setHidden } = connect();
  setHidden(true);
  for (let tick = 1; tick <= 100; tick += 2) {
    clock.advance(500);
    socket.binary(delta(20000 + tick * 250, tick), delta(20250 + tick * 250, tick + 1));
    assert.equal(connection.view.boards[0].tick, tick + 1, 'a hidden tab holds nothing back');
  }
  assert.equal(connection.bytesPerSecond, 40);
  setHidden(false);
  assert.equal(socket.sentOf('ping').length, 2);
});

test('a gap asks for a snapshot, at a bounded rate, until one comes', () => {
  const { socket, clock } = connect();
  for (let round = 0; round < 30; round++) {
    socket.binary(snapshot(0), delta(0, 2));
    clock.advance(100);
  }
  assert.equal(socket.sentOf('resync').length, 2);
  clock.advance(3000);
  assert.equal(socket.sentOf('resync').length, 4);
  socket.binary(snapshot(0));
  clock.advance(3000);
  assert.equal(socket.sentOf('resync').length, 4);
});

test('a player joins first on each socket, and reports its ping', () => {
  const { connection, socket, sockets, clock } = connect({ token: 't', name: 'Ada' });
  const join = { type: 'join', token: 't', name: 'Ada', bot: false };
  socket.text({ type: 'seat', seat: 3, player: 'p' });
  clock.advance(42);
  socket.text({ type: 'pong', id: 1 });
  assert.deepEqual([connection.seat, connection.pingMs], [3, 42]);
  assert.deepEqual(socket.sent, [join, { type: 'ping', id: 1 }, { type: 'latency', ms: 42 }]);
  socket.onclose({ code: 1006 });
  clock.advance(250);
  sockets[1].accept();
  assert.deepEqual(sockets[1].sent, [join, { type: 'ping', id: 2 }]);
});

test('an identity lasts, can be imported, and works without storage', () => {
  const items = new Map();
  const storage = () => ({ getItem: (key) => items.get(key), setItem: items.set.bind(items) });
  const [first, second] = [1, 2].map(() => new Identity({ storage, crypto: webcrypto }));
  first.name = ` ${'💎'.repeat(20)}`;
  assert.match(first.token, /^[\da-f]{40}$/);
  assert.deepEqual([second.token, second.name], [first.token, '💎'.repeat(20)]);
  const blocked = new Identity({ storage: assert.fail, crypto: webcrypto });
  const own = blocked.token;
  assert.notEqual(own, first.token);
  assert.deepEqual([blocked.importToken('short'), blocked.token], [false, own]);
  assert.deepEqual([blocked.importToken(` ${first.token}\n`), blocked.token], [true, first.token]);
});

test('the API wrapper sends the token under the sub-path, and explains failures', async (t) => {
  const server = createServer(({ url, method, headers }, response) => {
    if (url.endsWith('missing')) response.writeHead(404).end('{"error": "no such room"}');
    else if (url.endsWith('proxy')) response.writeHead(502).end('<h1>Bad gateway</h1>');
    else if (url.endsWith('dropped')) response.destroy();
    else response.end(JSON.stringify([method, url, headers.authorization]));
  }).listen(0, '127.0.0.1');
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  await once(server, 'listening');
  const api = new Api({ token: 't' }, `http://127.0.0.1:${server.address().port}/cave/`);
  const found = await api.get('api/sets', { q: 'a&b', offset: 0, limit: null });
  assert.deepEqual(found, ['GET', '/cave/api/sets?q=a%26b&offset=0', 'Bearer t']);
  assert.equal((await api.post('api/rooms'))[0], 'POST');
  await assert.rejects(api.get('missing'), { status: 404, message: 'no such room' });
  await assert.rejects(api.get('proxy'), { status: 502, message: /502/ });
  await assert.rejects(api.bytes('dropped'), { status: 0 });
});
