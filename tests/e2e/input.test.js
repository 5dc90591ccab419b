// Keyboard, touch and gamepad, from the browser's events to the miner.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../support/tournament.js';
import { PHONE } from './support/browser.js';
import * as game from './support/game.js';

const { Cave, SHORT_WALK_ROUTE, click, hatched, heading, host, minerAt, ticks, visit, walk } = game;
const site = game.useSite();

const PAD_OFFSETS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const DIRECTIONS = { 0: 'still', 1: 'up', 3: 'right', 5: 'down', 7: 'left' };
const PAD_BUTTONS = { south: 0, start: 9, down: 13, right: 15 };

const miner = (page) => page.evaluate(() => window.view.boards[0].actors[0]);

/** Fails if the miner is still running once what was sent has arrived. */
async function assertStops(page) {
  await page.waitForFunction(() => window.view.boards[0].actors[0].pose === 1);
  const { x } = await miner(page);
  await ticks(page, 3);
  assert.equal((await miner(page)).x, x);
}

function noteKey(sent, message) {
  const { type, direction, held } = JSON.parse(message);
  if (type === 'input') sent.push(`${DIRECTIONS[direction]}${held ? ' held' : ''}`);
}

/** Records the inputs that the page sends. */
function recordKeys(page, sent) {
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => noteKey(sent, payload)));
}

/** Waits until `sent` ends with `message`. */
async function untilSent(page, sent, message) {
  for (let tries = 0; sent.at(-1) !== message && tries < 100; tries++) await ticks(page, 1);
  assert.equal(sent.at(-1), message);
}

async function padPoint(page, direction) {
  const { x, y, width } = await page.locator('.touch-pad').boundingBox();
  const [dx, dy] = PAD_OFFSETS[direction];
  return { x: x + (width / 2) * (1 + 0.7 * dx), y: y + (width / 2) * (1 + 0.7 * dy) };
}

test('the keyboard', async (t) => {
  const sent = [];
  const prepare = (page) => recordKeys(page, sent);
  const page = await host(t, site, { cave: Cave.LONG_GALLERY }, { prepare });
  await hatched(page);

  await t.test('letting go of grab before the arrow does not walk into the cell', async () => {
    await page.keyboard.down('Space');
    await page.keyboard.down('KeyS');
    await game.stat(page, 'diamonds').getByText('1/1').waitFor();
    await page.keyboard.up('Space');
    await ticks(page, 3);
    await page.keyboard.up('KeyS');
    assert.equal((await miner(page)).y, 2);
  });

  await t.test('quick taps all count, in order', async () => {
    await walk(page, ['up', 'right', 'right', 'down', 'right']);
    await minerAt(page, 4, 2);
    await assertStops(page);
  });

  await t.test('a held key runs, and losing the focus lets go of it', async () => {
    await page.keyboard.down('ArrowRight');
    await page.waitForFunction(() => window.view.boards[0].actors[0].x > 6);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await game.click(page, 'Resume');
    await untilSent(page, sent, 'still');
    await assertStops(page);
    await page.keyboard.up('ArrowRight');
  });
});

test('the toolbar and the debug view tell of the hidden ping, and the tap length is kept', async (t) => {
  const page = await host(t, site, { cave: Cave.LONG_GALLERY });
  await page
    .locator('.room-ping')
    .getByText(/hidden|felt/)
    .waitFor();
  await page.keyboard.press('KeyI');
  await page.getByText(/lead +\d+ ms\s+depth +\d.*corrections +\d/s).waitFor();

  await page.evaluate(() => (location.hash = '#/settings'));
  await page.getByRole('slider', { name: 'Tap length' }).press('ArrowRight');
  await page.reload();
  await page.getByText('A press of up to 120 ms is one step.').waitFor();
});

