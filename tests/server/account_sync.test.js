// Settings and drafts that follow an account: the browser's merging, against the binary.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { SETTINGS_KEY, StorageSync } from '../../web_client/session/storage_sync.js';
import { claim } from '../support/accounts.js';
import { newToken } from '../support/client.js';
import { startServer } from '../support/server.js';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const keyOf = (id) => `cavecast.v1.draft.${id}`;

function device({ api, player }) {
  const items = new Map();
  const storage = {
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => (storage.full ? assert.fail('full') : items.set(key, text)),
    removeItem: (key) => items.delete(key),
  };
  return Object.assign(new StorageSync({ storage, api, player, onChange() {} }), {
    storage,
    edit: (id, grid) => items.set(keyOf(id), JSON.stringify({ id, draft: { grid, keys: {} } })),
    grids: () =>
      [...items]
        .filter(([key]) => key.startsWith(keyOf('')))
        .map(([, text]) => JSON.parse(text).draft.grid)
        .sort(),
  });
}

async function settle(...devices) {
  for (const each of [...devices, ...devices]) await each.run();
}

test('no edit is lost between two devices, and a deletion reaches both', async () => {
  const account = await claim(server, 'Ada');
  const [laptop, phone] = [device(account), device(account)];
  const expectBoth = async (grids) => {
    await settle(laptop, phone);
    assert.deepEqual([laptop.grids(), phone.grids()], [grids, grids]);
  };
  laptop.edit(1, 'a');
  phone.edit(2, 'b 💎');
  await expectBoth(['a', 'b 💎']);

  laptop.edit(1, 'laptop');
  phone.edit(1, 'phone');
  laptop.storage.removeItem(keyOf(2));
  phone.edit(2, 'edited');
  await expectBoth(['edited', 'laptop', 'phone']);

  laptop.edit(2, 'again');
  phone.storage.removeItem(keyOf(2));
  phone.storage.removeItem(keyOf(1));
  await expectBoth(['again', 'laptop']);

  laptop.edit(3, 'large');
  await laptop.run();
  phone.storage.full = true;
  await assert.rejects(phone.run());
  phone.storage.full = false;
  await expectBoth(['again', 'laptop', 'large']);

  phone.edit(3, 'unsent');
  phone.leave(true);
  assert.deepEqual(phone.grids(), ['unsent']);
  await expectBoth(['again', 'laptop', 'large', 'unsent']);
});

test("a new device takes the account's settings, and later changes are merged", async () => {
  const account = await claim(server, 'Bea');
  const [laptop, phone] = [device(account), device(account)];
  const set = ({ storage }, values) => storage.setItem(SETTINGS_KEY, JSON.stringify(values));
  const both = () => [laptop, phone].map(({ storage }) => storage.getItem(SETTINGS_KEY));
  set(laptop, { music: 0, level: 2 });
  set(phone, { music: 1, level: 1 });
  await settle(laptop, phone);
  assert.deepEqual(both(), Array(2).fill('{"music":0,"level":2}'));
  set(laptop, { music: 0.5, level: 2 });
  set(phone, { music: 0, level: 3 });
  await settle(laptop, phone);
  assert.deepEqual(both(), Array(2).fill('{"music":0.5,"level":3}'));
});

test('what is kept is private, text, of a limited size, and never overwritten unseen', async () => {
  const [{ api }, other] = [await claim(server, 'Cleo'), await claim(server, 'Dora')];
  const put = (key, text, base) => api.upload(`api/me/synced/${key}`, new Blob([text]), { base });
  const { revision } = await put('a', 'one');
  await assert.rejects(put('a', 'two'), { status: 409 });
  await assert.rejects(api.delete('api/me/synced/a'), { status: 409 });
  await assert.rejects(put('a', new Uint8Array([0xff]), revision), { status: 400 });
  await assert.rejects(other.api.get('api/me/synced/a'), { status: 404 });
  const half = 'x'.repeat(8 << 20);
  await put('b', half);
  await assert.rejects(put('c', half), { status: 429, message: /16 MiB/ });
  assert.deepEqual(await api.get('api/me/synced/a'), { revision, text: 'one' });
});

test('the cookie gives back the token, to its own origin, and is no credential', async () => {
  const token = newToken();
  const url = (origin) => `${server.url}api/cookie/token?origin=${origin}`;
  const headers = { Authorization: `Bearer ${token}` };
  const cookieFor = async (origin) =>
    (await fetch(url(origin), { method: 'POST', headers })).headers.get('set-cookie');
  assert.match(await cookieFor('https://a.test'), /; HttpOnly; SameSite=Strict; Secure$/);
  const cookie = await cookieFor('http://a.test');
  assert.doesNotMatch(cookie, /Secure|Path/);

  const sent = { headers: { Cookie: `other=1; ${cookie.split(';')[0]}; last=2` } };
  assert.deepEqual(await (await fetch(url('http://a.test'), sent)).json(), { token });
  assert.deepEqual(await (await fetch(url('http://a.test:81'), sent)).json(), { token: null });
  assert.equal((await fetch(`${server.url}api/me`, sent)).status, 401);
});
