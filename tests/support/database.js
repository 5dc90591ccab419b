// A test server's database, from outside.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

export const databaseOf = (server) => path.join(server.dataDir, 'cavecast.db');

/** Runs statements, and gives what they print. */
export const sql = (server, statements) =>
  execFileSync('sqlite3', ['-cmd', '.timeout 10000', databaseOf(server), statements], {
    encoding: 'utf8',
  }).trim();
