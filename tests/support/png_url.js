// Small PNG files, sound or spoilt.
import { deflateSync, gzipSync } from 'node:zlib';

export function pngChunk(type, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  const gzip = gzipSync(chunk.subarray(4, -4)); // which ends with the same checksum, and a size
  chunk.writeUInt32BE(gzip.readUInt32LE(gzip.length - 8), chunk.length - 4);
  return chunk;
}

/** A black picture as a data: URL, with an `extra` chunk and bytes `after` its end if asked. */
export function pngUrl({ width = 2, extra = Buffer.alloc(0), after = Buffer.alloc(0) } = {}) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 1, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  const file = Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    pngChunk('IHDR', header),
    extra,
    pngChunk('IDAT', deflateSync(Buffer.alloc(width + 1))),
    pngChunk('IEND', Buffer.alloc(0)),
    after,
  ]);
  return `data:image/png;base64,${file.toString('base64')}`;
}
