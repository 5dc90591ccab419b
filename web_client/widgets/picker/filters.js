/** The search box and the filters above a list of caves. */
import { button, field } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { icon, pixelIcon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { searchBox } from '../paged_list.js';
import { choiceList } from './choice_list.js';
import { elementName } from './element_names.js';
import { DIFFICULTIES, NO_SEARCH, SORTS, searchQuery } from './listing.js';

/** @import { Search } from './listing.js' */

/** @typedef {[value: string, label: string]} Choice */
/**
 * @typedef {object} Filter Its choices are fixed, or counted by the server among the caves that fit.
 * @property {keyof Search} name
 * @property {string} label
 * @property {string} any What choosing nothing is called.
 * @property {Choice[]} [choices]
 * @property {string} [counts] The route.
 * @property {(value: string) => string | undefined} [nameOf]
 */

const AUTHOR_SUGGESTIONS = 20;

const DICE =
  '######### #.......# #.#...#.# #.......# #...#...# #.......# #.#...#.# #.......# #########';
const FUNNEL =
  '######### ######### .#######. ..#####.. ...###... ...###... ...###... ...##.... ...#.....';

/** @type {Filter[]} */
const FILTERS = [
  { name: 'year', label: 'Year', any: 'Any year', counts: 'years', nameOf: String },
  {
    name: 'element',
    label: 'Element',
    any: 'Any element',
    counts: 'elements',
    nameOf: (value) => elementName(Number(value)),
  },
  {
    name: 'difficulty',
    label: 'Rated',
    any: 'Any difficulty',
    counts: 'difficulties',
    nameOf: (value) => DIFFICULTIES[value],
  },
  {
    name: 'cleared',
    label: 'Cleared',
    any: 'Either way',
    choices: [
      ['me', 'By me'],
      ['not-me', 'Not by me'],
      ['anyone', 'By someone'],
      ['nobody', 'By nobody'],
    ],
  },
  {
    name: 'solved',
    label: 'The solver',
    any: 'Any result',
    choices: [
      ['yes', 'Found a way'],
      ['no', 'Found none'],
      ['untried', 'Has not tried'],
    ],
  },
  { name: 'liked', label: 'Likes', any: 'Liked or not', choices: [['1', 'Liked by me']] },
  { name: 'sort', label: 'Sort by', any: 'Set order', choices: SORTS },
];

/** @type {(filter: Filter, value: string) => string} Empty if nothing is chosen. */
function describe({ label, choices, nameOf }, value) {
  const name = choices?.find(([each]) => each === value)?.[1] ?? nameOf?.(value) ?? value;
  return value && `${label}: ${name}`;
}

/** @typedef {{element: HTMLElement, show: (query: Record<string, string>) => Promise<void>}} Control */

/** @type {(filter: Filter, query: Record<string, string>) => Promise<Choice[]>} */
async function countedChoices({ name, counts, nameOf }, query) {
  const { items } = await api.get(`api/caves/${counts}`, { ...query, [name]: '' });
  /** @type {Choice[]} */
  const choices = items.flatMap((/** @type {Record<string, any>} */ item) => {
    const label = nameOf?.(String(item[name]));
    return label ? [[String(item[name]), `${label} (${formatNumber(item.caves)})`]] : [];
  });
  return name === 'element' ? choices.sort((a, b) => a[1].localeCompare(b[1])) : choices;
}

/** @type {(filter: Filter, search: Search, onChange: (change: Partial<Search>) => void) => Control} */
function listControl(filter, search, onChange) {
  const list = choiceList((value) => onChange({ [filter.name]: value }));
  let choices = filter.choices ?? [];
  let latest = 0;

  function draw() {
    const chosen = search[filter.name];
    const isMissing = chosen && !choices.some(([value]) => value === chosen);
    /** @type {Choice[]} */
    const extra = isMissing ? [[chosen, filter.nameOf?.(chosen) ?? chosen]] : [];
    list.show([['', filter.any], ...extra, ...choices], chosen);
    list.element.classList.toggle('chosen', Boolean(chosen));
  }

  /** @param {Record<string, string>} query */
  async function show(query) {
    const request = ++latest;
    draw();
    if (!filter.counts) return;
    const counted = await countedChoices(filter, query);
    if (request !== latest) return;
    choices = counted;
    draw();
  }

  return { element: field(filter.label, list.element), show };
}

/** @type {(one: string, other: string) => boolean} */
const isSameName = (one, other) => one.localeCompare(other, 'en', { sensitivity: 'base' }) === 0;

/** There may be thousands of authors, so one is typed, with suggestions.
 * @type {(search: Search, onChange: (change: Partial<Search>) => void) => Control} */
function authorControl(search, onChange) {
  const suggestions = h('datalist', { id: `authors-${Math.random().toString(36).slice(2)}` });
  /** @type {Record<string, string>} */
  let others = {};
  /** @type {{author: string, caves: number}[]} */
  let suggested = [];

  /** @param {string} name */
  async function suggest(name) {
    const query = { ...others, author: '', sort: '', order: '', name, limit: AUTHOR_SUGGESTIONS };
    const { items } = await api.get('api/caves/authors', query).catch(() => ({ items: [] }));
    if (name !== input.value.trim()) return;
    suggested = items;
    fill(
      suggestions,
      suggested.map(({ author, caves }) => h('option', { value: author }, plural(caves, 'cave'))),
    );
  }

  /** @param {string} author */
  const choose = (author) => author !== search.author && onChange({ author });
  const input = searchBox('Any author', search.author, async (name) => {
    await suggest(name);
    if (!name || suggested.some(({ author }) => author === name)) choose(name);
  });
  input.removeAttribute('aria-label');
  input.setAttribute('list', suggestions.id);
  input.addEventListener('focus', () => suggest(input.value.trim()));
  input.addEventListener('change', async () => {
    const name = input.value.trim();
    await suggest(name);
    // Part of a name stands for the author with the most caves.
    const same = suggested.find(({ author }) => isSameName(author, name));
    if (name) input.value = (same ?? suggested[0])?.author ?? name;
    choose(input.value.trim());
  });

  /** @param {Record<string, string>} query */
  async function show(query) {
    others = query;
    if (input !== document.activeElement) input.value = search.author;
    input.classList.toggle('chosen', Boolean(search.author));
  }

  return { element: h('div', {}, field('Author', input), suggestions), show };
}

/**
 * @param {Search} search Only read.
 * @param {object} options
 * @param {(change: Partial<Search>) => void} options.onChange
 * @param {() => Promise<void>} options.onRandom
 * @param {Record<string, string>} options.always Terms of every search, which get no control.
 * @param {boolean} options.open Whether the filters show from the start.
 */
export function filterBar(search, { onChange, onRandom, always, open }) {
  const filters = FILTERS.filter(({ name }) => !(name in always));
  const controls = [
    authorControl(search, onChange),
    ...filters.map((filter) => listControl(filter, search, onChange)),
  ];
  const words = searchBox('Search every cave and author', search.q, (q) => onChange({ q }));
  const count = h('span', { class: 'filter-count' });
  const summary = h('p', { class: 'filter-summary' });
  const panel = h(
    'div',
    { class: 'filter-panel', hidden: !open },
    controls.map((control) => control.element),
  );
  const toggle = button([pixelIcon(FUNNEL), 'Filters', count], () => {
    panel.hidden = !panel.hidden;
    show();
  });
  const clear = button([icon('close'), 'Clear'], () => onChange(NO_SEARCH), 'quiet', {
    'aria-label': 'Clear the search and the filters',
  });
  const random = button([pixelIcon(DICE), 'Random'], onRandom, '', {
    title: 'A random cave among these',
  });

  /** Call it after each change of the search. */
  function show() {
    const described = filters.map((filter) => describe(filter, search[filter.name]));
    const chosen = [search.author && `By ${search.author}`, ...described].filter(Boolean);
    setText(summary, panel.hidden ? chosen.join(' · ') : '');
    setText(count, chosen.length > 0 ? String(chosen.length) : '');
    clear.hidden = chosen.length === 0;
    toggle.setAttribute('aria-expanded', String(!panel.hidden));
    if (words !== document.activeElement) words.value = search.q;
    if (panel.hidden) return;
    const query = { ...searchQuery(search), ...always };
    // Without its counts a filter keeps the choices it had, and the list says what went wrong.
    for (const control of controls) control.show(query).catch(() => {});
  }

  const bar = h('div', { class: 'filter-bar' }, words, toggle, random, clear);
  return {
    element: h('div', { class: 'stack filters', role: 'search' }, bar, summary, panel),
    show,
  };
}
