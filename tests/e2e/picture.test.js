// The renderer and the synthesiser in Chromium, on made-up boards.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { STAGE_URL, serveStage, stageReady } from '../support/stage.js';
import { DESKTOP, PHONE, launchBrowser, openPage } from './support/browser.js';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

async function openStage(t, device = DESKTOP) {
  const page = await openPage(t, browser, STAGE_URL, { device, prepare: serveStage });
  await stageReady(page);
  return page;
}

test('after scrolling and many ticks, the kept picture equals one drawn afresh', async (t) => {
  const page = await openStage(t);
  const differing = await page.evaluate(async () => {
    const { createView, show, tick, waitFrames, E } = window.stage;
    const view = createView();
    const options = { follow: 0, smooth: false, reducedMotion: true };
    const kept = await show(view, 400, 300, options);
    for (let step = 3; step < 39; step++) {
      const miner = { x: step, y: Math.min(step, 20) };
      tick(view, { miner, cells: [[41 - step, 18, step % 2 ? E.AMOEBA : E.WALL]] });
      await waitFrames(1);
    }
    const fresh = await show(view, 400, 300, options);
    const differs = () => kept.canvas.toDataURL() !== fresh.canvas.toDataURL();
    for (let frame = 0; frame < 300 && differs(); frame++) await waitFrames(1);
    return differs();
  });
  assert.equal(differing, false);
});

test('a tick redraws only the cells whose look it changed, and a calm board rests', async (t) => {
  const page = await openStage(t);
  const counts = await page.evaluate(async () => {
    const { createView, show, tick, waitFrames, E } = window.stage;
    const view = createView();
    view.boards[0].cells.fill(E.DIRT);
    const { canvas } = await show(view, 640, 352, { reducedMotion: true });
    const { prototype } = CanvasRenderingContext2D;
    const { drawImage } = prototype;
    const cells = new Set();
    let screenDraws = 0;
    prototype.drawImage = function (image, x, y) {
      if (this.canvas === canvas) screenDraws++;
      else cells.add(`${x / 16},${y / 16}`);
      drawImage.call(this, image, x, y);
    };
    await waitFrames(12);
    const resting = screenDraws;
    const events = [{ kind: window.stage.CaveEvent.EXPLOSION, x: 20, y: 10, value: 0 }];
    tick(view, { cells: [[20, 10, E.SPACE]], events });
    await waitFrames(40);
    screenDraws = 0;
    await waitFrames(3);
    return { resting, settled: screenDraws, cells: [...cells] };
  });
  const cells = ['20,9', '19,10', '20,10', '21,10', '20,11'];
  assert.deepEqual(counts, { resting: 0, settled: 0, cells });
});

test('a canvas has a pixel for each of the screen, and gives them as a screenshot', async (t) => {
  const page = await openStage(t, { ...PHONE, deviceScaleFactor: 3 });
  const shot = await page.evaluate(async () => {
    const { createView, show } = window.stage;
    const view = createView({ width: 256, height: 256 });
    const { boardView } = await show(view, 390, 500, { follow: 0 });
    const blob = await boardView.screenshot();
    const { width, height } = await createImageBitmap(blob);
    return { type: blob.type, width, height };
  });
  assert.deepEqual(shot, { type: 'image/png', width: 1170, height: 1500 });
});

test('a ghost shows where its board has the player', async (t) => {
  const page = await openStage(t);
  const changed = await page.evaluate(async () => {
    const { createView, show, waitFrames } = window.stage;
    const view = createView({ boards: 8 });
    const { canvas, boardView } = await show(view, 640, 352, { reducedMotion: true, tags: false });
    const cell = (y) =>
      canvas
        .getContext('2d')
        .getImageData(32, y * 16, 16, 16)
        .data.join();
    const rows = [7, 8, 9, 10];
    const before = rows.map(cell);
    boardView.set({ ghosts: [{ view, board: 7 }] });
    await waitFrames(2);
    return rows.filter((y, i) => cell(y) !== before[i]);
  });
  assert.deepEqual(changed, [9]);
});

test('a thumbnail shows the window of a cave of any size, in its colours', async (t) => {
  const page = await openStage(t);
  const [small, large] = await page.evaluate(async () => {
    const { drawThumbnail } = await import('../../web_client/games/caves/painter/thumbnail.js');
    const colors = ['#000000', '#000000', ...Array(5).fill('#0000ff')];
    const draw = (side, window) => {
      const canvas = document.createElement('canvas');
      const grid = '1'.repeat(side * side);
      drawThumbnail(canvas, { colors, grid, width: side, height: side, window });
      const [red, , blue] = canvas.getContext('2d').getImageData(5, 5, 1, 1).data;
      return [canvas.width, canvas.height, blue > red + 20];
    };
    return [draw(40, [1, 1, 20, 12]), draw(256)];
  });
  assert.deepEqual(small, [160, 96, true]);
  assert.deepEqual(large, [512, 512, true]);
});