test('a lost connection lets go of the keys, says so, and takes the seat back', async (t) => {
  const sent = [];
  let socket;
  let reachable = Promise.resolve();
  const prepare = (page) =>
    page.routeWebSocket(/ws\/play/, async (route) => {
      await reachable;
      socket = route.connectToServer();
      route.onMessage((message) => {
        noteKey(sent, message);
        socket?.send(message);
      });
    });
  const page = await host(t, site, { cave: Cave.LONG_GALLERY }, { prepare });
  await hatched(page);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => window.view.boards[0].actors[0].x > 2);

  let mend;
  reachable = new Promise((resolve) => (mend = resolve));
  const lost = socket;
  socket = null; // or the inputs that are on their way would be sent into a closed socket
  await lost.close({ code: 3000 });
  await heading(page, 'Reconnecting');
  mend();
  await game.click(page, 'Resume');
  await assertStops(page);

  // The arrow never came up, and a key still counted as down could not be pressed again.
  sent.length = 0;
  await page.keyboard.down('KeyD');
  await untilSent(page, sent, 'right held');
});

test('quick taps on the pad win a cave on a phone, and never zoom, scroll or select', async (t) => {
  const page = await host(t, site, { cave: Cave.SHORT_WALK }, { device: PHONE });
  await hatched(page);
  await game.keepResult(page);
  await game.whileTapping(page, async () => {
    for (const direction of SHORT_WALK_ROUTE) {
      const { x, y } = await padPoint(page, direction);
      await page.touchscreen.tap(x, y);
    }
  });
  assert.equal((await game.keptResult(page)).standings[0].status, 'exited');
  const disturbance = await page.evaluate(() => ({
    zoom: visualViewport.scale,
    scroll: scrollX + scrollY,
    selection: String(getSelection()),
  }));
  assert.deepEqual(disturbance, { zoom: 1, scroll: 0, selection: '' });
});

test('in landscape a thumb slides over the pad, and a cancelled touch lets go of everything', async (t) => {
  const sent = [];
  const options = { device: PHONE, prepare: (page) => recordKeys(page, sent) };
  const page = await host(t, site, { cave: Cave.LONG_GALLERY }, options);
  await page.setViewportSize({ width: 844, height: 390 });
  await hatched(page);
  const devtools = await page.context().newCDPSession(page);
  const insets = { left: 47, right: 47, bottom: 21 };
  await devtools.send('Emulation.setSafeAreaInsetsOverride', { insets });
  const [pad, cave, grab] = await Promise.all(
    ['.touch-pad', '.stage', '.touch-button'].map((part) => page.locator(part).boundingBox()),
  );
  const edges = [47, ...[pad, cave, grab].flatMap(({ x, width }) => [x, x + width]), 844 - 47];
  assert.deepEqual(
    edges,
    [...edges].sort((a, b) => a - b),
    'clear of the notches and each other',
  );

  const touch = (type, ...touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', await padPoint(page, 'up'));
  await minerAt(page, 1, 1);
  await touch('touchMove', await padPoint(page, 'right'));
  await untilSent(page, sent, 'right held');
  await touch('touchCancel');
  await untilSent(page, sent, 'still');
  await assertStops(page);
});

test('a gamepad starts a game from the lobby, steers and pauses', async (t) => {
  const page = await visit(t, site, '#/');
  await heading(page, 'Play together');
  await page.evaluate(async () => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
    const pad = { id: 'Pad', mapping: 'standard', axes: [0, 0], buttons };
    await new Promise((polled) => {
      navigator.getGamepads = () => (polled(), [null, pad]);
      dispatchEvent(new Event('gamepadconnected'));
    });
  });
  const press = (name) =>
    page.evaluate(async (number) => {
      for (const pressed of [true, false]) {
        navigator.getGamepads()[1].buttons[number].pressed = pressed;
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      }
    }, PAD_BUTTONS[name]);

  // The code for menus loads only once a pad is there.
  await until(async () => {
    await press('down');
    return page.evaluate(() => document.activeElement.matches('.primary'));
  });
  await press('south');
  await heading(page, 'Short Walk');
  await hatched(page);
  await page.evaluate(() => (navigator.getGamepads()[1].axes = [0.9, 0.2]));
  await minerAt(page, 5, 1);
  await page.evaluate(() => (navigator.getGamepads()[1].axes = [0, 0]));
  await press('start');
  await heading(page, 'Paused');
  await press('right');
  await press('south');
  await minerAt(page, 1, 1);
});

