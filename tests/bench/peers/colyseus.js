// One Colyseus room whose state is a board. It batches by sending fewer patches.
import { createServer } from 'node:http';
import { matchMaker, Room } from '@colyseus/core';
import { schema } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { BATCH, everyTick, listen } from './ticks.js';

const CELLS = 40 * 22;
const CHANGES = 8; // a tick, as in fanout.bd

const Board = schema({ cells: ['uint8'], time: 'string' });

class Cave extends Room {
  onCreate() {
    this.autoDispose = false;
    this.patchRate = null;
    this.state = new Board();
    this.state.cells.push(...Array(CELLS).fill(1));
    everyTick((tick, timeMs) => {
      for (let i = 0; i < CHANGES; i++) this.state.cells[100 * i + (tick % 16)] = tick % 251;
      this.state.time = `ms=${timeMs};`;
      if (tick % BATCH === 0) this.broadcastPatch();
    });
  }
}

await matchMaker.setup();
await matchMaker.accept();
matchMaker.defineRoomType('cave', Cave);
const { roomId, processId } = await matchMaker.createRoom('cave', {});
const { wss } = new WebSocketTransport({ noServer: true, pingInterval: 0 });

// Reserves the seat here, so that the load needs no matchmaking request of its own.
const server = createServer().on('upgrade', async (request, socket, head) => {
  const { sessionId } = await matchMaker.joinById(roomId, {});
  request.url = `/${processId}/${roomId}?sessionId=${sessionId}`;
  wss.handleUpgrade(request, socket, head, (client) => wss.emit('connection', client, request));
});
listen(server);
