// What opening the lobby asks of a server, as seen on the wire: the browser's own requests for icons
// and the manifest count, and what comes from its cache does not.
import { once } from 'node:events';
import net from 'node:net';

/** Stands in for `server`, adding `lagMs` to each round trip and as much to opening a connection. */
export async function startCountingProxy(server, lagMs = 0) {
  const [sockets, requests] = [[], []];
  const proxy = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port: server.port, host: '127.0.0.1', noDelay: true });
    const openAt = performance.now() + lagMs;
    sockets.push(near, far);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let passed = Promise.resolve();
      const later = (act) => {
        const waitMs = Math.max(0, openAt - performance.now()) + lagMs / 2;
        const due = new Promise((resolve) => setTimeout(resolve, waitMs));
        passed = Promise.all([passed, due]).then(act);
      };
      from.on('data', (chunk) => later(() => to.write(chunk)));
      from.on('error', () => {}); // `close` follows
      from.on('close', () => later(() => to.end()));
    }
    near.on('data', (chunk) => {
      const line = /^([A-Z]+ \S+) HTTP\/1\.1\r\n/.exec(chunk.toString('latin1'));
      if (line) requests.push(line[1]);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${proxy.address().port}/`, requests, close };
}

/** Runs in the page. Notes when Play appears, and when the TV has a game. */
export function markLobbyTimes() {
  window.lobbyTimes = {};
  new MutationObserver(() => {
    if (document.querySelector('.lobby-play')) window.lobbyTimes.playMs ??= performance.now();
    if (document.querySelector('.tv .stat')) window.lobbyTimes.tvMs ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

/** Opens the lobby in a page that has markLobbyTimes, and waits until it has all that it asks for. */
export async function visitLobby(page, proxy) {
  await page.goto('about:blank');
  proxy.requests.length = 0;
  await page.goto(proxy.url, { waitUntil: 'networkidle' });
  await page.locator('.tv .stat').first().waitFor();
  const times = await page.evaluate(() => ({
    ...window.lobbyTimes,
    answersMs: performance
      .getEntriesByType('resource')
      .find(({ name }) => name.includes('api/me/sets'))?.responseEnd,
  }));
  return { ...times, requests: [...proxy.requests] };
}
