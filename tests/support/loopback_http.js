// An HTTP server on loopback that stands for another site.
import { once } from 'node:events';
import { createServer } from 'node:http';

/** For the length of the test `t`. Returns its port. */
export async function serveHttp(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return server.address().port;
}
