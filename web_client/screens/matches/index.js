/** `#/matches?mode=&mine=&before=`: every stored game, newest first. */
import { MODES } from '../../games/modes.js';
import { button, notice, pageHeader, segmented } from '../../lib/components.js';
import { fill } from '../../lib/dom.js';
import { api } from '../../session/player.js';
import { replaceQuery } from '../../session/router.js';
import { matchList } from '../../widgets/matches/match_list.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';

export const title = 'Replays';

const PAGE_SIZE = 20;
const STORED_MODES = Object.keys(MODES).filter((mode) => mode !== 'demo');

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, query, signal }) {
  const state = {
    mode: STORED_MODES.find((mode) => mode === query.get('mode')) ?? '',
    mine: query.has('mine'),
    before: query.get('before') ?? undefined,
  };
  const empty = () =>
    notice(
      state.mode || state.mine ? 'No such games yet' : 'No games yet',
      'Every game that is played to its end appears here, with its replay.',
      button('Play one', '#/', 'primary'),
    );
  const list = matchList({ limit: PAGE_SIZE, empty, onPage: (before) => show({ before }) });
  // Storage that cannot name the player cannot list matches either, and the list says why.
  const { player } = await api.get('api/me').catch(() => ({ player: 'unknown' }));

  /** @param {Partial<typeof state>} change */
  function show(change) {
    if (signal.aborted) return;
    const { mode, mine, before } = Object.assign(state, { before: undefined }, change);
    replaceQuery(state);
    list.load({ mode, before, player: mine ? player : '' });
  }

  /** @type {[string, string][]} */
  const modes = STORED_MODES.map((mode) => [mode, MODES[mode].label]);
  /** @type {[boolean, string][]} */
  const owners = [
    [false, 'Everyone'],
    [true, 'Mine'],
  ];
  const filters = [
    segmented('Mode', [['', 'All'], ...modes], state.mode, (mode) => show({ mode })),
    segmented('Players', owners, state.mine, (mine) => show({ mine })),
  ];
  const lead = 'Watch any game again, race its ghost, or take over halfway.';
  fill(root, pageHeader(title, lead, filters), storageWarning(), list.element);
  show({ before: state.before });
}
