// A receiver of webhooks on loopback, and a server that posts to it.
import { writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { caveTree } from './cave_tree.js';
import { serveHttp } from './loopback_http.js';
import { POCKETS, servePockets } from './pockets.js';
import { adminToken, ask, until } from './tournament.js';

/**
 * The server's file lists `paths` on the receiver. `answers[path]` is called with each response
 * and the number of the request, from 1; without one the answer is 204.
 */
export async function serveWithHooks(t, paths, answers = {}) {
  const posts = [];
  const postsTo = (path) => posts.filter((post) => post.path === path);
  const port = await serveHttp(t, async (request, response) => {
    posts.push({ path: request.url, body: await json(request), at: performance.now() });
    const answer = answers[request.url] ?? (() => response.writeHead(204).end());
    answer(response, postsTo(request.url).length);
  });
  const origin = `http://127.0.0.1:${port}`;
  const file = caveTree(t, {}).at('hooks.txt');
  const list = (chosen) => writeFileSync(file, chosen.map((path) => origin + path).join('\r\n'));
  list(paths);
  const site = ['--public-url', 'https://caves.example/club/'];
  const server = await servePockets(t, ['--caves', POCKETS, '--webhook-file', file, ...site]);
  const admin = (method, rest = '') =>
    ask(server, method, `api/admin/webhooks${rest}`, { token: adminToken(server) });
  return {
    server,
    file,
    list,
    postsTo,
    status: () => admin('GET'),
    sendTest: (line) => admin('POST', `/${line}/test`),
    /** The bodies that have come to `path`, once there are `count`. */
    heard: (path, count) =>
      until(() => postsTo(path).length >= count && postsTo(path).map(({ body }) => body)),
  };
}
