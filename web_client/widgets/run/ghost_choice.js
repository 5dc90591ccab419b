/** Which ghosts a run has, and the dialog that chooses them. */
import { button, checkbox, dialog, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { api } from '../../session/player.js';
import { changeSettings, settings } from '../../session/settings.js';

/** @import { Room } from '../../session/documents.js' */
/** @import { WantedGhost } from './ghosts.js' */
/** @import { Place, Targets } from './targets.js' */

/** @typedef {{match: string, name: string, won: boolean, time_ms: number, date: string}} Imported */

/** Each wears a seat's colour that a solo player, in seat 0, does not. */
const KINDS = /** @type {const} */ ([
  { kind: 'best', label: 'Your best', seat: 7, lacking: 'clear the cave to get it' },
  { kind: 'above', label: 'The player just above you', seat: 1, lacking: 'nobody yet' },
  { kind: 'record', label: 'The record', seat: 4, lacking: 'nobody has set one' },
]);
export const OWN_BEST = 'Best';
const CHALLENGED_SEAT = 6;
const IMPORTED_SEATS = [5, 3, 2];

/** @type {(room: Room, targets: Targets | undefined, imported: string[]) => WantedGhost[]} */
export function wantedGhosts(room, targets, imported) {
  const challenged = room.run?.ghost;
  return [
    ...(challenged
      ? [
          {
            match: challenged,
            seat: CHALLENGED_SEAT,
            name: challenged === targets?.best?.match ? OWN_BEST : undefined,
          },
        ]
      : []),
    ...KINDS.flatMap(({ kind, seat }) => {
      const row = settings.ghosts.includes(kind) && targets?.[kind];
      if (!row) return [];
      return [
        {
          match: row.match,
          seat,
          name: row.player === room.seats[0]?.player ? OWN_BEST : row.name,
        },
      ];
    }),
    ...imported.map((match, i) => ({ match, seat: IMPORTED_SEATS[i] })),
  ];
}

/** @type {(list: string[], item: string, on: boolean) => string[]} */
const toggled = (list, item, on) => [
  ...list.filter((other) => other !== item),
  ...(on ? [item] : []),
];

/** @type {(box: HTMLElement, note: string) => HTMLElement} */
const choiceRow = (box, note) =>
  h('li', {}, box, h('span', { class: 'muted clip', dir: 'auto' }, note));

/** @param {Targets | undefined} targets */
const kindRows = (targets) =>
  KINDS.map(({ kind, label, lacking }) => {
    const row = targets?.[kind];
    const box = checkbox(label, settings.ghosts.includes(kind), (on) =>
      changeSettings({ ghosts: toggled(settings.ghosts, kind, on) }),
    );
    return choiceRow(box, row ? `${formatDuration(row.time_ms)} · ${row.name}` : lacking);
  });

/** @type {(replays: Imported[], chosen: string[], onChange: (matches: string[]) => void) => HTMLElement[]} */
function importedRows(replays, chosen, onChange) {
  return replays.map(({ match, name, time_ms, date }) => {
    const box = checkbox(name, chosen.includes(match), (on) => {
      if (on && chosen.length === IMPORTED_SEATS.length) {
        box.querySelector('input')?.click();
        return toast(`You can race ${IMPORTED_SEATS.length} imported runs at once.`);
      }
      onChange((chosen = toggled(chosen, match, on)));
    });
    return choiceRow(box, [formatDuration(time_ms), date].filter(Boolean).join(' · '));
  });
}

/**
 * @param {Place} place
 * @param {Targets | undefined} targets
 * @param {string[]} imported The imported matches that are being raced.
 * @param {(matches: string[]) => void} onImported
 */
export async function chooseGhosts({ key, level }, targets, imported, onImported) {
  const historic = h('div', { class: 'stack tight' });
  const box = dialog(
    'Ghosts',
    h('p', { class: 'muted' }, 'They run beside you, and each diamond shows who is ahead.'),
    h('ul', { class: 'ghost-choices' }, kindRows(targets)),
    historic,
    button('Done', () => box.close(), 'primary'),
  );
  /** @type {{items: Imported[]}} */
  const { items } = await api.get(`api/caves/${key}/replays`, { level });
  const wins = items.filter(({ won }) => won);
  if (wins.length === 0) return;
  fill(
    historic,
    h('h3', { class: 'label' }, 'Imported runs'),
    h('ul', { class: 'ghost-choices' }, importedRows(wins, imported, onImported)),
  );
}
