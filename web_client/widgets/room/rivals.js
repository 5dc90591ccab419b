/** A game against recordings or bots, which quick match offers while nobody else is there. */
import { h } from '../../lib/dom.js';
import { ordinal } from '../../lib/format.js';
import { openRivals } from '../../session/rooms.js';
import { leave } from './leave.js';
import { results, verdict } from './multiplayer.js';
import { choice, choices, roomPanel, savedLine } from './panel.js';

const NOTES = {
  recordings: 'The rivals were recordings of earlier runs, so no rating or record has moved.',
  bots: 'A game with bots is unranked.',
};

/** @type {import('./flows.js').Flow} */
export const rivals = {
  panel(now) {
    const { room, seat, standings, send } = now;
    if (room.phase !== 'result' || !room.rivals) return null;
    const rank = standings.find((standing) => standing.seat === seat)?.rank ?? 1;
    const { title, tone } =
      rank > 1 ? { title: `You finish ${ordinal(rank)}`, tone: '' } : verdict(now);
    async function findOthers() {
      await openRivals(room.mode, room.level);
      send({ type: 'leave' });
    }
    return roomPanel(
      title,
      `${tone} late`,
      results(now),
      h('p', { class: 'muted room-note' }, NOTES[room.rivals]),
      savedLine(room),
      seat !== null &&
        choices(
          choice('Rematch', () => send({ type: 'ready' }), 'primary'),
          choice('Other rivals', findOthers),
          choice('Leave', () => leave(now)),
        ),
    );
  },
};
