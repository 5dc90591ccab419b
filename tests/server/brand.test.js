// An event's own look on air.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { apiOf, newToken, watch } from '../support/client.js';
import { pngChunk, pngUrl } from '../support/png_url.js';
import { BINARY, startServer } from '../support/server.js';
import { adminToken, createTournament, request, until } from '../support/tournament.js';

const LOOK = { accent: '#12ab9f', backdrop: null, casters: ['Cy'], ticker: ['<b>Welcome</b>'] };
const logo = pngUrl();

let server, host;
before(async () => {
  server = await startServer();
  host = apiOf(server, adminToken(server));
});
after(() => server.stop());

const change = ({ id }, body, token = adminToken(server)) =>
  request(server, 'PATCH', `api/tournaments/${id}/brand`, { token, body });
const brandOf = ({ id }) => host.get(`api/tournaments/${id}/brand`);

async function documentsOf(t, { id }) {
  const feed = await watch(server, `t-${id}`);
  t.after(() => feed.close());
  return (topic) => feed.view.documents.get(topic);
}

test('a look reaches the feed, a copy and the archive, and outlasts a kill', async (t) => {
  const event = await createTournament(server);
  const shown = await documentsOf(t, event);
  await change(event, { accent: '#12AB9F', casters: [' Cy ', ''], logo });
  await change(event, { ticker: LOOK.ticker });
  await until(() => shown('brand')?.ticker.length);
  assert.deepEqual([shown('brand'), shown('logo')], [LOOK, { url: logo }]);

  await server.kill();
  await server.restart();
  assert.deepEqual(await brandOf(event), { ...LOOK, logo });
  assert.deepEqual(await brandOf(await event.post('/copy')), { ...LOOK, logo });
  assert.equal((await event.get('/log')).items[1].logo, true);
  const archive = await event.get('/archive');
  assert.deepEqual([archive.version, archive.log[1].logo], [2, logo]);
  await event.post('/call-off');
  const file = path.join(server.dataDir, 'archive.json');
  writeFileSync(file, JSON.stringify(await event.get('/archive')));
  assert.match(String(spawnSync(BINARY, ['verify', file]).stdout), /0 verified, 0 failed/);

  await change(event, { logo: null, accent: null });
  await until(() => shown('brand')?.accent === null && !shown('logo'));
});

test('a change during play waits out the delay', async (t) => {
  const event = await createTournament(server, { delay_s: 300, no_show_s: 3600 });
  await event.post('/entrants', { names: 'A\nB' });
  await change(event, { ticker: ['Before'] });
  await event.post('/start');
  assert.deepEqual((await change(event, { ticker: ['A won'] })).json.ticker, ['A won']);
  const shown = await documentsOf(t, event);
  assert.deepEqual((await until(() => shown('brand'))).ticker, ['Before']);
});

test('only a small, still PNG is a logo, and a refusal changes nothing', async () => {
  const event = await createTournament(server);
  const svg = btoa('<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>');
  const refused = [
    [{ logo: `data:image/svg+xml;base64,${svg}` }, /must be a PNG/],
    [{ logo: `data:image/png;base64,${svg}` }, /not a whole PNG/],
    [{ logo: 'data:image/png;base64,' }, /not a whole PNG/],
    [{ logo: logo.slice(0, -8) }, /not a whole PNG/],
    [{ logo: `${logo}")` }, /base64/],
    [{ logo: pngUrl({ after: Buffer.from('<html>') }) }, /not a whole PNG/],
    [{ logo: pngUrl({ extra: pngChunk('acTL', Buffer.alloc(8)) }) }, /animated/],
    [{ logo: pngUrl({ width: 1025 }) }, /1024 pixels/],
    [{ logo: pngUrl({ extra: pngChunk('tEXt', Buffer.alloc(72 << 10)) }) }, /72 KiB/],
    [{ accent: 'red' }, /"accent" must be a colour/],
    [{ backdrop: '#12345g' }, /"backdrop" must be a colour/],
    [{ casters: 'Cy' }, /list of texts/],
    [{ casters: [...'ABCDE'] }, /at most 4/],
    [{ ticker: ['x'.repeat(121)] }, /120/],
  ];
  for (const [body, message] of refused) {
    const { status, json } = await change(event, { ticker: ['Lost'], ...body });
    assert.equal(status, 400);
    assert.match(json.error, message);
  }
  assert.equal((await change(event, LOOK, newToken())).status, 401);
  const blank = { accent: null, backdrop: null, casters: [], ticker: [], logo: null };
  assert.deepEqual(await brandOf(event), blank);

  for (let width = 1; width <= 41; width++) {
    assert.equal((await change(event, { logo: pngUrl({ width }) })).status, width > 40 ? 409 : 200);
  }
});

test('the next event of a series has the look of the one before', async () => {
  const settings = { name: 'Weekly', starts_at: Date.now() + 3600_000 };
  const series = await host.post('api/series', { repeat: 'weekly', settings });
  const nextAfter = async (id) => ({
    id: await until(() => host.get(`api/series/${series.id}`).then((s) => s.next !== id && s.next)),
  });
  const first = await nextAfter();
  await change(first, { logo });
  await change(first, LOOK);
  await host.post(`api/tournaments/${first.id}/call-off`);
  assert.deepEqual(await brandOf(await nextAfter(first.id)), { ...LOOK, logo });
});
