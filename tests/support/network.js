// A TCP proxy on loopback that stands for a visitor's network.
import { once } from 'node:events';
import net from 'node:net';

/**
 * For the length of the test `t`. After `change()`, as from Wi-Fi to mobile data, new connections
 * work, while the old ones carry nothing more and neither end is told.
 */
export async function startNetwork(t, server) {
  const sockets = [];
  const proxy = net.createServer((near) => {
    const far = net.connect(server.port, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => {}).setNoDelay();
    sockets.push(near, far);
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    change: () => sockets.forEach((socket) => socket.unpipe()),
  };
}
