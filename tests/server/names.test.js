// A player's name through the binary.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { Route, newPlayer, playSolo, servePockets } from '../support/pockets.js';

test('a name follows the last game until one is chosen, and must be visible', async (t) => {
  const server = await servePockets(t);
  const player = newPlayer('First');
  const api = apiOf(server, player.token);
  const nameAfterPlayingAs = async (name) => {
    const { id } = await playSolo(t, server, { ...player, name }, Route.ONE_DIAMOND);
    assert.equal((await api.get(`api/matches/${id}/replay`)).seats[0].name, name);
    return (await api.get('api/me')).name;
  };
  const flags = '🇳🇿'.repeat(20);
  assert.equal(await nameAfterPlayingAs('First'), 'First');
  assert.equal(await nameAfterPlayingAs(flags), flags);
  await api.post('api/me', { name: 'Chosen' });
  await assert.rejects(api.post('api/me', { name: '\u3164' }), { status: 400, message: /seen/ });
  assert.equal(await nameAfterPlayingAs('First'), 'Chosen');
});
