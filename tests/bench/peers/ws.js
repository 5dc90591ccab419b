// A broadcaster on Node's `ws`. It batches as cavecast does, in staggered groups.
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { BATCH, everyTick, listen } from './ticks.js';

const RECORD_BYTES = 40;
const DELTA = 3;

/** A delta record with nothing in it but its time, as fanout_floor.c makes. */
function record(timeMs) {
  const varint = [0, 7, 14].map((shift) => 0x80 | ((timeMs >> shift) & 0x7f));
  const bytes = Buffer.alloc(RECORD_BYTES);
  bytes.set([DELTA, RECORD_BYTES - 2, ...varint, 1 + (timeMs >> 21)]);
  return bytes;
}

const server = createServer();
const groups = Array.from({ length: BATCH }, () => new Set());
let joined = 0;
new WebSocketServer({ server, clientTracking: false }).on('connection', (socket) => {
  const group = groups[joined++ % BATCH];
  group.add(socket);
  socket.on('error', () => {}).on('close', () => group.delete(socket));
});

let recent = [];
everyTick((tick, timeMs) => {
  recent = [...recent, record(timeMs)].slice(-BATCH);
  const message = Buffer.concat(recent);
  for (const socket of groups[tick % BATCH]) socket.send(message);
});
listen(server);
