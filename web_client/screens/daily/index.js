/** `#/daily`: today's generated cave, with its leaderboard. */
import { notice } from '../../lib/components.js';
import { fill } from '../../lib/dom.js';
import { patiently } from '../../net/patiently.js';
import { api } from '../../session/player.js';
import { mountCaveBoard } from '../../widgets/leaderboard/cave_board.js';

export const title = 'Daily cave';

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount(context) {
  fill(context.root, notice('Digging today’s cave…', 'The first visit of the day takes a moment.'));
  const { set, number, date } = await patiently(() => api.get('api/daily'));
  if (context.signal.aborted) return;
  const day = new Date(date).toLocaleDateString('en', { dateStyle: 'long', timeZone: 'UTC' });
  const lead = `The daily cave for ${day}. A new one comes at midnight UTC.`;
  await mountCaveBoard({ ...context, args: ['cave', set, String(number)] }, lead);
}
