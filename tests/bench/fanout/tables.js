// Statistics over runs, and the Markdown that shows them. A row is {name, runs, targets}.
const sorted = (values) => [...values].sort((a, b) => a - b);
const valuesOf = (runs, key) => sorted(runs.map((result) => result[key]));

/** By nearest rank, so of fewer than 100 values, the 99th percentile is the largest. */
export const quantile = (values, share) => sorted(values)[Math.ceil(values.length * share) - 1];

export const median = (runs, key) => quantile(valuesOf(runs, key), 0.5);
export const total = (runs, key) => valuesOf(runs, key).reduce((sum, value) => sum + value, 0);

/** Over the players' ticks of all the runs together. */
export function lateness(runs, phase, share = 0.99) {
  const ticks = runs.flatMap(({ late }) => late[phase]);
  return quantile(ticks, share);
}

const middle = (key, digits) => (runs) => median(runs, key).toFixed(digits);
const late = (phase, share) => (runs) => lateness(runs, phase, share).toFixed(1);
const missed = (runs) => total(runs, 'missed');

function cpu(runs) {
  const values = valuesOf(runs, 'us').map((value) => value.toFixed(1));
  return `${median(runs, 'us').toFixed(2)} (${values[0]} to ${values.at(-1)})`;
}

const SPECTATOR_COLUMNS = {
  'CPU, µs a spectator-tick': cpu,
  'Ratio to the floor': (runs, first) => (median(runs, 'us') / median(first, 'us')).toFixed(2),
  '% of a core': middle('coreShare', 0),
  'Latency p50, ms': middle('p50Ms', 0),
  'p99, ms': middle('p99Ms', 0),
  'KB each': middle('kbEach', 2),
  'Ticks a second': middle('ticksPerS', 1),
  'Bytes a tick': middle('bytesPerTick', 0),
};

const PLAYER_COLUMNS = {
  'As all connect': late('connecting'),
  'As they watch': late('watching'),
  'As all leave': late('leaving'),
  'Ticks missed': missed,
};

const ROOM_COLUMNS = {
  'CPU, µs a tick': cpu,
  '% of a core': middle('coreShare', 1),
  'Late p50, ms': late('watching', 0.5),
  'p99, ms': late('watching'),
  'Ticks missed': missed,
  'Memory, MB': middle('residentMb', 0),
};

function table(heading, columns, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const headings = [heading, ...Object.keys(columns)];
  const body = rows.map(({ name, runs }) =>
    line([name, ...Object.values(columns).map((cell) => cell(runs, rows[0].runs))]),
  );
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...body].join('\n');
}

export function tablesOf({ spectators, rows }) {
  if (spectators === 0) return table('Rooms', ROOM_COLUMNS, rows);
  const columns = { ...SPECTATOR_COLUMNS };
  if (rows.length === 1) delete columns['Ratio to the floor'];
  const played = rows.filter(({ runs }) => runs[0].arrivals.length > 0);
  return [
    table(`${spectators.toLocaleString('en')} spectators`, columns, rows),
    table("The player's p99 lateness, ms", PLAYER_COLUMNS, played),
  ].join('\n\n');
}

export function missedTargets({ rows }) {
  return rows.flatMap(({ name, runs, targets = [] }) =>
    targets
      .map(([what, limit, figure]) => ({ what, limit, value: figure(runs, rows[0].runs) }))
      .filter(({ value, limit }) => !(value <= limit))
      .map(({ what, limit, value }) => `${name}: ${what} is ${value?.toFixed(2)}, over ${limit}`),
  );
}
