/** The screen that stands in for one which may not be shown in a frame. */
import { button, notice } from '../../lib/components.js';
import { fill } from '../../lib/dom.js';
import { fragmentUrl } from '../../session/router.js';

/** @type {import('../../session/router.js').Screen['mount']} */
export const mount = ({ root }) =>
  fill(
    root,
    notice(
      'This page needs a tab of its own',
      'It cannot be shown inside another site.',
      button('Open it', fragmentUrl(location.hash || '#/'), 'primary', { target: '_blank' }),
    ),
  );
