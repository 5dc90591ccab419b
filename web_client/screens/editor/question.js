/** Asking before something is lost. */
import { button, dialog } from '../../lib/components.js';
import { h } from '../../lib/dom.js';

/** @type {(label: string, consequence: string, act: () => unknown) => void} */
export function askFirst(label, consequence, act) {
  const agree = async () => {
    await act();
    asking.close();
  };
  const asking = dialog(
    `${label}?`,
    h('p', {}, consequence),
    h(
      'div',
      { class: 'row' },
      button(label, agree, 'danger'),
      button('Keep it', () => asking.close()),
    ),
  );
}

/** @type {(label: string, consequence: string, act: () => unknown) => HTMLElement} */
export const riskyButton = (label, consequence, act) =>
  button(label, () => askFirst(label, consequence, act), 'quiet small');
