/** The player's own part of the page: sign-up, check-in, and the call to the next game. */
import { button, dialog } from '../../lib/components.js';
import { countdown } from '../../lib/countdown.js';
import { h, renderer } from '../../lib/dom.js';
import { ordinal, plural } from '../../lib/format.js';
import { poll } from '../../lib/lifetime.js';
import { localTime } from '../../lib/start_time.js';
import { canKeepAwake } from '../../lib/wake_lock.js';
import { Api } from '../../net/api.js';
import { identity } from '../../session/player.js';
import { route } from '../../session/router.js';
import { gameOfHeat, heatName, isCup, stakes } from '../../session/tournament/heats.js';
import { askPosition, onPosition } from '../../session/tournament/positions.js';
import {
  chooseSeat,
  currentSeat,
  forgetSeat,
  gameRoute,
  isSameSeat,
  seatsIn,
} from '../../session/tournament/seat.js';
import { apiPath, checkInOpensAt, isPremiere } from '../../session/tournament/state.js';
import { ABSENCES, roundName } from '../../session/tournament/words.js';
import { nameEntry } from '../../widgets/name_form.js';
import { ownRow, ownTries } from './own_tries.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Absence, Position } from '../../session/tournament/positions.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */

/**
 * @typedef {object} Own
 * @property {Tournament} tournament
 * @property {Position} position
 * @property {() => Promise<void>} refresh
 */

const RECHECK_MS = 2000;
const STAY = `You are called to each game on any page of this site${canKeepAwake() ? '' : ', if you keep your screen on'}.`;

/** @param {Tournament} tournament */
const asPlayer = ({ id }) => new Api(currentSeat(id));

/** @type {(title: string, tone: string, text: Child, ...rest: Child[]) => HTMLElement} */
const card = (title, tone, text, ...rest) =>
  h(
    'section',
    { class: `panel stack event-own ${tone}` },
    h('h2', {}, title),
    h('p', {}, text),
    rest,
  );

/** @type {(tournament: Tournament, refresh: () => Promise<void>) => HTMLElement} */
function signUpCard(tournament, refresh) {
  const { claimed_only: claimedOnly } = tournament.settings;
  if (claimedOnly && !identity.claimed) {
    const claim = button('Claim your name', route(['profile']), 'primary');
    const text = 'This tournament is for claimed names. It takes only a password.';
    return card('Take part', '', text, h('div', { class: 'row' }, claim));
  }
  const words = {
    label: 'Your name',
    value: currentSeat(tournament.id).name,
    action: 'Sign up',
  };
  const form = nameEntry(words, async (name) => {
    await asPlayer(tournament).post(apiPath(tournament.id, 'me'), { name });
    await refresh();
  });
  return card(
    tournament.matches.length ? 'Join in the next round' : 'Take part',
    '',
    identity.claimed
      ? 'You play under your claimed name.'
      : 'No account is needed. You play in this browser.',
    form,
  );
}

/** @param {Own} own */
function withdrawButton({ tournament, position, refresh }) {
  const ask = () => {
    const withdraw = async () => {
      await asPlayer(tournament).delete(apiPath(tournament.id, 'me'));
      asking.close();
      await refresh();
    };
    const text =
      position.status === 'entered'
        ? 'Your name comes off the list.'
        : position.qualifier
          ? 'Your tries no longer count, and you cannot enter again.'
          : 'You lose the matches you have left, and rank last.';
    const asking = dialog(
      'Withdraw?',
      h('p', {}, text),
      button('Yes, withdraw', withdraw, 'danger'),
    );
  };
  return button('Withdraw', ask, 'quiet small');
}

/** @param {Own} own */
function pairing({ tournament, position: { next } }) {
  if (!next) return 'Your next match is not paired yet.';
  if (next.heat) {
    const { heat, slot = 0 } = next;
    const points = heat.game > 1 ? ` You have ${plural(heat.points[slot], 'point')}.` : '';
    const where = h('b', {}, heatName(next, heat.position));
    return [where, `. ${gameOfHeat(heat)}.${points} ${stakes(next.side, heat)}`];
  }
  const score = next.wins.some(Boolean) ? ` The score is ${next.wins.join('–')}.` : '';
  // The delayed bracket, which names the rounds, may not be public yet.
  const round = tournament.matches.length ? roundName(tournament, next) : `Round ${next.round}`;
  const opponent = next.opponent ? h('b', {}, next.opponent) : 'whoever comes through';
  return [`${round}, against `, opponent, `.${score}`];
}

/** @param {Own} own */
function enteredCard(own) {
  const { tournament, position, refresh } = own;
  const opensAt = !position.checked_in && checkInOpensAt(tournament);
  const due = tournament.settings.check_in && !position.checked_in && !opensAt;
  const early = opensAt && ['Come back to check in from ', localTime(opensAt), '.'];
  const loss = tournament.settings.qualifier_s
    ? 'Check in, or take a try in the window, to keep your place.'
    : 'Whoever has not checked in at the start is left out.';
  const checkIn = () =>
    asPlayer(tournament).post(apiPath(tournament.id, 'me/check-in')).then(refresh);
  return card(
    due ? `Are you here, ${position.name}?` : `You are in, ${position.name}`,
    due ? '' : 'good',
    due ? loss : early || STAY,
    h('div', { class: 'row' }, due && button('Check in', checkIn, 'primary'), withdrawButton(own)),
  );
}

/** @param {Own} own */
function waitingCard(own) {
  const { name, paused } = own.position;
  const note = h('span', { class: 'muted' }, STAY);
  const title = paused ? 'Play is paused' : `Up next for ${name}`;
  return card(
    title,
    '',
    pairing(own),
    h('div', { class: 'row spread' }, note, withdrawButton(own)),
  );
}

