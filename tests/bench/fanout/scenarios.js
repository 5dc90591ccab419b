// What is compared with what, and the targets.
import { readFileSync } from 'node:fs';
import { cavecast, floor, peer } from './measure.js';
import { lateness, median, total } from './tables.js';

const FLOOR = { name: 'bare send() loop', measure: floor };

/** By the default limits in docs/reference/limits.md, with one socket for the player. */
function largestAudience() {
  const files = Number(/open files +\S+ +(\d+)/.exec(readFileSync('/proc/self/limits', 'utf8'))[1]);
  const sockets = Math.min(files, 65536) - 192;
  return sockets - Math.floor(sockets / 20) - 1;
}

/** A target is a name, a limit, and how to get the figure from a row's runs and the first row's. */
const ratio = (limit) => [
  'ratio',
  limit,
  (runs, first) => median(runs, 'us') / median(first, 'us'),
];
const late = (phase, limit) => [`p99 ms late ${phase}`, limit, (runs) => lateness(runs, phase)];
const MEMORY = ['KB each', 2, (runs) => median(runs, 'kbEach')];
const NONE_MISSED = ['ticks missed', 0, (runs) => total(runs, 'missed')];
const PLAYER_UNHARMED = [
  NONE_MISSED,
  ...['connecting', 'watching', 'leaving'].map((phase) => late(phase, 10)),
];

const BATCHED_PEERS = [
  { name: 'Node ws, batched', measure: peer('ws', 5) },
  { name: 'Colyseus, batched', measure: peer('colyseus', 5) },
];

const roomsRow = (rooms, ...targets) => ({
  name: rooms.toLocaleString('en'),
  measure: cavecast([], { rooms }),
  targets: [late('watching', 5), NONE_MISSED, ...targets],
});

export const SCENARIOS = {
  peers: {
    spectators: 2000,
    charted: true,
    rows: [
      FLOOR,
      {
        name: 'cavecast, unbatched',
        measure: cavecast(['--spectator-batch-ms', 0]),
        targets: [ratio(1.15), MEMORY],
      },
      { name: 'Node ws, unbatched', measure: peer('ws', 1) },
      { name: 'Colyseus, unbatched', measure: peer('colyseus', 1) },
      { name: 'cavecast, batched', measure: cavecast(['--spectator-batch-ms', 500]) },
      ...BATCHED_PEERS,
    ],
  },
  crowd: {
    spectators: 10000,
    charted: true,
    rows: [
      FLOOR,
      {
        name: 'cavecast',
        measure: cavecast([]),
        targets: [ratio(0.35), MEMORY, ...PLAYER_UNHARMED],
      },
      {
        name: 'cavecast, a tenth never read',
        measure: cavecast([], { deafOneIn: 10 }),
        targets: [MEMORY, ...PLAYER_UNHARMED],
      },
      ...BATCHED_PEERS,
    ],
  },
  chat: {
    spectators: 10000,
    rows: [
      { name: 'without the chat', measure: cavecast([]) },
      ...['silent', 'busy'].map((chat) => ({
        name: `a ${chat} chat`,
        measure: cavecast([], { chat }),
        targets: [MEMORY, NONE_MISSED],
      })),
    ],
  },
  largest: {
    spectators: largestAudience(),
    rows: [{ name: 'cavecast', measure: cavecast([], { atOnce: 2000 }) }],
  },
  rooms: {
    spectators: 0,
    // Linear: a tick costs no more among 1,000 rooms than among 100, give or take a fifth.
    rows: [roomsRow(100), roomsRow(300), roomsRow(1000, ratio(1.2))],
  },
};
