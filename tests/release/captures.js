// What a capture of a socket's records comes to, in a form that JSON keeps.
import assert from 'node:assert/strict';
import { FORECAST_KIND, readForecast } from '../../web_client/wire/forecast.js';
import { readRecords } from '../../web_client/wire/records.js';
import { View } from '../../web_client/wire/view.js';

export function boardsOf(capture) {
  const view = new View();
  view.on('desync', assert.fail);
  view.applyMessage(capture);
  return view.boards.map(({ tick, cells, details, counters }) => ({
    tick,
    cells: cells.join(' '),
    ...(details && { details: details.join(' ') }),
    counters: [...counters],
  }));
}

const outcomesOf = (branch) =>
  [...branch.branches].map(([choice, next]) => `${choice}: ${next.outcome} [${outcomesOf(next)}]`);

export const forecastsIn = (capture) =>
  [...readRecords(capture)]
    .filter(({ kind }) => kind === FORECAST_KIND)
    .slice(-2) // a tree is long as text
    .map(readForecast)
    .map(({ turn, tick, root }) => ({ turn, tick, outcomes: outcomesOf(root).join(' ') }));
