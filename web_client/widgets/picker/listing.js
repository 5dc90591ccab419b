/** Caves and sets as they are listed (docs/reference/api.md), and what is chosen among them. */
import { LEVELS } from '../../lib/components.js';

/**
 * @typedef {object} Listing
 * @property {string} credit Who made it; may be empty.
 * @property {string} date
 * @property {number | null} year
 * @property {number[]} elements
 * @property {number} levels How many of the five differ.
 * @property {string | null} difficulty
 * @property {number} plays
 * @property {number} likes
 * @property {boolean} cleared By any person.
 * @property {boolean | null} solved By the solver; null until it has tried.
 * @property {boolean} [cleared_by_me]
 * @property {boolean} [liked]
 *
 * @typedef {import('../../session/documents.js').Cave & Listing} ListedCave
 *
 * @typedef {object} CaveSet
 * @property {string} id
 * @property {string} name
 * @property {string} credit
 * @property {number | null} year
 * @property {string} description
 * @property {string} story
 * @property {number} caves
 * @property {number} playable
 */

/** As `GET /api/caves` and the page's own URL name them, but for `sort`: see sortQuery. */
const SEARCH_FIELDS = /** @type {const} */ ([
  'q',
  'author',
  'year',
  'element',
  'difficulty',
  'cleared',
  'liked',
  'solved',
  'sort',
]);

/**
 * @typedef {Record<(typeof SEARCH_FIELDS)[number], string>} Search Each is empty unless chosen.
 * @typedef {Search & {set: string, offset: number, level: number}} Selection A search covers every
 *   set, so `set` counts only without one.
 */

/** @type {(valueOf: (name: keyof Search) => string) => Search} */
const searchFrom = (valueOf) =>
  /** @type {Search} */ (Object.fromEntries(SEARCH_FIELDS.map((name) => [name, valueOf(name)])));

export const NO_SEARCH = searchFrom(() => '');

/** @param {Search} search */
export const isSearching = (search) => SEARCH_FIELDS.some((name) => search[name]);

/** @param {string | null} text */
export const offsetOf = (text) => Math.max(0, Math.floor(Number(text)) || 0);

/** @type {(query: URLSearchParams, usualLevel: number) => Selection} */
export const selectionOf = (query, usualLevel) => ({
  set: query.get('set') ?? '',
  ...searchFrom((name) => query.get(name) ?? ''),
  offset: offsetOf(query.get('offset')),
  level: LEVELS.find((level) => level === Number(query.get('level'))) ?? usualLevel,
});

/** @type {[string, string][]} */
export const SORTS = [
  ['name', 'Name'],
  ['date', 'Newest'],
  ['oldest', 'Oldest'],
  ['plays', 'Most played'],
  ['likes', 'Most liked'],
];

/** @type {(sort: string) => {sort: string, order: string}} */
export const sortQuery = (sort) =>
  sort === 'oldest' ? { sort: 'date', order: 'asc' } : { sort, order: '' };

/** @type {(search: Search) => Record<string, string>} What to ask the API for. */
export const searchQuery = (search) => ({
  ...searchFrom((name) => search[name]),
  ...sortQuery(search.sort),
});

/** @param {CaveSet} set */
export const setName = ({ name, id }) => name || id;

/** @type {Record<string, string>} */
export const DIFFICULTIES = { easy: 'Easy', medium: 'Medium', hard: 'Hard', unrated: 'Unrated' };
