/** Taking one's data away, and deleting it. */
import { button, dialog, panel, toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { api, becomeGuest, identity, syncAccount } from '../../session/player.js';
import { remount } from '../../session/router.js';
import { download } from '../../widgets/share.js';
import { accountForm, ownName, passwordField } from './forms.js';

async function downloadData() {
  await syncAccount();
  download('cavecast-player.json', new Blob([await api.bytes('api/me/data')]));
}

const downloadButton = () => button([icon('download'), 'Download my data'], downloadData, 'small');

function askToDelete() {
  const fields = identity.claimed ? [ownName(), passwordField('Password', 'current-password')] : [];
  const opened = dialog(
    `Delete ${identity.name}?`,
    h(
      'p',
      {},
      'Your name, records, ratings, solo replays and published caves are deleted for good. ',
      'Games and tournaments that others played in stay, with “Deleted player” in your place. ',
      'The drafts in this browser stay here.',
    ),
    h('div', { class: 'row' }, downloadButton()),
    accountForm({ action: 'Delete for good', tone: 'danger' }, fields, async (values) => {
      await syncAccount();
      await api.post('api/me/delete', values);
      await becomeGuest();
      opened.close();
      remount();
      toast('Deleted. Thank you for digging with us.');
    }),
  );
}

export const dataPanel = () =>
  panel(
    'Your data',
    h(
      'div',
      { class: 'row' },
      downloadButton(),
      button(identity.claimed ? 'Delete account' : 'Delete my data', askToDelete, 'small danger'),
    ),
  );
