// A crowd that chats ten times as fast as the server allows, and reacts as fast as its share of
// the reactions lets it. Each request is from another viewer, at an address of their own.
import { Agent, request } from 'node:http';
import { newToken } from '../../support/client.js';

const STEP_MS = 20;
const REACTIONS_A_STEP = 10;
const LINE = { name: 'Flinty Marmot', text: 'Did you see that boulder? It missed by one cell!' };

/** Returns a function that stops it, and fails if the chat did not run at its limit. */
export function talk(server, room) {
  const agent = new Agent({ keepAlive: true, maxSockets: 16 });
  const statuses = { lines: new Set(), reactions: new Set() };
  let viewer = 0;
  function post(kind, body) {
    const address = `2001:db9:${(viewer++ % 10000).toString(16)}::1`;
    const headers = { authorization: `Bearer ${newToken()}`, 'x-forwarded-for': address };
    request(`${server.url}api/chats/${room}/${kind}`, { method: 'POST', agent, headers })
      .on('response', (response) => statuses[kind].add(response.resume().statusCode))
      .on('error', () => {})
      .end(JSON.stringify(body));
  }
  const timer = setInterval(() => {
    post('lines', LINE);
    for (let i = 0; i < REACTIONS_A_STEP; i++) post('reactions', i % 2 ? { gem: 3 } : { skull: 2 });
  }, STEP_MS);
  return () => {
    clearInterval(timer);
    agent.destroy();
    const { lines, reactions } = statuses;
    if (!lines.has(200) || !lines.has(429) || !reactions.has(200))
      throw new Error(`the chat answered ${[...lines]} and the reactions ${[...reactions]}`);
  };
}
