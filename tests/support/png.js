// PNG files of 8 bits a channel: enough to write the client's sprites, and to read what the server draws.
import assert from 'node:assert/strict';
import { deflateSync, inflateSync } from 'node:zlib';
import { crc32 } from './zip.js';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const INDEXED = 3;

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Each pixel's index is the code of its letter. Letters that `palette` lacks are clear. */
export function spriteToPng(sprite, palette) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, INDEXED, 0, 0, 0]);
  header.writeUInt32BE(sprite[0].length);
  header.writeUInt32BE(sprite.length, 4);
  const colors = Array.from({ length: 128 }, (_, code) =>
    Buffer.from((palette[String.fromCharCode(code)] ?? '#00000000').slice(1).padEnd(8, 'f'), 'hex'),
  );
  const rows = Buffer.from(sprite.map((row) => `\0${row}`).join(''));
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    chunk('PLTE', Buffer.concat(colors.map((color) => color.subarray(0, 3)))),
    chunk('tRNS', Buffer.from(colors.map((color) => color[3]))),
    chunk('IDAT', deflateSync(rows, { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function paeth(left, up, corner) {
  const off = (value) => Math.abs(left + up - corner - value);
  if (off(left) <= off(up) && off(left) <= off(corner)) return left;
  return off(up) <= off(corner) ? up : corner;
}

const PREDICTORS = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];

/** `pixels` has a byte for each if the file is indexed, and otherwise red, green and blue. */
export function readPng(file) {
  assert.deepEqual(file.subarray(0, 8), SIGNATURE);
  const chunks = {};
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const data = file.subarray(at + 8, at + 8 + file.readUInt32BE(at));
    (chunks[file.toString('latin1', at + 4, at + 8)] ??= []).push(data);
  }
  const [width, height] = [0, 4].map((at) => chunks.IHDR[0].readUInt32BE(at));
  const step = chunks.IHDR[0][9] === INDEXED ? 1 : 3;
  const [stride, filtered] = [width * step, inflateSync(Buffer.concat(chunks.IDAT))];
  const pixels = Buffer.alloc(stride * height);
  for (let y = 0; y < height; y++) {
    const predict = PREDICTORS[filtered[y * (stride + 1)]];
    for (let x = 0, at = y * stride; x < stride; x++, at++) {
      const left = x < step ? 0 : pixels[at - step];
      const corner = x < step || y === 0 ? 0 : pixels[at - stride - step];
      pixels[at] = filtered[at + y + 1] + predict(left, y ? pixels[at - stride] : 0, corner);
    }
  }
  return { width, height, pixels, palette: chunks.PLTE, opacity: chunks.tRNS };
}
