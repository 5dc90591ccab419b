// Sets the date that a server sees, with libfaketime. Its monotonic clock stays real.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const findLibrary = () =>
  ['', ...readdirSync('/usr/lib')]
    .map((folder) => path.join('/usr/lib', folder, 'faketime/libfaketimeMT.so.1'))
    .find(existsSync) ?? assert.fail('libfaketime is not installed');

/** For the length of the test `t`. Give `env` to startServer; `set` takes a time in UTC. */
export function fakeCalendar(t, start) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-date-'));
  const file = path.join(folder, 'now');
  t.after(() => rmSync(folder, { recursive: true }));
  function set(time) {
    writeFileSync(`${file}.new`, time);
    renameSync(`${file}.new`, file);
  }
  set(start);
  const env = {
    LD_PRELOAD: findLibrary(),
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    TZ: 'UTC',
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''} verify_asan_link_order=0`,
  };
  return { env, set };
}
