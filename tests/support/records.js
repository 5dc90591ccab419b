// Small feeds for tests of the client: one board of one cell, which holds the tick modulo 64.
import { Kind, WIRE_VERSION } from '../../web_client/wire/records.js';

const varint = (value) =>
  value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];

export function record(head, timeMs, body) {
  const rest = [...varint(timeMs), ...body];
  return [head, ...varint(rest.length), ...rest];
}

export const message = (...records) => Uint8Array.from(records.flat());

export const keyframe = (timeMs, tick = 0) =>
  record(Kind.KEYFRAME, timeMs, [...varint(tick), 0, 1, 1, 1, tick % 64, 0, 0, 0]);

export const snapshot = (timeMs, tick = 0) => [
  ...record(Kind.RESET, timeMs, [WIRE_VERSION]),
  ...keyframe(timeMs, tick),
];

export const delta = (timeMs, tick) => record(Kind.DELTA, timeMs, [tick % 256, 1, 1, 1, tick % 64]);

export const json = (kind, timeMs, topic, text) =>
  record(kind, timeMs, [topic.length, ...Buffer.from(topic + text)]);
