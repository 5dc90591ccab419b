// Usage: ping_browser.js [--device keyboard|touch|gamepad] [--trips MS,MS] [--no-expedition]
// Plays in Chromium through a proxy that delays, with 20 ms of jitter. The cave is read from the
// scoreline, which is drawn in the same frame as the board. Fails if a target is missed.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { PHONE, launchBrowser, openPage } from '../e2e/support/browser.js';
import { apiOf, newToken } from '../support/client.js';
import { startLagProxy } from '../support/lag_proxy.js';
import { startServer } from '../support/server.js';

const CAVES = fileURLToPath(new URL('ping/diamonds.bd', import.meta.url));
const [TICK_MS, JITTER_MS] = [120, 20];
const [TAPS, TAP_MS, LOST_MS] = [24, 60, 1000];
/** A touch may be a tap for longer than a tick lasts, so its step often waits for the next. */
const TAP_TARGETS_MS = { keyboard: 90, gamepad: 90, touch: 140 };
const [RUNS, RUN_CELLS] = [10, 4];
const [EXPEDITION_TRIP_MS, EXPEDITION_TARGET_MS] = [150, 50];
/** Small, as it is drawn without a GPU. */
const WINDOW = { viewport: { width: 800, height: 500 } };

const { values: options } = parseArgs({
  options: {
    device: { type: 'string', default: 'keyboard' },
    trips: { type: 'string', default: '0,150,250' },
    'no-expedition': { type: 'boolean' },
  },
});

/** Each gives a function that holds Right, or lets go of it. */
const DEVICES = {
  keyboard: (page) => (down) => page.keyboard[down ? 'down' : 'up']('ArrowRight'),
  async touch(page) {
    const devtools = await page.context().newCDPSession(page);
    const { x, y, width } = await page.locator('.touch-pad').boundingBox();
    return (down) =>
      devtools.send('Input.dispatchTouchEvent', {
        type: down ? 'touchStart' : 'touchEnd',
        touchPoints: down ? [{ x: x + 0.85 * width, y: y + 0.5 * width }] : [],
      });
  },
  async gamepad(page) {
    await page.evaluate(() => {
      const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
      navigator.getGamepads = () => [{ id: 'Pad', mapping: 'standard', axes: [0, 0], buttons }];
      dispatchEvent(new Event('gamepadconnected'));
    });
    return (down) =>
      page.evaluate((pressed) => {
        navigator.getGamepads()[0].buttons[15].pressed = pressed;
        if (pressed) window.pressedMs = performance.now();
      }, down);
  },
};

/** Runs in the page. `answer()` notes how long ago the latest press was, once for each. */
function timePresses() {
  window.delays = [];
  for (const type of ['keydown', 'pointerdown']) {
    addEventListener(type, (event) => (window.pressedMs = event.timeStamp), true);
  }
  window.answer = () => {
    if (!window.pressedMs) return;
    window.delays.push(performance.now() - window.pressedMs);
    window.pressedMs = 0;
    window.onAnswer();
  };
}

/** Runs in the page. */
function watchScoreline() {
  const count = document.querySelector('[data-stat=diamonds] dd');
  new MutationObserver(() => {
    window.answer();
    window.onCount(parseInt(count.textContent));
  }).observe(count, { childList: true, characterData: true, subtree: true });
}

async function enter(t, { server, browser }, tripMs, room, device) {
  const token = newToken();
  const { id } = await apiOf(server, token).post('api/rooms', room);
  const proxy = await startLagProxy(t, server, { lagMs: tripMs, jitterMs: JITTER_MS });
  const prepare = async (page) => {
    await page.addInitScript((own) => (localStorage['cavecast.v1.token'] = own), token);
    await page.addInitScript(timePresses);
  };
  return openPage(t, browser, `${proxy.url}#/play/${id}`, { device, prepare });
}

