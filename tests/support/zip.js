// Writes zip files, sound or not.
import { deflateRawSync, gzipSync } from 'node:zlib';

/** A gzip stream ends with the checksum that a zip needs too, and then the size. */
export function crc32(bytes) {
  const packed = gzipSync(bytes, { level: 1 });
  return packed.readUInt32LE(packed.length - 8);
}

function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}

/** Packs bytes once, for use in any number of members. */
export function pack(content) {
  const bytes = Buffer.from(content);
  return { packed: deflateRawSync(bytes), crc: crc32(bytes), size: bytes.length };
}

const UTF8_NAME = 0x800;

/** `members` are `{name, packed, crc, size, flags, mode}`; a name may be a Buffer. */
export function zipOf(members) {
  const body = [];
  const directory = [];
  let offset = 0;
  for (const { name, packed, crc, size, flags = UTF8_NAME, mode = 0o100644 } of members) {
    const path = Buffer.from(name);
    const sizes = fields([4, crc], [4, packed.length], [4, size], [2, path.length], [2, 0]);
    const shared = Buffer.concat([fields([2, 20], [2, flags], [2, 8], [4, 0]), sizes]);
    const local = Buffer.concat([fields([4, 0x04034b50]), shared, path, packed]);
    const place = fields([6, 0], [2, 0], [2, mode], [4, offset]);
    directory.push(fields([4, 0x02014b50], [2, 0x0314]), shared, place, path);
    body.push(local);
    offset += local.length;
  }
  const listed = Buffer.concat(directory);
  const counts = fields([4, 0], [2, members.length], [2, members.length]);
  const end = [fields([4, 0x06054b50]), counts, fields([4, listed.length], [4, offset], [2, 0])];
  return Buffer.concat([...body, listed, ...end]);
}
