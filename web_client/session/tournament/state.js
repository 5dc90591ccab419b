/** A tournament's state, as docs/reference/tournaments.md describes it. */

/**
 * @typedef {object} StageSettings
 * @property {number} qualifier_s
 * @property {number} qualifier_tries
 * @property {number} qualifier_caves
 * @property {number} qualifier_cut
 * @property {number} air_after_s
 * @property {number} group_size
 * @property {number} group_advance
 * @property {number[]} best_of_last
 *
 * @typedef {BasicSettings & StageSettings & import('./heats.js').CupSettings} Settings
 *
 * @typedef {object} BasicSettings
 * @property {string} description
 * @property {number | null} starts_at
 * @property {number} check_in_s
 * @property {number} min_players
 * @property {boolean} late_entry
 * @property {string} name
 * @property {'single' | 'double' | 'round_robin' | 'swiss' | 'groups' | 'cup' | 'premiere'} format
 * @property {number} best_of
 * @property {number} rounds
 * @property {'race' | 'versus'} mode
 * @property {number} level
 * @property {{set: string, cave?: number, name?: string}[]} caves
 * @property {number} delay_s
 * @property {boolean} sign_up
 * @property {boolean} check_in
 * @property {boolean} claimed_only
 * @property {number} no_show_s
 * @property {number} countdown_s
 * @property {number} rest_s
 * @property {number} sign_ups_per_address
 *
 * @typedef {object} Entrant
 * @property {number} id
 * @property {string} name
 * @property {number} seed
 * @property {string} player
 * @property {string | null} bot
 * @property {boolean} checked_in
 * @property {boolean} disqualified
 *
 * @typedef {'winners' | 'losers' | 'final' | 'table'} Side
 *
 * @typedef {object} Match
 * @property {number} id
 * @property {Side} side
 * @property {number} round
 * @property {number} position
 * @property {number} best_of
 * @property {number} [group]
 * @property {{group: number, place: number}[]} [from] By slot, in the first round after groups.
 * @property {'waiting' | 'ready' | 'playing' | 'done'} state
 * @property {(number | null)[]} players Null while unknown, and 0 for nobody.
 * @property {number[]} wins
 * @property {number | null} winner
 * @property {string | null} how
 * @property {number[] | null} winner_to A match and a slot in it.
 * @property {number[] | null} loser_to
 * @property {{game: number, winner: number | null, overturned?: boolean}[]} games
 *
 * @typedef {object} Place A row of the standings.
 * @property {number} rank
 * @property {number} entrant
 * @property {string} name
 * @property {number} seed
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} games_won
 * @property {number} games_lost
 * @property {number} tie_break
 * @property {number} [round] In a cup, the latest that they have raced.
 * @property {boolean} out
 * @property {boolean} disqualified
 *
 * @typedef {object} Game An open one.
 * @property {number} game
 * @property {number} match
 * @property {number[]} players
 * @property {number} [aired_heat] In a premiere, where `match` is 0.
 * @property {string} feed
 * @property {'waiting' | 'playing'} state
 * @property {boolean} paused
 * @property {{set: string, cave: number, name: string}} cave
 *
 * @typedef {{group: number, advance: number, standings: Place[]}} Group
 * @typedef {{game: number, time_ms?: number, diamonds?: number}} Run It has a time if it got out.
 *
 * @typedef {object} QualifyingRow
 * @property {number} rank
 * @property {number} entrant
 * @property {string} name
 * @property {number} cleared
 * @property {number} time_ms
 * @property {boolean} through
 * @property {boolean} disqualified
 * @property {(Run | null)[]} runs
 *
 * @typedef {object} Qualifier A premiere has one too.
 * @property {'dealing' | 'open' | 'sealed' | 'airing' | 'closed'} phase
 * @property {number} ends_at
 * @property {number | null} airs_at
 * @property {number} played
 * @property {number} cave_count
 * @property {{name: string}[]} caves Those that are no secret.
 *
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} name
 * @property {'signup' | 'running' | 'finished'} state
 * @property {boolean} paused
 * @property {number} created_at
 * @property {string} feed
 * @property {number} entrant_count
 * @property {number} match_pages
 * @property {Place[]} podium
 * @property {boolean} sign_up_open
 * @property {boolean} starts_soon
 * @property {number} [on_air_at] Set while the delay hides its start.
 * @property {string | null} called_off Why.
 * @property {{id: string, season: string, number: number} | null} series
 * @property {Qualifier | null} [qualifier]
 * @property {Settings} settings
 *
 * @typedef {{entrants: Entrant[], matches: Match[], standings: Place[], games: Game[], groups: Group[], qualifying: QualifyingRow[]}} Lists
 * @typedef {Summary & Lists} Tournament
 */

/**
 * Puts together the documents of the feed `t-ID`.
 * @param {import('../../wire/view.js').View} view
 * @returns {Tournament | undefined} Undefined until they have arrived.
 */
export function tournamentOf({ documents }) {
  const summary = documents.get('tournament');
  if (!summary) return undefined;
  /** @param {string} topic */
  const items = (topic) => documents.get(topic)?.items ?? [];
  return {
    ...summary,
    entrants: items('entrants'),
    standings: items('standings'),
    games: items('games'),
    groups: items('groups'),
    qualifying: items('qualifying'),
    matches: Array.from({ length: summary.match_pages }, (_, n) => items(`matches-${n}`)).flat(),
  };
}

/** @type {(id: string, rest?: string) => string} */
export const apiPath = (id, rest) =>
  `api/tournaments/${encodeURIComponent(id)}${rest ? `/${rest}` : ''}`;

/** @param {Summary} tournament */
export const isElimination = ({ settings }) =>
  ['single', 'double', 'groups'].includes(settings.format);

/** @param {Summary} tournament */
export const isPremiere = ({ settings }) => settings.format === 'premiere';

/** @param {Summary} tournament Its qualifier or its premiere is under way. */
export const isQualifying = ({ qualifier }) => Boolean(qualifier) && qualifier?.phase !== 'closed';

/** @param {Summary} tournament Players can still be added. */
export const takesEntries = ({ state, qualifier, sign_up_open: open }) =>
  open || state === 'signup' || ['dealing', 'open'].includes(qualifier?.phase ?? '');

/** @param {Summary} tournament Null unless its check-in has yet to open. */
export function checkInOpensAt({ settings, starts_soon: soon }) {
  const { check_in: checkIn, check_in_s: windowS, starts_at: startsAt } = settings;
  return checkIn && windowS && startsAt && !soon ? startsAt - windowS * 1000 : null;
}

/** @type {(tournament: Lists, id: number | null) => Entrant | undefined} */
export const entrantOf = ({ entrants }, id) => entrants.find((entrant) => entrant.id === id);

/** @type {(tournament: Lists, id: number | null) => string} */
export const nameOf = (tournament, id) => entrantOf(tournament, id)?.name ?? `Entrant ${id}`;

/** @type {(tournament: Lists, id: number) => Match | undefined} Matches are numbered from 1. */
export const matchOf = ({ matches }, id) => matches[id - 1];
