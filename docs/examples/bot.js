// Plays one cave, always walking to the nearest diamond or open exit. See docs/making.md.
//   npm install ws && node bot.js http://localhost:8080/ campaign 1
const { randomBytes } = require('node:crypto');
const { GLYPHS, follow } = require('./spectator.js');

const [server = 'http://localhost:8080/', set = 'campaign', cave = 1] = process.argv.slice(2);
// The token is who it is. Keep one in TOKEN, and its results add up.
const token = process.env.TOKEN ?? randomBytes(20).toString('hex');

/** The first key of the shortest safe way to a goal, if there is one. */
function chooseKey({ cells, width }, start) {
  const is = (at, glyphs) => glyphs.includes(GLYPHS[cells[at]]);
  const steps = Object.entries({ left: -1, right: 1, up: -width, down: width });
  const firstKeys = new Map([[start, null]]);
  for (const [from, firstKey] of firstKeys) {
    for (const [key, step] of steps) {
      const to = from + step;
      const underRock = key === 'down' && is(from - width, 'rRdD');
      const inFall = is(to - width, 'RD') || (is(to, ' ') && is(to - width, 'rd'));
      const byFly = steps.some(([, side]) => is(to + side, 'QoOqCbBc'));
      if (firstKeys.has(to) || !is(to, ' .d>') || underRock || inFall || byFly) continue;
      if (is(to, 'd>')) return firstKey ?? key;
      firstKeys.set(to, firstKey ?? key);
    }
  }
}

function play(roomId) {
  const socket = follow(new URL(`ws/play/${roomId}`, server).href.replace('http', 'ws'), onChange);
  const send = (message) => socket.send(JSON.stringify(message));
  let seq = 0;
  let last = {}; // where and when it last pressed a key

  // `bot` says that this is a program: it is marked as one, and ranked among programs.
  socket.on('open', () => send({ type: 'join', token, name: 'Example bot', bot: true }));

  function onChange(board, { room }) {
    if (room?.match && room.match.saved !== 'pending' && socket.readyState === socket.OPEN) {
      console.log(`${room.run.outcome} with ${room.run.score} points, match ${room.match.id}`);
      send({ type: 'leave' });
      return socket.close();
    }
    const at = board?.cells.indexOf(GLYPHS.indexOf('@')) ?? -1;
    // Presses queue up, so it waits to see the last one played.
    if (at < 0 || (at === last.at && board.tick < last.tick + 5)) return;
    const key = chooseKey(board, at) ?? (board.tick > last.tick + 50 && 'give_up');
    if (!key) return;
    last = { at, tick: board.tick };
    for (const state of ['pressed', 'released']) send({ type: 'key', seq: ++seq, key, state });
  }
}

fetch(new URL('api/rooms', server), {
  method: 'POST',
  headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
  body: JSON.stringify({ set, cave: Number(cave) }),
})
  .then((response) => response.json())
  .then((room) => (room.error ? Promise.reject(new Error(room.error)) : play(room.id)));
