// Spectators and players for tests: the browser's own connection and view, on the `ws` package.
// Close each one when done, or it goes on reconnecting.
import { randomBytes } from 'node:crypto';
import WebSocket from 'ws';
import { KeyInputs } from '../../web_client/games/caves/key_inputs.js';
import { AheadConnection } from '../../web_client/net/ahead/connection.js';
import { Api } from '../../web_client/net/api.js';
import { Connection } from '../../web_client/net/connection.js';
import { PlayConnection } from '../../web_client/net/play.js';

const PATIENCE_MS = 30000;
const VIEW_EVENTS = ['reset', 'boards', 'keyframe', 'delta', 'document', 'note', 'desync'];

export const newToken = () => randomBytes(20).toString('hex');

export const apiOf = (server, token) => new Api({ token }, server.url);

/** Resolves once the first snapshot is in or the server has refused: see `state`. */
export const watch = (server, roomId) => attend(new Connection(roomId, optionsFor(server)));

/** A player that asks for no forecasts, and leaves it to the server to turn keys into inputs. */
class KeyConnection extends PlayConnection {
  #seq = 0;

  greet() {
    this.#seq = 0;
    super.greet();
  }

  sendInSequence(message) {
    this.send({ ...message, seq: ++this.#seq });
  }

  key(key, state) {
    this.sendInSequence({ type: 'key', key, state });
  }

  releaseAll() {
    this.sendInSequence({ type: 'release' });
  }
}

/** Like `watch`, with a seat. */
export function play(server, roomId, { token = newToken(), name = 'Tester', bot, miner } = {}) {
  return attend(new KeyConnection(roomId, { token, name, bot, miner }, optionsFor(server)));
}

/** Like `play`, as a browser does it. `inputs` takes the cave keys. */
export function playAhead(server, roomId, { token = newToken(), name = 'Tester' } = {}) {
  const options = optionsFor(server);
  options.page.hidden = false;
  const client = new AheadConnection(roomId, { token, name }, options);
  client.inputs = new KeyInputs(() => performance.now());
  return attend(client);
}

// A hidden page applies records as they arrive, which is what a test wants.
const optionsFor = (server) => ({
  page: Object.assign(new EventTarget(), { baseURI: server.url, hidden: true }),
  openSocket: (url) => new WebSocket(url, server.socketOptions),
});

/** Adds `room`, `waitFor`, and lists of the `messages`, `notes` and `desyncs` seen. */
async function attend(client) {
  Object.assign(client, { messages: [], notes: [], desyncs: [] });
  client.on('message', (message) => client.messages.push(message));
  client.view.on('note', (note) => client.notes.push(note));
  client.view.on('desync', (reason) => client.desyncs.push(reason));
  Object.defineProperty(client, 'room', { get: () => client.view.documents.get('room') });
  client.waitFor = (condition, timeoutMs) => waitFor(client, condition, timeoutMs);
  try {
    await client.waitFor(() => client.state === 'live' || client.state === 'gone');
  } catch (error) {
    client.close();
    throw error;
  }
  return client;
}

/** Resolves with the first truthy `condition(client)`, which is tried after every record. */
function waitFor(client, condition, timeoutMs = PATIENCE_MS) {
  return new Promise((resolve, reject) => {
    const settle = (how, result) => {
      clearTimeout(timer);
      for (const stop of subscriptions) stop();
      how(result);
    };
    const fail = (why) => {
      const { state, closeReason, room } = client;
      const details = JSON.stringify({ state, closeReason, room });
      settle(reject, new Error(`${why} while waiting for ${condition}\n${details}`));
    };
    const check = () => {
      try {
        const result = condition(client);
        if (result) settle(resolve, result);
        else if (client.state === 'gone') fail('the connection ended');
      } catch (error) {
        settle(reject, error);
      }
    };
    const timer = setTimeout(() => fail('timed out'), timeoutMs);
    const subscriptions = [
      ...['state', 'message'].map((name) => client.on(name, check)),
      ...VIEW_EVENTS.map((name) => client.view.on(name, check)),
    ];
    check();
  });
}
