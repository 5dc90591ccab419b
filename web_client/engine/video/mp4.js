// Writes encoded tracks as an MP4 (ISO 14496-12). The index comes first and the tracks are
// interleaved, so that a chat can play and seek it while it downloads.

/**
 * @typedef {{bytes: Uint8Array, timeUs: number, key: boolean}} Sample
 *
 * @typedef {object} Track
 * @property {'avc1' | 'vp09' | 'mp4a' | 'Opus'} format
 * @property {Sample[]} samples In the order in which they are shown.
 * @property {Uint8Array} description The encoder's, or empty.
 * @property {{width: number, height: number}} [picture] None for sound, which is in stereo.
 *
 * @typedef {number | string | Uint8Array | any[]} Field A byte, ASCII text, or a list of fields.
 */

/** Of the sound, and the unit of every time in the file. */
export const SAMPLE_RATE = 48000;

/** @type {(value: number) => number[]} */
const u16 = (value) => [(value >>> 8) & 255, value & 255];
/** @type {(...values: number[]) => Field} */
const u32 = (...values) => values.map((value) => [u16(value >>> 16), u16(value)]);
/** @param {number} count */
const zeros = (count) => new Uint8Array(count);
/** @param {number} us */
const ticksOf = (us) => Math.round((us * SAMPLE_RATE) / 1e6);

/** @type {(field: Field) => number[]} */
function bytesOf(field) {
  if (typeof field === 'number') return [field];
  if (typeof field === 'string') return [...field].map((letter) => letter.charCodeAt(0));
  return field instanceof Uint8Array ? [...field] : field.flatMap(bytesOf);
}

/** @type {(type: string, ...fields: Field[]) => Uint8Array} */
function box(type, ...fields) {
  const body = bytesOf(fields);
  return Uint8Array.from(bytesOf([u32(8 + body.length), type]).concat(body));
}

/** @type {(type: string, rows: Field[]) => Uint8Array} */
const table = (type, rows) => box(type, u32(0, rows.length), rows);

/** @type {(tag: number, ...fields: Field[]) => Field} */
const descriptor = (tag, ...fields) => [tag, bytesOf(fields).length, fields];

const IDENTITY = u32(0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x40000000);
const AAC_LC_48K_STEREO = [0x11, 0x90];
const USUAL_OPUS_PRE_SKIP = [0x38, 0x01];

/** What a decoder is set up with. @type {Record<Track['format'], (description: Uint8Array) => Field>} */
const CONFIGURATIONS = {
  avc1: (description) => box('avcC', description),
  // Profile 0, level 3.1, 8 bits in 4:2:0, and the colours left to the stream.
  vp09: () => box('vpcC', u32(1 << 24), 0, 31, 0x82, 2, 2, 2, u16(0)),
  mp4a() {
    const decoder = descriptor(4, 0x40, 0x15, zeros(11), descriptor(5, AAC_LC_48K_STEREO));
    return box('esds', u32(0), descriptor(3, zeros(3), decoder, descriptor(6, 2)));
  },
  Opus(head) {
    const [low, high] = head.length ? head.subarray(10) : USUAL_OPUS_PRE_SKIP;
    return box('dOps', 0, 2, high, low, u32(SAMPLE_RATE), u16(0), 0);
  },
};

/** @param {Track} track */
function sampleEntry({ format, description, picture }) {
  const dpi = u32(72 << 16, 72 << 16, 0);
  const fields = picture
    ? [zeros(16), u16(picture.width), u16(picture.height), dpi, u16(1), zeros(32), u32(0x18ffff)]
    : [zeros(8), u16(2), u16(16), u32(0), u16(SAMPLE_RATE), u16(0)];
  return box(format, zeros(6), u16(1), fields, CONFIGURATIONS[format](description));
}

/** Each sample is a chunk of its own.
 * @type {(track: Track, duration: number, offsetOf: (sample: Sample) => number) => Field} */
function sampleTable(track, duration, offsetOf) {
  const { samples, picture } = track;
  const starts = samples.map(({ timeUs }) => ticksOf(timeUs - samples[0].timeUs));
  const lengths = starts.map((start, i) => Math.max(1, (starts[i + 1] ?? duration) - start));
  const keys = samples.flatMap(({ key }, i) => (key ? [u32(i + 1)] : []));
  const timing = lengths.map((length) => u32(1, length));
  const sizes = samples.map(({ bytes }) => u32(bytes.length));
  const offsets = samples.map((sample) => u32(offsetOf(sample)));
  return box(
    'stbl',
    table('stsd', [sampleEntry(track)]),
    table('stts', timing),
    picture ? table('stss', keys) : [],
    table('stsc', [u32(1, 1, 1)]),
    box('stsz', u32(0, 0, sizes.length), sizes),
    table('stco', offsets),
  );
}

/** @type {(track: Track, id: number, duration: number, samples: Field) => Field} */
function trackBox({ picture }, id, duration, samples) {
  const [ENABLED, IN_THIS_FILE, NO_LANGUAGE] = [3, 1, 0x55c4];
  const size = u32((picture?.width ?? 0) << 16, (picture?.height ?? 0) << 16);
  const volume = [u16(picture ? 0 : 0x100), u16(0)];
  return box(
    'trak',
    box('tkhd', u32(ENABLED, 0, 0, id, 0, duration, 0, 0, 0), volume, IDENTITY, size),
    box(
      'mdia',
      box('mdhd', u32(0, 0, 0, SAMPLE_RATE, duration), u16(NO_LANGUAGE), u16(0)),
      box('hdlr', u32(0, 0), picture ? 'vide' : 'soun', zeros(13)),
      box(
        'minf',
        picture ? box('vmhd', u32(1, 0, 0)) : box('smhd', u32(0, 0)),
        box('dinf', table('dref', [box('url ', u32(IN_THIS_FILE))])),
        samples,
      ),
    ),
  );
}

/** @type {(tracks: Track[], duration: number, offsetOf: (sample: Sample) => number) => Uint8Array} */
function movieBox(tracks, duration, offsetOf) {
  const playback = [u32(0x10000), u16(0x100), zeros(10), IDENTITY, zeros(24)];
  return box(
    'moov',
    box('mvhd', u32(0, 0, 0, SAMPLE_RATE, duration), playback, u32(tracks.length + 1)),
    tracks.map((track, i) =>
      trackBox(track, i + 1, duration, sampleTable(track, duration, offsetOf)),
    ),
  );
}

/** @type {(tracks: Track[], durationUs: number) => Blob} */
export function writeMp4(tracks, durationUs) {
  const samples = tracks.flatMap((track) => track.samples).sort((a, b) => a.timeUs - b.timeUs);
  const offsets = new Map();
  let size = 8;
  for (const sample of samples) {
    offsets.set(sample, size);
    size += sample.bytes.length;
  }
  const type = box('ftyp', 'isom', u32(0x200), 'isom', 'iso2', 'mp41');
  const duration = ticksOf(durationUs);
  const start = type.length + movieBox(tracks, duration, () => 0).length;
  const movie = movieBox(tracks, duration, (sample) => start + offsets.get(sample));
  const data = Uint8Array.from(bytesOf([u32(size), 'mdat']));
  const parts = [type, movie, data, ...samples.map(({ bytes }) => bytes)];
  return new Blob(/** @type {BlobPart[]} */ (parts), { type: 'video/mp4' });
}
