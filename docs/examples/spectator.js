// Shows board 0 of a cave game in the terminal. See docs/reference/protocol.md and wire.md.
//   npm install ws && node spectator.js ws://localhost:8080/ws/watch/tv
const WebSocket = require('ws');

// By cell value. The rest are the stages of explosions.
const GLYPHS = ' .wWEMxverRdDQoOqCbBcasF-GP+++@X>HH';
const SCORE = 8; // the counter with the first player's score

let socket;
let board = null; // null until a keyframe comes
let documents = {};

class Reader {
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }
  byte = () => this.bytes.readUInt8(this.at++);
  take = (size) => this.bytes.subarray(this.at, (this.at += size));
  list = (item) => Array.from({ length: this.varint() }, item);
  actor = () => Array.from({ length: 6 }, this.signed); // id, kind, x, y, facing, pose
  varint = () => {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  };
  signed = () => {
    const n = this.varint();
    return (n >>> 1) ^ -(n & 1);
  };
}

function readKeyframe(body) {
  const tick = body.varint();
  body.signed(); // ms to the next tick
  const [width, height] = [body.varint(), body.varint()];
  body.varint(); // subcells
  const cells = new Uint8Array(width * height);
  for (let at = 0; at < cells.length;) {
    const run = body.byte();
    const length = run < 192 ? (run >> 6) + 1 : body.varint() + 4;
    cells.fill(run & 63, at, (at += length));
  }
  body.list(body.actor);
  return { tick, width, height, cells, counters: body.list(body.signed) };
}

function changeCells(body) {
  let at = 0;
  for (let left = body.varint(); left > 0; left--) {
    const change = body.varint();
    at += Math.floor(change / 3);
    board.cells[at++] = change % 3 === 0 ? 0 : body.byte() & 63;
  }
}

// A miner is also a cell, so a picture that does not glide can do without the actors.
function skipActorOperation(body) {
  const operation = body.byte();
  if (operation === 225) body.varint();
  if (operation === 227) body.actor();
  if (operation >= 240) for (const flag of [1, 2, 4, 8]) if (operation & flag) body.signed();
}

function changeCounters(body) {
  for (let more = true; more;) {
    const pair = body.byte();
    board.counters[pair >> 1] = (board.counters[pair >> 1] + body.signed()) | 0;
    more = pair % 2 === 1;
  }
}

function applyDelta(body) {
  if (!board) return;
  if (body.byte() !== ++board.tick % 256) {
    board = null;
    socket.send(JSON.stringify({ type: 'resync' }));
    return;
  }
  const flags = body.byte();
  if (flags & 1) changeCells(body);
  if (flags & 2) body.list(() => skipActorOperation(body));
  if (flags & 4) changeCounters(body);
  // Events, the next tick and the checksum follow. They come last, so they can be left unread.
}

function applyDocument(body) {
  const topic = body.take(body.byte()).toString();
  const json = body.take(Infinity).toString();
  documents[topic] = json ? JSON.parse(json) : null;
}

function reset(body) {
  if (body.byte() !== 1) throw new Error('unknown wire version');
  board = null;
  documents = {};
}

function applyRecord(head, body) {
  body.varint(); // room time
  // The head is the kind plus 16 times the board, so other boards match nothing here.
  if (head === 0) reset(body);
  if (head === 1 && body.varint() === 0) board = null;
  if (head === 2) board = readKeyframe(body);
  if (head === 3) applyDelta(body);
  if (head === 4) applyDocument(body);
}

function draw() {
  const { room } = documents;
  if (!board || room?.game !== 'caves') return;
  const lines = [`${room.mode}, ${room.phase}  tick ${board.tick}  score ${board.counters[SCORE]}`];
  for (let y = 0; y < board.height; y++) {
    const row = board.cells.subarray(y * board.width, (y + 1) * board.width);
    lines.push(Array.from(row, (cell) => GLYPHS[cell] ?? '*').join(''));
  }
  console.clear();
  console.log(lines.join('\n'));
}

// bot.js reads the feed with this too.
function follow(url, onChange) {
  socket = new WebSocket(url);
  socket.on('message', (data, isBinary) => {
    if (!isBinary) return console.error(data.toString());
    const message = new Reader(data);
    while (message.at < data.length) {
      applyRecord(message.byte(), new Reader(message.take(message.varint())));
    }
    onChange(board, documents);
  });
  socket.on('error', (error) => console.error(error.message));
  socket.on('close', (code) => console.error(`closed with code ${code}`));
  return socket;
}

module.exports = { GLYPHS, follow };
if (require.main === module) follow(process.argv[2] ?? 'ws://localhost:8080/ws/watch/tv', draw);
