// A free loopback port that stays free while the program that listens on it is restarted.
import { once } from 'node:events';
import net from 'node:net';

/**
 * Linux gives nobody who asks for port 0 a port that a connection still uses, yet lets a listener
 * ask for it by number. So one idle connection holds the port until this process ends.
 */
export async function reservePort() {
  const listener = net.createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  net.connect(port, '127.0.0.1').unref();
  const [holder] = await once(listener, 'connection');
  holder.unref();
  listener.close();
  return port;
}