test('the animation loop stops when no board is on screen', async (t) => {
  const page = await openStage(t);
  await page.evaluate(async () => {
    const { canvas } = await window.stage.show(window.stage.createView(), 320, 176);
    const request = window.requestAnimationFrame;
    window.waitingFrames = 1;
    window.requestAnimationFrame = (paint) => {
      const id = request((nowMs) => {
        window.waitingFrames = 0;
        paint(nowMs);
      });
      window.waitingFrames = 1;
      return id;
    };
    canvas.hidden = true;
  });
  await page.waitForFunction(() => window.waitingFrames === 0, null, { polling: 20 });
});

test('every effect is heard, and nothing clips when fifty boulders land at once', async (t) => {
  const page = await openStage(t);
  const peaks = await page.evaluate(async () => {
    const { Channel, createLimiter } = await import('../../web_client/engine/audio/synth.js');
    const { EFFECTS } = await import('../../web_client/games/caves/effects.js');
    const { LATER_EFFECTS } = await import('../../web_client/games/caves/later/sound.js');
    const { CUES, createEffectPlayer } = await import('../../web_client/engine/audio/effects.js');
    const { Music } = await import('../../web_client/engine/audio/music.js');
    const { playTick } = await import('../../web_client/games/caves/sound.js');
    const { createView, CaveEvent, E } = window.stage;
    async function peakOf(perform) {
      const context = new OfflineAudioContext(2, 44100, 44100);
      const channel = new Channel(createLimiter(context));
      // A compressor starts out quiet, which would flatter the first moments.
      context.suspend(0.5).then(() => {
        perform(createEffectPlayer(channel, context), channel);
        return context.resume();
      });
      const samples = (await context.startRendering()).getChannelData(0);
      return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
    }
    const landing = { kind: CaveEvent.LANDING, x: 2, y: 2, value: E.BOULDER };
    const [board] = createView().boards;
    const land = (count) => (play) =>
      playTick(play, { board, changes: [], events: Array(count).fill(landing) }, 0);
    const each = {};
    const effects = { ...EFFECTS, ...LATER_EFFECTS, ...CUES };
    for (const name in effects) each[name] = await peakOf((play) => play(effects[name]));
    each.music = await peakOf((_, channel) => new Music(channel).schedule(0.5, 1));
    const everything = await peakOf((_, channel) => {
      for (let i = 0; i < 5; i++) channel.play(Object.values(effects).flat());
    });
    return { each, one: await peakOf(land(1)), fifty: await peakOf(land(50)), everything };
  });
  for (const [name, peak] of Object.entries(peaks.each))
    assert.ok(peak > 0.003, `${name}: ${peak}`);
  assert.ok(peaks.fifty > 0 && peaks.fifty < 2 * peaks.one, JSON.stringify(peaks));
  assert.ok(peaks.everything < 1, String(peaks.everything));
});

test('after an interruption, the next gesture brings the sound back', async (t) => {
  const page = await openStage(t);
  await page.evaluate(async () => {
    const { createAudio } = await import('../../web_client/engine/audio/audio.js');
    window.context = new AudioContext();
    createAudio(window.context);
  });
  for (const gesture of [() => page.keyboard.press('x'), () => page.mouse.click(5, 5)]) {
    await page.evaluate(() => window.context.suspend());
    await gesture();
    await page.waitForFunction(() => window.context.state === 'running');
  }
});

test('the cause of an expedition’s death is read from the board, as after a seek', async (t) => {
  const page = await openStage(t);
  const fate = await page.evaluate(async () => {
    const { game } = await import('../../web_client/games/expedition/game.js');
    const { Counter, Kind, State } = await import('../../web_client/games/expedition/numbers.js');
    return game.fate({ counters: { [Counter.STATE]: State.DEAD, [Counter.KILLER]: Kind.JUMPER } });
  });
  assert.equal(fate, 'flattened by a jumper');
});

test('the boss’s health stays in sight during a caption', async (t) => {
  const page = await openStage(t);
  const shown = await page.evaluate(async () => {
    const { Counter, State } = await import('../../web_client/games/expedition/numbers.js');
    const { INKS } = await import('../../web_client/engine/render/palette.js');
    const { painter } = await import('../../web_client/games/expedition/painter/scene.js');
    const [board] = window.stage.createView().boards;
    const values = { STATE: State.PLAYING, FLOOR: 10, BOSS_HEALTH: 25, BOSS_MAX_HEALTH: 50 };
    Object.assign(board, {
      subcells: 32,
      counters: Object.keys(Counter).map((name) => values[name] ?? 0),
    });
    board.cells.fill(0);
    const viewport = { width: 400, height: 300, ratio: 1 };
    const context = new OffscreenCanvas(viewport.width, viewport.height).getContext('2d');
    // The miner has just arrived, so the floor's name is the caption.
    const scene = painter.createScene({}, board, { viewport, following: true });
    const frame = { board, options: {}, calm: true, elapsedMs: 0 };
    scene.update(frame);
    scene.draw(context, frame);
    const column = new DataView(context.getImageData(100, 200, 1, 100).data.buffer);
    const colors = Array.from({ length: 100 }, (_, y) => column.getUint32(4 * y) >>> 8);
    return colors.includes(parseInt(INKS.O.slice(1), 16));
  });
  assert.ok(shown);
});
