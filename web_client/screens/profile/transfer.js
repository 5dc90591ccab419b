/** Carrying the secret token to another device. It travels in a fragment, which no server sees. */
import { button, dialog, field, showError, toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { Api } from '../../net/api.js';
import { Identity } from '../../session/identity.js';
import { becomePlayer, identity, settleName } from '../../session/player.js';
import { fragmentUrl, remount, route } from '../../session/router.js';
import { secretShareBox } from '../../widgets/share.js';

export async function showSecretLink() {
  const url = fragmentUrl(route(['profile'], { token: identity.token }));
  await settleName(); // the other device asks the server for it
  dialog(
    'Your secret link',
    h('p', {}, 'Open it on your other device. Whoever has it can play as you, so keep it private.'),
    await secretShareBox('Secret link', url),
  );
}

/** @param {string} text A secret link, or the token alone. */
function visitorFrom(text) {
  const kept = new Map();
  const storage = { getItem: kept.get.bind(kept), setItem: kept.set.bind(kept) };
  const visitor = new Identity({ storage: () => storage });
  if (visitor.importToken(/[?&]token=([^&\s]*)/.exec(text)?.[1] ?? text)) return visitor;
  throw new Error('That is not a secret link. Copy the whole of it from your other device.');
}

/** @param {{name: string | null, rating: number | null, races: number}} player */
const describe = ({ name, rating, races }) =>
  name === null
    ? 'a player who has never played on this server'
    : [h('b', {}, name), rating !== null && ` (rated ${rating} after ${plural(races, 'race')})`];

/** @param {string} text Nothing changes until the person has agreed. */
export async function offerToBecome(text) {
  const visitor = visitorFrom(text);
  if (visitor.token === identity.token) return toast('This device is that player already');
  const other = await new Api(visitor).get('api/me');
  async function become() {
    await becomePlayer({ token: visitor.token, name: other.name });
    toast(`You are now ${identity.name}`);
    remount();
  }
  const asking = dialog(
    'Replace your player?',
    h('p', {}, 'This device would become ', describe(other), '.'),
    h(
      'p',
      { class: 'error-text' },
      `The rating, bests and progress of ${identity.name} will be out of reach here, `,
      'unless you save that secret link first.',
    ),
    h(
      'div',
      { class: 'row' },
      button('Cancel', () => asking.close(), '', { autofocus: true }),
      button('Show my link', showSecretLink),
      button('Replace', become, 'danger'),
    ),
  );
}

export function pasteForm() {
  const input = h('input', { required: true, autocomplete: 'off', spellcheck: 'false' });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    offerToBecome(input.value).catch(showError);
  }
  return h(
    'form',
    { class: 'name-form', onsubmit },
    field('Or paste a secret link', input),
    h('button', { class: 'button' }, 'Use it'),
  );
}