/** @param {Own} own */
function qualifyingCard(own) {
  const { title, text, list } = ownTries(own.tournament, own.position);
  return card(title, 'good', text, list, h('div', { class: 'row' }, withdrawButton(own)));
}

/** @param {Own} own */
function callCard(own) {
  const { game, status } = own.position;
  if (!game) return waitingCard(own);
  const leftMs = game.deadline_in_ms;
  return card(
    status === 'playing' ? 'Your game is on' : 'Your game is ready',
    'called',
    own.position.qualifier ? 'Your try is under way.' : pairing(own),
    h(
      'div',
      { class: 'row' },
      button('Play now', gameRoute(own.tournament.id, game.room), 'primary large'),
      leftMs !== null && h('span', {}, 'Be there within ', countdown(leftMs)),
    ),
  );
}

/** @param {Own} own */
function rankCard({ tournament, position }) {
  const { status, name, rank } = position;
  if (isPremiere(tournament) && ownRow(tournament, position)?.runs.every((run) => !run))
    return card('You missed the window', '', 'Every run can be watched from here.');
  if (rank === 1) return card('You are the champion!', 'good', `Well dug, ${name}.`);
  const isRanked = status === 'finished' || (isCup(tournament) && rank !== null);
  const title = isRanked ? `You finished ${ordinal(rank ?? 0)}` : 'You are out';
  return card(title, '', `Thanks for playing, ${name}. Every game can be watched from here.`);
}

/** @type {Record<Position['status'], (own: Own) => HTMLElement>} */
const CARDS = {
  entered: enteredCard,
  qualifying: qualifyingCard,
  waiting: waitingCard,
  called: callCard,
  playing: callCard,
  out: rankCard,
  finished: rankCard,
  disqualified: () => card('You are out', '', 'You withdrew or were disqualified.'),
};

/** @type {(tournament: Tournament, absence: Absence, refresh: () => Promise<void>) => Child} */
function absenceCard(tournament, { why, started }, refresh) {
  const { id, state, settings } = tournament;
  const open = tournament.sign_up_open;
  const loss = ABSENCES[why ?? ''];
  const seat = currentSeat(id);
  if (loss && seat.active === false) {
    const dismiss = () => (forgetSeat(seat), refresh());
    return card(
      loss.title,
      '',
      loss.text,
      h('div', { class: 'row' }, button('Dismiss', dismiss, 'small')),
    );
  }
  if (!started || (open && (settings.qualifier_s > 0 || settings.late_entry)))
    return open && signUpCard(tournament, refresh);
  const text = `Sign-up has closed. The games appear here ${settings.delay_s} seconds after they begin.`;
  return state === 'signup' && card('It has started', '', text);
}

/** @type {(id: string, refresh: () => Promise<void>) => Child} For a browser with several seats. */
function otherSeats(id, refresh) {
  const others = seatsIn(id).filter((seat) => seat.name && !isSameSeat(seat, currentSeat(id)));
  const buttons = others.map((seat) =>
    button(
      h('span', {}, 'Switch to ', h('bdi', {}, seat.name)),
      () => (chooseSeat(seat), refresh()),
      'small',
    ),
  );
  return buttons.length > 0 && h('div', { class: 'row tight' }, buttons);
}

/** @type {(key: string, value: unknown) => unknown} The deadline counts down by itself. */
const steady = (key, value) => (key.endsWith('_in_ms') ? value !== null : value);

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function createOwnPanel(id, signal, onChange) {
  /** @type {Position | Absence | undefined} Undefined until the server has said. */
  let position;
  /** @type {Tournament} */
  let tournament;
  const refresh = () => askPosition(currentSeat(id));
  const element = h('div', { class: 'event-slot', 'aria-live': 'polite' });
  const draw = renderer(element, () => {
    if (!position || tournament.called_off) return null;
    const own = position.entrant
      ? CARDS[position.status]({ tournament, position, refresh })
      : absenceCard(tournament, /** @type {Absence} */ (position), refresh);
    const others = otherSeats(id, refresh);
    if (own instanceof HTMLElement && others instanceof HTMLElement) own.append(others);
    return own;
  });
  const hasStarted = () =>
    position && (position.entrant === null ? position.started : position.status !== 'entered');
  const seats = () => JSON.stringify([position, currentSeat(id), seatsIn(id)], steady);
  let shown = '';

  onPosition((seat, latest) => {
    if (isSameSeat(seat, currentSeat(id))) position = latest;
    else if (seat.id === id && !latest.entrant) refresh(); // this tab may just have lost that seat
    if (seats() !== shown) onChange();
  }, signal);
  // Active seats are asked about anyway. A spectator only needs to hear of a start that is delayed.
  poll(signal, RECHECK_MS, async () => {
    const mayHaveStarted = tournament?.settings.delay_s > 0 && tournament.state === 'signup';
    const mayChange = position?.entrant ? !currentSeat(id).active : mayHaveStarted && !hasStarted();
    if (!position || mayChange) await refresh();
  });
  return {
    element,
    entrant: () => position?.entrant ?? undefined,
    hasStarted,
    /** @param {Tournament} latest */
    show(latest) {
      tournament = latest;
      shown = seats();
      const row = position?.entrant && ownRow(latest, position);
      draw([
        shown,
        latest.state,
        latest.settings,
        latest.sign_up_open,
        latest.starts_soon,
        latest.qualifier?.phase,
        latest.matches.length, // they name the rounds, and may arrive after the position
        row,
      ]);
    },
  };
}
