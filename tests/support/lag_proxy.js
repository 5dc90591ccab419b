// A TCP proxy on loopback that makes a server seem far away.
import { once } from 'node:events';
import net from 'node:net';

/** Like TCP itself, it never lets a chunk overtake the one before. */
function forward(from, to, delay) {
  let passed = Promise.resolve();
  const later = (act) => {
    const due = new Promise((resolve) => setTimeout(resolve, delay()));
    passed = Promise.all([passed, due]).then(act);
  };
  from.setNoDelay();
  from.on('data', (chunk) => later(() => to.write(chunk)));
  from.on('error', () => {}); // `close` follows
  from.on('close', () => later(() => to.end()));
}

/**
 * For the length of the test `t`, adds `lagMs` to a round trip, give or take `jitterMs`. With `subPath`,
 * the server is under that path, as behind a reverse proxy. The result stands in for the server.
 */
export async function startLagProxy(t, server, { lagMs = 0, jitterMs = lagMs / 2, subPath = '' }) {
  const delay = () => Math.max(0, (lagMs + jitterMs * (2 * Math.random() - 1)) / 2);
  const sockets = [];
  const proxy = net.createServer((near) => {
    const far = net.connect(server.port, '127.0.0.1');
    sockets.push(near, far);
    far.on('error', () => far.bytesRead === 0 && near.destroy()); // the server is down
    near.once('data', (head) => {
      const [method, target] = head.toString('latin1').split(' ');
      if (!target.startsWith(`${subPath}/`)) return near.destroy();
      far.write(`${method} `);
      far.write(head.subarray(method.length + 1 + subPath.length));
      forward(near, far, delay);
      forward(far, near, delay);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}${subPath}/` };
}
