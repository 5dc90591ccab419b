/** What a moderator can do to a player or a match. Each dialog calls `onDone` once it is done. */
import { button, checkbox, dialog, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { confirm, select } from '../../lib/forms.js';
import { limitLetters } from '../../lib/letters.js';
import { adminApi } from '../../session/admin.js';
import { MAX_NAME_LENGTH } from '../../session/identity.js';
import { copyBox } from '../share.js';

/** @typedef {{player: string, name: string, address?: string | null}} Subject */
/** @typedef {(subject: Subject, onDone: () => unknown) => void} Ask */

const DAY_MINUTES = 24 * 60;
const DURATIONS = {
  60: 'An hour',
  [DAY_MINUTES]: 'A day',
  [7 * DAY_MINUTES]: 'A week',
  [30 * DAY_MINUTES]: 'A month',
  [365 * DAY_MINUTES]: 'A year',
};

/** @type {(player: string, rest?: string) => string} */
export const playerPath = (player, rest) => `api/admin/players/${player}${rest ? `/${rest}` : ''}`;

/** @param {string} id */
export const voidMatch = (id) => adminApi.delete(`api/admin/matches/${id}`);
/** @param {string} id */
export const restoreMatch = (id) => adminApi.post(`api/admin/matches/${id}/restore`);

/** @type {Ask} */
export function askToMute({ player, name }, onDone) {
  const minutes = select(DURATIONS, DAY_MINUTES);
  const mute = () =>
    adminApi.post(playerPath(player, 'mute'), { minutes: Number(minutes.value) }).then(onDone);
  const text = 'They can still play, but not chat.';
  confirm(`Mute ${name}?`, 'Mute', mute, h('p', {}, text), field('For', minutes));
}

/** @type {Ask} */
export function askToRename({ player, name }, onDone) {
  const value = `Miner ${player.slice(0, 4)}`;
  const input = limitLetters(h('input', { value, required: true }), MAX_NAME_LENGTH);
  const minutes = select(DURATIONS, 30 * DAY_MINUTES);
  const rename = () =>
    adminApi
      .post(playerPath(player, 'name'), { name: input.value, minutes: Number(minutes.value) })
      .then(onDone);
  const text = 'Rooms, boards and replays show the new name. An account signs in with it.';
  confirm(
    `Rename ${name}?`,
    'Rename',
    rename,
    h('p', {}, text),
    field('New name', input),
    field('They must keep it for', minutes),
  );
}

/** @type {(subject: Subject, onDone: () => unknown, cheated?: boolean) => void} */
export function askToBan({ player, name, address }, onDone, cheated = false) {
  let removesResults = cheated;
  /** @param {object} fields */
  const ban = async (fields) => {
    await adminApi.post('api/admin/bans', { note: name, ...fields });
    asking.close();
    await onDone();
  };
  const shared = address ? ' An address may be shared by many people.' : '';
  const asking = dialog(
    `Ban ${name}?`,
    h('p', {}, `A player can come back as a new one.${shared}`),
    checkbox('Remove their results from every board', cheated, (on) => (removesResults = on)),
    button(
      'Ban this player',
      () => ban({ target: player, remove_results: removesResults }),
      'danger',
    ),
    address && button(`Ban everyone at ${address}`, () => banAddress(address), 'danger'),
  );

  /** @param {string} target */
  async function banAddress(target) {
    if (removesResults) await adminApi.delete(playerPath(player, 'results'));
    await ban({ target });
  }
}

/** @type {Ask} */
export function askToRemoveResults({ player, name }, onDone) {
  const remove = () => adminApi.delete(playerPath(player, 'results')).then(onDone);
  const text =
    'Every match that they played is voided, and boards and ratings are worked out again. You can restore them.';
  confirm(`Remove all results of ${name}?`, 'Remove results', remove, h('p', {}, text));
}

/** @type {Ask} */
export function askForRecoveryCode({ player, name }, onDone) {
  async function issue() {
    const { recovery_code } = await adminApi.post(playerPath(player, 'recovery-code'));
    await onDone();
    dialog(
      `Recovery code for ${name}`,
      h('p', {}, 'It is shown only now, and works once.'),
      copyBox('Recovery code', recovery_code),
    );
  }
  const text = `Whoever has the code can take over the account, so make sure that it is ${name} who asks. Their old code stops working.`;
  confirm('Issue a recovery code?', 'Issue a code', issue, h('p', {}, text));
}
