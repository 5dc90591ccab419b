// What NATS's own tool `nsc` would make: an operator, an account and a user, with fresh keys.
import { generateKeyPairSync, sign } from 'node:crypto';

const Role = { OPERATOR: 14 << 3, ACCOUNT: 0, USER: 20 << 3, SEED: 18 << 3 };
const UNLIMITED = { subs: -1, data: -1, payload: -1 };

function crc16(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return [crc & 0xff, crc >> 8];
}

/** Base 32, with a checksum. */
function encodeKey(bytes) {
  const bits = [...bytes, ...crc16(bytes)].map((byte) => byte.toString(2).padStart(8, '0'));
  const letter = (five) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'[parseInt(five.padEnd(5, '0'), 2)];
  return bits.join('').replace(/.{1,5}/g, letter);
}

function newKey(role) {
  const { privateKey } = generateKeyPairSync('ed25519');
  const { x, d } = privateKey.export({ format: 'jwk' });
  return {
    privateKey,
    id: encodeKey([role, ...Buffer.from(x, 'base64url')]),
    seed: encodeKey([Role.SEED | (role >> 5), (role & 31) << 3, ...Buffer.from(d, 'base64url')]),
  };
}

function jwt(issuer, subject, nats) {
  const claims = { iss: issuer.id, sub: subject.id, iat: 1, nats: { ...nats, version: 2 } };
  const signed = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${signed}.${sign(null, Buffer.from(signed), issuer.privateKey).toString('base64url')}`;
}

const block = (name, text) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;

/** The text of a server's configuration, and of the .creds file that it admits. */
export function operatorSetup() {
  const [operator, account, user] = [Role.OPERATOR, Role.ACCOUNT, Role.USER].map(newKey);
  const limits = { ...UNLIMITED, conn: -1 };
  return {
    config: [
      `operator: "${jwt(operator, operator, { type: 'operator' })}"`,
      'resolver: MEMORY',
      `resolver_preload: { ${account.id}: "${jwt(operator, account, { type: 'account', limits })}" }`,
    ].join('\n'),
    creds:
      block('NATS USER JWT', jwt(account, user, { type: 'user', ...UNLIMITED })) +
      block('USER NKEY SEED', user.seed),
  };
}