/** Each tap is timed from the answer to the last, so that they fall evenly over a tick. */
async function tapEvenly(page, hold, restMs, tickMs) {
  let answered = () => {};
  await page.exposeFunction('onAnswer', () => answered(performance.now()));
  for (let tap = 1; tap <= TAPS; tap++) {
    const answer = new Promise((resolve) => (answered = resolve));
    await Promise.all([hold(true, tap), sleep(TAP_MS)]);
    await hold(false, tap);
    const answeredMs = await Promise.race([answer, sleep(LOST_MS, 0, { ref: false })]);
    await sleep(Math.max(0, answeredMs + restMs + (tap * tickMs) / TAPS - performance.now()));
  }
  const delays = (await page.evaluate(() => window.delays)).sort((a, b) => a - b);
  return { medianMs: Math.round(delays[delays.length >> 1]), worstMs: Math.round(delays.at(-1)) };
}

async function measureCave(t, site, tripMs) {
  const [set] = (await apiOf(site.server).get('api/sets')).items;
  const device = options.device === 'touch' ? PHONE : WINDOW;
  const page = await enter(t, site, tripMs, { mode: 'solo', set: set.id }, device);
  await page.locator('.room[data-phase=playing] [data-stat=diamonds]').waitFor();
  let [count, goal, reached] = [0, Infinity, () => {}];
  await page.exposeFunction('onCount', (now) => (count = now) >= goal && reached());
  await page.evaluate(watchScoreline);
  const hold = await DEVICES[options.device](page);
  await sleep(3000);

  const { medianMs, worstMs } = await tapEvenly(page, hold, TICK_MS, TICK_MS);
  const steps = count;
  let overshot = 0;
  for (let run = 0; run < RUNS; run++) {
    goal = count + RUN_CELLS;
    await Promise.all([new Promise((resolve) => (reached = resolve)), hold(true)]);
    await hold(false);
    await sleep(tripMs + 2.5 * TICK_MS);
    overshot += count !== goal;
  }
  console.log(
    `${options.device} at ${tripMs} ms: ${overshot} of ${RUNS} runs overshot; ${TAPS} taps made ` +
      `${steps} steps, shown after ${medianMs} ms (median) and ${worstMs} ms at worst`,
  );
  return overshot === 0 && steps === TAPS && medianMs <= TAP_TARGETS_MS[options.device];
}

/** Until the first frame in which the miner is drawn somewhere else. */
async function measureExpedition(t, site) {
  const page = await enter(t, site, EXPEDITION_TRIP_MS, { mode: 'expedition' }, WINDOW);
  await page.locator('.room[data-phase=playing]').waitFor();
  await page.evaluate(async () => {
    const { prototype } = (await importModule('engine/render/glide.js')).Glider;
    const { track } = prototype;
    prototype.track = function (...args) {
      const moved = track.apply(this, args);
      if (moved) window.answer();
      return moved;
    };
  });
  await sleep(6000); // the opening scene
  const hold = (down, tap) => page.keyboard[down ? 'down' : 'up'](tap % 2 ? 'KeyA' : 'KeyD');
  const { medianMs, worstMs } = await tapEvenly(page, hold, 350, 1000 / 30);
  console.log(
    `expedition at ${EXPEDITION_TRIP_MS} ms: the miner moves after ${medianMs} ms (median) ` +
      `and ${worstMs} ms at worst`,
  );
  return medianMs <= EXPEDITION_TARGET_MS;
}

const site = { server: await startServer({ args: ['--caves', CAVES] }) };
site.browser = await launchBrowser();
const measures = options.trips.split(',').map((ms) => (t) => measureCave(t, site, Number(ms)));
if (!options['no-expedition']) measures.push((t) => measureExpedition(t, site));
try {
  for (const measure of measures) {
    const endings = [];
    if (!(await measure({ after: (ending) => endings.unshift(ending) }))) process.exitCode = 1;
    for (const ending of endings) await ending();
  }
} finally {
  await site.browser.close();
  await site.server.stop();
}
