/** The audit log, newest first. */
import { checkbox, pager, panel } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { formatDuration, listNames, plural } from '../../lib/format.js';

/** @typedef {{seq: number, at: number, type: string, reason?: string} & Record<string, any>} Entry */

const FETCH_LIMIT = 200;
const PAGE_SIZE = 50;
const ROUTINE = ['game_opened', 'game_started', 'game_finished', 'try_started', 'try_finished'];

/** @type {(entry: Entry) => string} */
const scope = ({ game }) => (game ? `game ${game}` : 'all play');

/** @type {Record<string, ((entry: Entry, name: (id: number) => string, casters: string[]) => string) | undefined>} */
const SENTENCES = {
  create: () => 'Created the tournament',
  settings: () => 'Changed the settings',
  enter: ({ entrants }) =>
    `Entered ${listNames(entrants.map((/** @type {Entry} */ each) => each.name))}`,
  remove: ({ entrant }, name) => `Removed ${name(entrant)}`,
  check_in: (entry, name) =>
    `Checked ${entry.checked_in === false ? 'out' : 'in'} ${name(entry.entrant)}`,
  rename: ({ name }) => `A guest became ${name}, as their name had been claimed`,
  link: ({ entrant }, name) => `Made a new seat link for ${name(entrant)}`,
  seeding: ({ by }) => `Seeded ${by === 'random' ? 'at random' : `by ${by}`}`,
  start: ({ notice }) => `Started the tournament${notice ? `: ${notice}` : ''}`,
  starts_soon: () => 'The start drew near',
  postpone: ({ starts_at: at }) => `Postponed the start to ${new Date(at).toLocaleTimeString()}`,
  call_off: () => 'Called off the tournament',
  brand: () => 'Changed the look of the broadcast',
  add_caster: ({ name }) => `Added the caster ${name}`,
  remove_caster: ({ caster }, _, casters) => `Removed the caster ${casters[caster - 1]}`,
  game_opened: ({ game, players }, name) =>
    `Called ${players.map(name).join(players.length > 2 ? ', ' : ' and ')} to game ${game}`,
  game_started: ({ game }) => `Game ${game} started`,
  game_finished: ({ game, winner }, name) =>
    winner ? `${name(winner)} won game ${game}` : `Game ${game} was tied`,
  game_dropped: ({ game }) => `Game ${game} was abandoned`,
  no_show: ({ match, present }, name) =>
    `${present ? `Only ${name(present)}` : 'Nobody'} came to match ${match}`,
  caves_dealt: ({ caves }) => `The window opened, on ${plural(caves.length, 'cave')}`,
  try_started: (entry, name) =>
    `${name(entry.entrant)} began try ${entry.try}, at cave ${entry.cave}`,
  try_finished: (entry, name) =>
    `${name(entry.entrant)} ended try ${entry.try} ${entry.cleared ? `in ${formatDuration(entry.time_ms)}` : `with ${plural(entry.diamonds, 'diamond')}`}`,
  try_dropped: (entry, name) => `${name(entry.entrant)} got try ${entry.try} back`,
  window: ({ until }) => `Moved the deadline to ${new Date(until).toLocaleString()}`,
  sealed: () => 'The window closed, and the runs were sealed',
  airing: ({ cave }) => `Cave ${cave} went on air`,
  aired: ({ cave }) => `Cave ${cave} has been aired`,
  qualifier_closed: () => 'The table became final',
  pause: (entry) => `Paused ${scope(entry)}`,
  resume: (entry) => `Resumed ${scope(entry)}`,
  replay: ({ game }) => `Ordered a replay of game ${game}`,
  forfeit: ({ match, entrant }, name) => `${name(entrant)} forfeited match ${match}`,
  correct: ({ match, winner, order }, name) =>
    order
      ? `Corrected the order of match ${match} to ${listNames(order.map(name))}`
      : `Corrected match ${match} to ${winner ? `a win for ${name(winner)}` : 'a draw'}`,
  undo: ({ match }) => `Undid match ${match}`,
  disqualify: ({ entrant }, name) => `Disqualified ${name(entrant)}`,
  reinstate: ({ entrant }, name) => `Reinstated ${name(entrant)}`,
};

/** @param {{role: string, name: string | null}} actor */
const byline = ({ role, name }) =>
  h('span', { class: 'muted' }, ' · by ', name ? [h('bdi', {}, name), `, ${role}`] : `the ${role}`);

/** @typedef {{entrants: string[], casters: string[]}} Names In order of entry, and so of their ids. */

/** @type {(entry: Entry, names: Names) => HTMLElement} */
function line(entry, { entrants, casters }) {
  const at = new Date(entry.at);
  const sentence = SENTENCES[entry.type]?.(entry, (id) => entrants[id - 1], casters) ?? entry.type;
  return h(
    'li',
    {},
    h(
      'time',
      { class: 'muted', datetime: at.toISOString(), title: at.toLocaleString() },
      at.toLocaleTimeString(),
    ),
    h(
      'span',
      {},
      sentence,
      entry.reason && h('i', { class: 'muted' }, ` (${entry.reason})`),
      entry.actor && byline(entry.actor),
    ),
  );
}

/**
 * @param {import('../../net/api.js').Api} api
 * @param {string} path Of the public log, or the organiser's.
 * @param {AbortSignal} signal
 */
export function createLog(api, path, signal) {
  /** @type {Names} From the log itself, which also has those who have been removed. */
  const names = { entrants: [], casters: [] };
  /** @type {Entry[]} */
  const entries = [];
  let [offset, withGames, fetching] = [0, true, false];
  const list = h('div', { class: 'stack' });
  const draw = renderer(list, () => {
    const shown = entries.filter(({ type }) => withGames || !ROUTINE.includes(type)).reverse();
    const lines = shown.slice(offset, offset + PAGE_SIZE).map((entry) => line(entry, names));
    const page = { offset, limit: PAGE_SIZE, total: shown.length };
    return [h('ol', { class: 'event-log' }, lines), pager(page, turnTo)];
  });

  /** @param {number} to */
  function turnTo(to) {
    offset = to;
    draw([entries.length, offset, withGames]);
  }

  async function catchUp() {
    const query = { offset: entries.length, limit: FETCH_LIMIT };
    const { items } = await api.get(path, query);
    entries.push(...items);
    for (const entry of items) {
      if (entry.type === 'add_caster') names.casters.push(entry.name);
      if (entry.type === 'rename') names.entrants[entry.entrant - 1] = entry.name;
      for (const { name } of entry.entrants ?? []) names.entrants.push(name);
    }
    if (items.length === FETCH_LIMIT && !signal.aborted) await catchUp();
  }

  async function update() {
    if (fetching) return;
    fetching = true;
    await catchUp().catch(() => {}); // the next update goes on from there
    fetching = false;
    turnTo(offset);
  }

  const filter = checkbox('Show every game', withGames, (on) => {
    withGames = on;
    turnTo(0);
  });
  return { element: panel('Audit log', filter, list), update };
}
