import assert from 'node:assert/strict';
import { webcrypto } from 'node:crypto';
import { test } from 'node:test';
import { Element as E } from '../../web_client/games/caves/later/numbers.js';
import {
  blankDraft,
  cellsOf,
  cutByResize,
  paint,
  resize,
  withKeys,
} from '../../web_client/screens/editor/draft.js';
import { DraftEditor, MAX_UNDO } from '../../web_client/screens/editor/draft_editor.js';
import { DraftStore, storageKey } from '../../web_client/screens/editor/draft_store.js';
import { PALETTE, SWATCHES } from '../../web_client/screens/editor/elements.js';
import { ALL_OPTIONS, otherKeys } from '../../web_client/screens/editor/option_table.js';
import { readOption, writeOption } from '../../web_client/screens/editor/options.js';

globalThis.crypto ??= webcrypto; // Node 18 has no such global.

// In these pictures 1 is dirt, 2 brick, 3 steel and 9 a boulder.
const draftOf = (picture, keys = {}) => {
  const rows = picture.split(' ');
  return { width: rows[0].length, height: rows.length, grid: rows.join(''), keys };
};
const pictureOf = ({ grid, width }) => grid.match(new RegExp(`.{${width}}`, 'g')).join(' ');

function editorWith(picture, tool, brush = {}) {
  const editor = new DraftEditor(draftOf(picture));
  editor.take(tool);
  editor.setBrush({ element: E.BOULDER, ...brush });
  return editor;
}

function stroke(editor, ...points) {
  const [first, ...rest] = points.map(([x, y]) => ({ x, y }));
  editor.press(first);
  for (const at of rest) editor.moveTo(at);
  editor.release();
  return pictureOf(editor.draft);
}

const DIRT = '1111 1111 1111';

// prettier-ignore
for (const [name, before, tool, brush, points, after] of [
  ['a fast pencil leaves no gaps', DIRT, 'pencil', {}, [[0, 0], [3, 0], [3, 2]], '9999 1119 1119'],
  ['a line follows only its last end', DIRT, 'line', {}, [[0, 0], [3, 0], [2, 2]], '9111 1911 1191'],
  ['a rectangle stops at the edge', DIRT, 'rectangle', {}, [[3, 2], [-5, -5]], '9999 9119 9999'],
  ['a filled rectangle', DIRT, 'rectangle', { solid: true }, [[0, 0], [2, 2]], '9991 9991 9991'],
  ['a fill crosses no corner or edge', '1121 1211 2111', 'fill', {}, [[0, 0]], '9921 9211 2111'],
  ['a random fill takes only ground', '0123', 'scatter', { density: 1 }, [[0, 0], [3, 0]], '9923'],
  ['a press outside draws nothing', DIRT, 'pencil', {}, [[4, 0]], DIRT],
]) {
  test(name, () => assert.equal(stroke(editorWith(before, tool, brush), ...points), after));
}

test('a random fill keeps to its density', () => {
  const editor = editorWith(Array(100).fill('1'.repeat(100)).join(' '), 'scatter', {
    density: 0.2,
  });
  const count = stroke(editor, [0, 0], [99, 99]).split('9').length - 1;
  assert.ok(count > 1600 && count < 2400, `${count} is ten deviations from 2,000`);
});

test('a selection moves as far as the edge, copies and erases', () => {
  const editor = editorWith('2900 0000', 'select');
  stroke(editor, [0, 0], [1, 0]);
  assert.equal(stroke(editor, [0, 0], [3, 1]), '1100 0029');
  editor.setBrush({ copy: true });
  assert.equal(stroke(editor, [2, 1], [2, 0]), '1129 0029');
  editor.eraseSelection();
  assert.equal(pictureOf(editor.draft), '1111 0029');
});

test('undo takes back a stroke or a typed word, and a new edit ends redo', () => {
  const editor = editorWith('111', 'pencil');
  stroke(editor, [0, 0], [1, 0]);
  stroke(editor, [0, 0]);
  for (const Name of ['a', 'ab']) editor.commit(withKeys(editor.draft, { Name }), 'name');
  assert.equal(editor.past.length, 2);
  editor.undo();
  editor.undo();
  assert.deepEqual(editor.draft, draftOf('111'));
  editor.redo();
  assert.equal(stroke(editor, [2, 0]), '999');
  assert.deepEqual(editor.future, []);
  for (let i = 0; i < MAX_UNDO; i++) editor.commit(withKeys(editor.draft, { Name: `${i}` }));
  assert.equal(editor.past.length, MAX_UNDO);
});

