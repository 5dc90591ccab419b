/** From a template, or a tournament to copy, to a new tournament or series. */
import { panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { navigate, route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { DEFAULTS, settingsForm } from './settings_form.js';
import { TEMPLATES, templateCards } from './templates.js';

/** @import { Settings, Summary } from '../../session/tournament/state.js' */

/**
 * @param {Summary | null} original
 * @param {AbortSignal} signal
 */
export function newEventPanel(original, signal) {
  const body = h('div', { class: 'stack' });

  /** @type {(settings: Settings, rules: object | null) => Promise<void>} */
  async function onSubmit(settings, rules) {
    if (rules) {
      const { id, next } = await adminApi.post('api/series', { ...rules, settings });
      return navigate(next ? route(['organise', next]) : route(['organise', 'series', id]));
    }
    const path = original ? apiPath(original.id, 'copy') : 'api/tournaments';
    navigate(route(['organise', (await adminApi.post(path, settings)).id]));
  }

  /** @type {(start: Settings, template?: import('./templates.js').Template, rules?: import('../../session/tournament/series.js').Rules | null) => void} */
  function show(start, template, rules) {
    const form = settingsForm(start, {
      label: 'Create tournament',
      signal,
      onSubmit,
      repeats: true,
      rules,
    });
    /** @param {import('./templates.js').Template} chosen */
    function choose(chosen) {
      const { name, starts_at, description } = form.read();
      show(
        { ...DEFAULTS, ...chosen.settings, name, starts_at, description },
        chosen,
        form.readRules(),
      );
    }
    fill(body, template && templateCards(template, choose), form.element);
  }

  if (original) show({ ...original.settings, starts_at: null });
  else show(DEFAULTS, TEMPLATES[0]);
  return panel(original ? `A copy of ${original.name}` : 'New tournament', body);
}