/** Plugs in a pad with no standard layout: a cross on axis 9, and a pedal at rest on axis 1. */
const plugInOddPad = (page) =>
  page.evaluate(() => {
    const buttons = Array.from({ length: 12 }, () => ({ pressed: false }));
    const axes = [0, 1, -1, 0, 0, 0, 0, 0, 0, 23 / 7];
    window.pad = { id: 'Retro pad', index: 0, mapping: '', axes, buttons };
    navigator.getGamepads = () => [window.pad];
    dispatchEvent(new Event('gamepadconnected'));
  });

const setAxis = (page, axis, value) =>
  page.evaluate(
    async (change) => {
      window.pad.axes[change.axis] = change.value;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    },
    { axis, value },
  );

test('an odd pad does nothing by itself, steers by its cross, and can be bound', async (t) => {
  const page = await visit(t, site, '#/settings');
  await plugInOddPad(page);
  await click(page, 'Left, gamepad: Cross left');
  await setAxis(page, 2, 1);
  await page.getByRole('button', { name: 'Left, gamepad: Lever 2' }).waitFor();
  await setAxis(page, 2, -1);

  await game.openRoom(page, { cave: Cave.LONG_GALLERY });
  await hatched(page);
  await ticks(page, 4);
  const { x, y } = await miner(page);
  assert.deepEqual([x, y], [1, 2]);
  await setAxis(page, 9, -3 / 7);
  await page.waitForFunction(() => window.view.boards[0].actors[0].x > 2);
  await setAxis(page, 9, 23 / 7);
  await setAxis(page, 2, 1);
  await minerAt(page, 1, 2);
});

test('rebinding says what lost the key, lets go of a nickname, and outlasts a second tab', async (t) => {
  const page = await site.open(t, '#/settings');
  const second = await page.context().newPage();
  // As a tab that was asleep, it hears nothing of the first.
  await second.addInitScript(() =>
    addEventListener('storage', (e) => e.stopImmediatePropagation()),
  );
  await second.goto(page.url());
  await heading(second, 'Keys');

  await click(page, 'Grab, key 1: Space');
  await page.keyboard.press('KeyK');
  await page.getByText('K was taken from Give up this life, which now has no key.').waitFor();
  await click(page, 'Up, key 2: W');
  const nickname = page.getByRole('textbox', { name: 'Nickname' });
  await nickname.clear();
  await nickname.pressSequentially('Ada');
  assert.equal(await nickname.inputValue(), 'Ada');

  await second.getByRole('checkbox', { name: 'Mute everything' }).check();
  await page.getByRole('checkbox', { name: 'Mute everything', checked: true }).waitFor();
  await page.reload();
  for (const name of ['Grab, key 1: K', 'Up, key 2: W']) {
    await page.getByRole('button', { name, exact: true }).waitFor();
  }
});

test('a rebound key steers, and is kept', async (t) => {
  const page = await site.open(t, '#/settings');
  await page.getByRole('button', { name: /^Right, key 1/ }).press('Enter');
  await page.keyboard.press('KeyP');
  await page.reload();
  await page.getByRole('button', { name: 'Right, key 1: P' }).waitFor();
  await page.getByRole('button', { name: 'Pause, key 1: Esc' }).waitFor();
  await game.exposeView(page);
  await page.getByRole('link', { name: 'Play', exact: true }).press('Enter');
  await page.getByRole('button', { name: 'Play', exact: true }).press('Enter');
  await heading(page, 'Short Walk');
  await hatched(page);
  await page.keyboard.down('KeyP');
  await minerAt(page, 5, 1);
});
