/** What can be done about a line or a viewer, by anyone and by those who keep order. */
import { button, checkbox, dialog, segmented, showError, toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { adminApi, canModerate, hasRole } from '../../session/admin.js';
import { changeSettings, settings } from '../../session/settings.js';
import { apiPath } from '../../session/tournament/state.js';

/** @import { Line, SpectatorChat } from '../../session/spectator_chat.js' */

const MAX_HIDDEN = 200;
/** @type {[number, string][]} */
const PACES = [
  [0, 'Off'],
  [5, '5 s'],
  [15, '15 s'],
  [60, '1 min'],
  [300, '5 min'],
];

/** @type {WeakMap<SpectatorChat, Map<string, string>>} Names by id, of those muted from this page. */
const mutedHere = new WeakMap();

/** @param {SpectatorChat} chat */
const organises = ({ id, tournament }) => id.startsWith('t-') && hasRole('organiser', tournament);

/** @param {SpectatorChat} chat */
const keepsOrder = (chat) => canModerate() || organises(chat);

/** @type {(chat: SpectatorChat, change: object) => Promise<unknown>} */
const moderate = (chat, change) =>
  adminApi.post(
    organises(chat) ? apiPath(chat.tournament ?? '', 'chat') : `api/admin/chats/${chat.id}`,
    change,
  );

/** @type {(chat: SpectatorChat, line: Line) => void} */
export function lineDialog(chat, { id, player, name, text }) {
  /** @type {(label: string, act: () => unknown, classes?: string) => HTMLElement} */
  const choice = (label, act, classes) =>
    button(label, async () => (await act(), opened.close()), classes);
  const hide = () =>
    changeSettings({ silenced: [...settings.silenced, player].slice(-MAX_HIDDEN) });
  const report = async () =>
    (await import('../moderation/report_dialog.js')).reportDialog([
      { label: 'This line, or its name', about: { kind: 'chat', line: id } },
    ]);
  async function mute() {
    await moderate(chat, { mute: player });
    mutedHere.set(chat, (mutedHere.get(chat) ?? new Map()).set(player, name));
  }
  const isOwn = player === chat.you;
  const opened = dialog(
    name,
    h('p', { class: 'crowd-line', dir: 'auto' }, text),
    !isOwn && [choice('Hide their lines from me', hide), choice('Report', report)],
    keepsOrder(chat) && [
      choice('Remove this line', () => moderate(chat, { remove: id }), 'danger'),
      !isOwn && choice('Mute them here for a day', mute, 'danger'),
    ],
  );
}

/** @param {SpectatorChat} chat */
function orderControls(chat) {
  /** @param {object} change */
  const set = (change) => moderate(chat, change).catch(showError);
  const unmuteButtons = [...(mutedHere.get(chat) ?? [])].map(([player, name]) => {
    const element = button(`Unmute ${name}`, async () => {
      await moderate(chat, { unmute: player });
      mutedHere.get(chat)?.delete(player);
      element.remove();
    });
    return element;
  });
  return [
    segmented('Slow mode', PACES, chat.slowS, (slow_s) => set({ slow_s })),
    checkbox('Close the chat', chat.closed, (closed) => set({ closed })),
    unmuteButtons,
  ];
}

/** @param {SpectatorChat} chat */
export function settingsDialog(chat) {
  function showAll() {
    changeSettings({ silenced: [] });
    toast('Nobody is hidden now.');
  }
  dialog(
    'Spectators’ chat',
    h('p', { class: 'muted' }, 'The players don’t see it. Choose a name to hide or report a line.'),
    settings.silenced.length > 0 && button('Show everyone that I have hidden', showAll),
    keepsOrder(chat) && orderControls(chat),
  );
}
