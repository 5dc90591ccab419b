import assert from 'node:assert/strict';
import { test } from 'node:test';
import { listNames } from '../../web_client/lib/format.js';
import { firstLetters } from '../../web_client/lib/letters.js';

test('a name written from right to left cannot change places with its neighbours', () => {
  assert.equal(listNames(['Ada', 'דנה', 'علي']), 'Ada, \u2068דנה\u2069, \u2068علي\u2069');
});

test('text is cut between letters, however many code points each takes', () => {
  assert.equal(firstLetters('e\u0301🇳🇿👍🏽x', 3), 'e\u0301🇳🇿👍🏽');
});
