/** Telling the moderators about a name, a chat line, a cave or a run. */
import { iconButton } from '../lib/components.js';

/**
 * @typedef {object} Reportable
 * @property {string} label Such as "The name Ada".
 * @property {{kind: 'name' | 'chat' | 'cave' | 'run'} & Record<string, unknown>} about As
 *   `POST /api/reports` takes it.
 */

/** @type {(label: string, ...choices: Reportable[]) => HTMLElement} */
export const reportButton = (label, ...choices) =>
  iconButton('warning', label, async () =>
    (await import('./moderation/report_dialog.js')).reportDialog(choices),
  );

/** @type {(who: {player: string, name: string}, where?: object) => Reportable} */
export const reportableName = ({ player, name }, where) => ({
  label: `The name “${name}”`,
  about: { kind: 'name', player, ...where },
});
