/** The organiser's hold on one tournament: its undelayed state, and the means to change it. */
import { adminApi } from '../../session/admin.js';
import { apiPath } from '../../session/tournament/state.js';

/**
 * @typedef {object} Extras
 * @property {{id: number, name: string}[]} casters
 * @property {number[]} claimed
 * @property {number[]} present
 * @property {string | null} storage_error
 * @property {'host' | 'organiser' | 'referee'} role
 * @property {string} watch_token
 *
 * @typedef {import('../../session/tournament/state.js').Tournament & Extras} Event
 *
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {() => unknown} update Called about once a second while it is shown.
 */

export class TournamentAdmin {
  #onChange;
  #asked = 0;
  #answered = 0;
  /** @type {{isEdited: () => boolean, save: () => Promise<void>} | undefined} Once it is drawn. */
  settingsForm;

  /**
   * @param {Event} event
   * @param {() => void} onChange
   */
  constructor(event, onChange) {
    this.event = event;
    this.#onChange = onChange;
  }

  /** A referee only checks players in and rules. */
  get organises() {
    return this.event.role !== 'referee';
  }

  /** @param {string} [rest] */
  path(rest) {
    return apiPath(this.event.id, rest);
  }

  /** Afterwards `event` is no older than the call, even if another has overtaken it. */
  async refresh() {
    const turn = ++this.#asked;
    const event = await adminApi.get(this.path('admin'));
    if (turn < this.#answered) return;
    this.#answered = turn;
    this.event = event;
    this.#onChange();
  }

  /**
   * @param {string} action An organiser's or referee's route in docs/reference/api.md.
   * @param {object} [body]
   */
  async act(action, body) {
    const answer = await adminApi.post(this.path(action), body);
    await this.refresh().catch(() => {}); // the change is made, and its answer may hold tokens
    return answer;
  }
}
