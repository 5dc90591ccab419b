// Bundled with the client in a build with tests, so that importModule can reach these in a page.
import * as boardView from '../../../web_client/engine/render/board_view.js';
import * as glide from '../../../web_client/engine/render/glide.js';
import * as keyInputs from '../../../web_client/games/caves/key_inputs.js';
import * as project from '../../../web_client/screens/editor/project.js';
import * as player from '../../../web_client/session/player.js';
import * as rooms from '../../../web_client/session/rooms.js';
import * as launcher from '../../../web_client/widgets/broadcast/launcher.js';
import * as sound from '../../../web_client/widgets/broadcast/sound.js';
import * as records from '../../../web_client/wire/records.js';
import * as view from '../../../web_client/wire/view.js';

export const MODULES = {
  'engine/render/board_view.js': boardView,
  'engine/render/glide.js': glide,
  'games/caves/key_inputs.js': keyInputs,
  'screens/editor/project.js': project,
  'session/player.js': player,
  'session/rooms.js': rooms,
  'widgets/broadcast/launcher.js': launcher,
  'widgets/broadcast/sound.js': sound,
  'wire/records.js': records,
  'wire/view.js': view,
};
