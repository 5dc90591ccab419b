// The folders of tests/fixtures that are named after a release.
import { readdirSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { fakeCalendar } from '../support/calendar.js';
import { ROOT, startServer } from '../support/server.js';

const FIXTURES = path.join(ROOT, 'tests/fixtures');

export const VERSIONS = readdirSync(FIXTURES).filter((name) => /^\d+\.\d+$/.test(name));

export const fixtureOf = (version, name) => path.join(FIXTURES, version, name);

export const caveFlags = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.bd'))
    .flatMap((name) => ['--caves', path.join(folder, name)]);

/** A server on a copy of the release's database. Its date is `now`, as runs and events expire. */
export async function serveFixture(t, version, now) {
  const server = await startServer({
    args: caveFlags(fixtureOf(version, '')),
    env: now && fakeCalendar(t, now).env,
  });
  t.after(() => server.stop());
  await server.terminate();
  await copyFile(fixtureOf(version, 'cavecast.db'), path.join(server.dataDir, 'cavecast.db'));
  await server.restart();
  return server;
}
