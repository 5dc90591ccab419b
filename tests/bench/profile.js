// Times the requests of a profile page, for a player with 100,000 rated races against one rival and
// both records on each of CAVES caves. Usage: CAVECAST_BUILD=build/bench node profile.js [CAVES]
import { apiOf, newToken } from '../support/client.js';
import { sql } from '../support/database.js';
import { startServer } from '../support/server.js';

const GAMES = 100_000;
const CAVES = Number(process.argv[2] ?? 2000);
const TRIES = 9;

const server = await startServer();
const [star, rival] = [newToken(), newToken()].map((token) => apiOf(server, token));
const { player } = await star.post('api/me', { name: 'Star' });
const other = (await rival.post('api/me', { name: 'Rival' })).player;
sql(
  server,
  `BEGIN;
   CREATE TEMP TABLE seats AS SELECT 0 AS seat, '${player}' AS who UNION SELECT 1, '${other}';
   INSERT INTO matches (id, mode, level, duration_ms, ranked, set_id, cave_key)
     SELECT value, 'race', 1, 1, 1, 'set', hex(value % ${CAVES}) FROM generate_series(1, ${GAMES});
   INSERT INTO entrants SELECT id, seat, 'Name', who, NULL, seat + 1, 'exited', 1, 1, 1, 0, 0
     FROM matches, seats;
   INSERT INTO rating_history (player_id, mode, match_id, seat, rank, stale, played_at, games)
     SELECT who, 'race', id, seat, seat + 1, 0, id, id FROM matches, seats;
   INSERT INTO ratings SELECT who, 'race', 1500, 60, 0.06, ${GAMES}, 0 FROM seats;
   INSERT INTO bests SELECT cave_key, 1, value, who, seat, 0, matches.id
     FROM matches, seats, json_each('["time", "score"]') WHERE matches.id <= ${CAVES};
   INSERT INTO clears SELECT '${player}', cave_key, id, 1 FROM matches WHERE id <= ${CAVES};
   COMMIT`,
);

for (const path of [`players/${player}`, `players/${player}/ratings`, `matches?player=${player}`]) {
  const times = [];
  for (let i = 0; i < TRIES; i++) {
    const start = performance.now();
    await rival.get(`api/${path}`);
    times.push(performance.now() - start);
  }
  const median = times.sort((a, b) => a - b)[TRIES >> 1];
  console.log(`${path.replace(player, 'ID')}: ${median.toFixed(1)} ms`);
}
await server.stop();