test('resizing carries the frame along', () => {
  assert.equal(pictureOf(resize(draftOf('333 392 333'), 4, 4)), '3333 3912 3113 3333');
  assert.equal(pictureOf(resize(draftOf('3333 3912 3113 3333'), 3, 3)), '333 392 333');
});

test('a resize says what it would cut, and carries the window along', () => {
  const draft = {
    ...draftOf('3333 39O2 3113 3333'),
    window: { left: 1, top: 0, right: 3, bottom: 2 },
  };
  assert.deepEqual(cutByResize(draft, 3, 4), [E.STEEL, E.EXIT, E.DIRT, E.STEEL]);
  assert.deepEqual(cutByResize(draft, 4, 9), []);
  assert.deepEqual(resize(draft, 6, 2).window, { left: 1, top: 0, right: 5, bottom: 1 });
});

test('the palette has every element once, under its own name, and the classic ones first', () => {
  const sorted = (elements) => elements.sort((a, b) => a - b);
  assert.deepEqual(sorted(SWATCHES.map(({ element }) => element)), sorted(Object.values(E)));
  assert.equal(new Set(SWATCHES.map(({ name }) => name)).size, SWATCHES.length);
  const inSight = Object.values(PALETTE).flat();
  assert.ok(inSight.every(({ element }) => element < E.DIRT_2));
  assert.deepEqual(SWATCHES.slice(0, inSight.length), inSight);
});

test('a grid is text for every element, and as ever for the classic ones', () => {
  const elements = [E.DIAMOND, E.NITRO_TRIGGERED, E.UNKNOWN];
  const draft = paint(
    draftOf('111'),
    [0, 1, 2].map((x) => ({ x, y: 0 })),
    ({ x }) => elements[x],
  );
  assert.equal(draft.grid, ';\u0080\u0116');
  assert.deepEqual([...cellsOf(JSON.parse(JSON.stringify(draft)))], elements);
});

const option = (key) => ALL_OPTIONS.find((item) => item.key === key);

test('typing a number for one difficulty leaves the others as they were', () => {
  for (const levels of ALL_OPTIONS.filter(({ kind }) => kind === 'levels')) {
    const before = readOption(blankDraft(), levels);
    const typed = ['2', '25', '', '25'].reduce(
      (draft, text) => writeOption(draft, levels, 1, text),
      blankDraft(),
    );
    assert.deepEqual(readOption(typed, levels), [before[0], '25', ...before.slice(2)], levels.key);
  }
});

test('a set is stored once for all its drafts, and goes with the last', () => {
  const items = new Map();
  const store = new DraftStore(() => ({
    length: items.size,
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  }));
  const [one, other] = [1, 2].map((cave) =>
    store.add(blankDraft(), { source: { id: store.addSource('[BDCFF]'), cave } }),
  );
  assert.equal(items.size, 3);
  store.remove(one.id);
  assert.equal(store.sourceText(other.source.id), '[BDCFF]');
  store.remove(other.id);
  assert.equal(items.size, 0);
});

test('a setting changes its own word and nothing else', () => {
  const keys = {
    CaveTime: '60 50',
    PushingBoulderProb: '0.25 0.9',
    SlimePermeabilityC64: '3',
    EXPLOSION3S: 'DIRT',
  };
  let draft = draftOf('1', keys);
  assert.deepEqual(readOption(draft, option('CaveTime')), ['60', '50', '50', '50', '50']);
  draft = writeOption(draft, option('CaveTime'), 2, '7');
  draft = writeOption(draft, option('PushingBoulderProb'), 0, '57');
  draft = writeOption(draft, option('SlimePermeability'), 1, '10');
  assert.deepEqual(draft.keys, {
    CaveTime: '60 50 7 50 50',
    PushingBoulderProb: '0.57 0.9',
    SlimePermeability: '1 0.1 1 1 1',
    EXPLOSION3S: 'DIRT',
  });
  assert.deepEqual(otherKeys(draft), [['EXPLOSION3S', 'DIRT']]);
});

test('the draft store skips damage, and holds what a full storage refuses until there is room', () => {
  const items = new Map([[storageKey('damaged'), '{']]);
  const storage = {
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => (items.size < 2 ? items.set(key, value) : assert.fail('full')),
    removeItem: (key) => items.delete(key),
  };
  const draftStore = new DraftStore(() => storage);
  const [first, second] = [draftStore.add(blankDraft()), draftStore.add(draftOf('9'))];
  assert.deepEqual([draftStore.list().length, draftStore.isSaved(second.id)], [2, false]);
  draftStore.remove(first.id);
  assert.deepEqual(new DraftStore(() => storage).list(), [second]);
});
