/** The links in the site's header. */
import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { identity, onChangeElsewhere, onRename } from '../session/player.js';

/** A link is current while its first screen, or any of the others, is shown. */
const LINKS = [
  { label: 'Play', href: '#/', screens: ['lobby', 'play', 'watch'] },
  { label: 'Caves', href: '#/caves', screens: ['caves', 'cave', 'daily'] },
  {
    label: 'Tournaments',
    href: '#/tournaments',
    screens: [
      'tournaments',
      'tournament',
      'tournament-watch',
      'tournament-log',
      'series',
      'organise',
    ],
  },
  { label: 'Editor', href: '#/editor', screens: ['editor'] },
  { label: 'Leaderboards', href: '#/leaderboards', screens: ['leaderboards'] },
  { label: 'Replays', href: '#/matches', screens: ['matches', 'replay'] },
  { label: 'How to play', href: '#/help', screens: ['help'] },
  { label: 'Settings', href: '#/settings', screens: ['settings'] },
];

export function createNav() {
  const name = h('span', { class: 'clip', dir: 'auto' }, identity.name);
  const showName = () => (name.textContent = identity.name);
  onRename(showName);
  onChangeElsewhere(showName);
  const profile = h('a', { class: 'nav-player', href: '#/profile' }, icon('miner'), name);
  const links = [
    ...LINKS.map(({ label, href, screens }) => ({ screens, element: h('a', { href }, label) })),
    { screens: ['profile'], element: profile },
  ];
  const nav = h(
    'nav',
    { id: 'site-nav', 'aria-label': 'Site', onclick: () => setOpen(false) },
    links.map((link) => link.element),
  );
  const toggle = h(
    'button',
    {
      class: 'button quiet square nav-toggle',
      'aria-label': 'Menu',
      'aria-controls': nav.id,
      onclick: () => setOpen(toggle.getAttribute('aria-expanded') === 'false'),
    },
    icon('menu'),
  );
  /** @param {boolean} open */
  const setOpen = (open) => toggle.setAttribute('aria-expanded', String(open));

  return {
    elements: [toggle, nav],
    /** @param {string} screen */
    showCurrent(screen) {
      setOpen(false);
      for (const { screens, element } of links) {
        element.setAttribute('aria-current', screens.includes(screen) ? 'page' : 'false');
      }
    },
  };
}
