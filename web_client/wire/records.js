// Cuts a message into records, and reads the numbers they are made of. See docs/reference/wire.md.

export const WIRE_VERSION = 1;
export const MAX_BOARDS = 16;
export const Kind = Object.freeze({
  RESET: 0,
  BOARDS: 1,
  KEYFRAME: 2,
  DELTA: 3,
  DOCUMENT: 4,
  NOTE: 5,
});

const MAX_VARINT_BYTES = 7;
const utf8 = new TextDecoder();

/** @typedef {{kind: number, board: number, timeMs: number, body: Uint8Array}} WireRecord */

/** Bytes that break the format, or do not follow on from those before. */
export class WireError extends Error {}

/** A feed in another version of the format. */
export class VersionError extends WireError {}

export class Reader {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get left() {
    return this.#bytes.length - this.#at;
  }

  byte() {
    if (this.left === 0) throw new WireError('a record is cut short');
    return this.#bytes[this.#at++];
  }

  /** @param {number} size */
  bytes(size) {
    if (size > this.left) throw new WireError('a record is cut short');
    return this.#bytes.subarray(this.#at, (this.#at += size));
  }

  varint() {
    let value = 0;
    for (let place = 0; place < MAX_VARINT_BYTES; place++) {
      const byte = this.byte();
      value += (byte & 127) * 128 ** place;
      if (byte < 128) return value;
    }
    throw new WireError('a number is too long');
  }

  /** @param {number} most */
  upTo(most) {
    const value = this.varint();
    if (value > most) throw new WireError('a number is out of range');
    return value;
  }

  unsigned() {
    return this.upTo(0xffffffff);
  }

  signed() {
    const zigzag = this.unsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /**
   * A count, then that many items.
   * @template Item
   * @param {number} most
   * @param {() => Item} readItem
   */
  list(most, readItem) {
    return Array.from({ length: this.upTo(most) }, readItem);
  }

  /** @returns {{topic: string, value: any}} */
  topicAndJson() {
    const topic = utf8.decode(this.bytes(this.byte()));
    const json = utf8.decode(this.bytes(this.left));
    try {
      return { topic, value: json ? JSON.parse(json) : undefined };
    } catch {
      throw new WireError(`the topic ${topic} does not hold JSON`);
    }
  }
}

/**
 * Throws a WireError unless `bytes` are whole records of this version.
 * @param {Uint8Array} bytes
 */
export function readRecords(bytes) {
  const message = new Reader(bytes);
  /** @type {WireRecord[]} */
  const records = [];
  while (message.left > 0) {
    const head = message.byte();
    const reader = new Reader(message.bytes(message.varint()));
    const timeMs = reader.varint();
    const record = { kind: head & 15, board: head >> 4, timeMs, body: reader.bytes(reader.left) };
    if (record.kind === Kind.RESET && record.body[0] !== WIRE_VERSION) {
      throw new VersionError('The server speaks another version. Reload the page.');
    }
    records.push(record);
  }
  return records;
}
