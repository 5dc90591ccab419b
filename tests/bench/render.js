// Measures the renderer in Chromium, drawing on the CPU.
//
//   node tests/bench/render.js [--seconds 8]   time per frame; fails above the budgets
//   node tests/bench/render.js --only roots    the cases whose names match
//   node tests/bench/render.js --heap 600      heap while watching the lobby's TV for 600 s
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { DESKTOP, launchBrowser } from '../e2e/support/browser.js';
import { startServer } from '../support/server.js';
import { STAGE_URL, serveStage, stageReady } from '../support/stage.js';

const CASES = [
  { name: 'one board, following', budgetMs: 2, boards: 1, size: [1280, 720], follow: 0 },
  { name: 'one board, whole cave', budgetMs: 2, boards: 1, size: [1280, 720], follow: null },
  { name: 'one 256x256 board', budgetMs: 2, boards: 1, size: [1280, 720], follow: 0, side: 256 },
  { name: 'a later cave', budgetMs: 3, boards: 1, size: [1280, 720], follow: 0, later: true },
  ...['roots', 'ruins', 'glacier', 'furnace', 'eightbit'].flatMap((theme) => [
    { name: `${theme}, following`, budgetMs: 2, boards: 1, size: [1280, 720], follow: 0, theme },
    {
      name: `${theme}, eight boards`,
      budgetMs: 6,
      boards: 8,
      size: [420, 236],
      follow: null,
      theme,
    },
  ]),
  { name: 'a replay of eight', budgetMs: 6, boards: 8, size: [320, 360], follow: null, fill: true },
  { name: 'eight boards', budgetMs: 6, boards: 8, size: [420, 236], follow: null },
];
const HEAP_SAMPLES = 20;
/** Leaves room for code that the engine compiles late. */
const MAX_HEAP_GROWTH_BYTES = 512 * 1024;

/** Runs in the page. A frame's time covers its ticks, its script and the drawing that it queued. */
async function timeFrames({ boards, size, follow, side, later, theme, fill = false, seconds }) {
  const { stage } = window;
  const { onFrame } = await import('../../web_client/engine/render/frame_loop.js');
  const { changeSettings } = await import('../../web_client/session/settings.js');
  if (theme) changeSettings({ theme });
  const view = stage.createView({ boards, width: side, height: side });
  if (later) await stage.addDetails(view);
  const shown = [];
  for (let board = 0; board < boards; board++) {
    shown.push(await stage.show(view, ...size, { board, follow, fill }));
  }

  let startMs;
  let tickAtMs = 0;
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (paint) =>
    request((nowMs) => {
      startMs = performance.now();
      if (nowMs >= tickAtMs) {
        tickAtMs = Math.max(tickAtMs + stage.TICK_MS, nowMs);
        for (let board = 0; board < boards; board++) stage.busyTick(view, board);
      }
      paint(nowMs);
    });
  const times = [];
  onFrame(() => {
    // Reading a pixel makes the canvas carry out what it had only recorded.
    for (const { canvas } of shown) canvas.getContext('2d').getImageData(0, 0, 1, 1);
    times.push(performance.now() - startMs);
  });
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await pause(1000);
  times.length = 0;
  await pause(seconds * 1000);
  times.sort((a, b) => a - b);
  const cells = shown.reduce((sum, { boardView }) => sum + boardView.stats().cells, 0);
  const at = (share) => times[Math.floor(times.length * share)];
  return { median: at(0.5), p95: at(0.95), frames: times.length, cells };
}

async function measureFrames(browser, seconds, only = '') {
  let passed = true;
  for (const { name, budgetMs, ...setting } of CASES.filter((each) => each.name.match(only))) {
    const page = await browser.newPage(DESKTOP);
    await serveStage(page);
    await page.goto(STAGE_URL);
    await stageReady(page);
    const { median, p95, frames, cells } = await page.evaluate(timeFrames, { ...setting, seconds });
    await page.close();
    console.log(
      `${name}: median ${median.toFixed(1)} ms (budget ${budgetMs}), p95 ${p95.toFixed(1)} ms, ` +
        `${cells.toFixed(0)} cells redrawn a frame, ${frames} frames`,
    );
    passed &&= median <= budgetMs;
  }
  return passed;
}

async function measureHeap(browser, seconds) {
  const server = await startServer();
  try {
    const page = await browser.newPage(DESKTOP);
    await page.goto(server.url);
    const devtools = await page.context().newCDPSession(page);
    const samples = [];
    for (let sample = 1; sample <= HEAP_SAMPLES; sample++) {
      await sleep((seconds * 1000) / HEAP_SAMPLES);
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize } = await devtools.send('Runtime.getHeapUsage');
      samples.push(usedSize);
      console.log(`${(sample * seconds) / HEAP_SAMPLES} s: ${Math.round(usedSize / 1024)} KB`);
    }
    const growth = samples.at(-1) - samples[HEAP_SAMPLES / 4];
    console.log(`growth after the first quarter: ${Math.round(growth / 1024)} KB`);
    return growth <= MAX_HEAP_GROWTH_BYTES;
  } finally {
    await server.stop();
  }
}

const { values } = parseArgs({
  options: { seconds: { type: 'string' }, only: { type: 'string' }, heap: { type: 'string' } },
});
const browser = await launchBrowser();
try {
  const passed = values.heap
    ? await measureHeap(browser, Number(values.heap))
    : await measureFrames(browser, Number(values.seconds ?? 8), values.only);
  process.exitCode = passed ? 0 : 1;
} finally {
  await browser.close();
}
