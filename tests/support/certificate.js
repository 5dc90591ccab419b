// Self-signed certificates, in a folder that goes when the process ends.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-tls-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

const P256 = 'ec -pkeyopt ec_paramgen_curve:P-256';

/** Gives the paths `{cert, key}`. `name` is also the certificate's common name. */
export function makeCertificate(name, { algorithm = P256, address = '127.0.0.1' } = {}) {
  const [cert, key] = ['cert', 'key'].map((part) => path.join(folder, `${name}-${part}.pem`));
  const options = `req -x509 -nodes -subj /CN=${name} -addext subjectAltName=IP:${address}`;
  const args = [...`${options} -newkey ${algorithm}`.split(' '), '-out', cert, '-keyout', key];
  execFileSync('openssl', args, { stdio: 'ignore' });
  return { cert, key };
}

export const tlsFlags = ({ cert, key }) => ['--tls-cert', cert, '--tls-key', key];
