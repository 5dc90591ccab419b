/** A drop-down list whose choices may arrive later. */
import { fill, h } from '../../lib/dom.js';

/** @param {(value: string) => void} onChange */
export function choiceList(onChange) {
  const element = h('select', { onchange: () => onChange(element.value) });
  let shown = '';

  /** A value that is not among the choices, as from an old link, becomes one.
   * @type {(choices: [string, string][], chosen: string) => void} */
  function show(choices, chosen) {
    const all = choices.some(([value]) => value === chosen)
      ? choices
      : [...choices, [chosen, chosen]];
    // Refilling would close a list that is open.
    const next = JSON.stringify(all);
    if (next !== shown) {
      fill(
        element,
        all.map(([value, label]) => h('option', { value }, label)),
      );
    }
    shown = next;
    element.value = chosen;
  }

  return { element, show };
}
