import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { test } from 'node:test';
import { exportedArt, pathOf } from '../support/exported_art.js';
import { readPng } from '../support/png.js';

test("the PNG files hold the client's art as it is now", () => {
  for (const [name, png] of Object.entries(exportedArt())) {
    const same = isDeepStrictEqual(readPng(readFileSync(pathOf(name))), readPng(png));
    assert.ok(same, `${name} is out of date: run node tests/support/exported_art.js`);
  }
});
