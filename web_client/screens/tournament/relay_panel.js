/** Stands in for the player's own part of the page on a relay, which knows no players. */
import { button } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';

/** @param {string} originalPage The URL of this page on the origin. */
export function createRelayPanel(originalPage) {
  const element = h('div', { class: 'event-slot' });
  const invitation = () =>
    h(
      'section',
      { class: 'panel stack event-own' },
      h('h2', {}, 'Playing in this one?'),
      h('p', {}, 'This page is for watching. Players sign up and are called on the game server.'),
      h('div', { class: 'row' }, button('Go to the game server', originalPage, 'primary')),
    );
  const draw = renderer(element, (finished) => !finished && invitation());
  return {
    element,
    entrant: () => undefined,
    hasStarted: () => false,
    /** @param {import('../../session/tournament/state.js').Tournament} tournament */
    show: ({ state }) => draw(state === 'finished'),
  };
}
