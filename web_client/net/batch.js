// Reads that are asked for at the same moment go as one request, to `api/batch`.
import { Api, ApiError } from './api.js';

/**
 * @typedef {object} Read
 * @property {string} target
 * @property {(answer: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @type {Map<string, Read[]>} By token. */
const waiting = new Map();

/** @type {(api: Api, reads: Read[]) => Promise<void>} */
async function send(api, reads) {
  if (reads.length === 1) return reads[0].resolve(await api.get(reads[0].target));
  const targets = [...new Set(reads.map(({ target }) => target))];
  const { items } = await api.get(
    `api/batch?${new URLSearchParams(targets.map((target) => ['get', target]))}`,
  );
  for (const { target, resolve, reject } of reads) {
    const { status, body } = items[targets.indexOf(target)];
    if (status === 200) resolve(body);
    else reject(new ApiError(status, body.error));
  }
}

/**
 * As Api.get, for a route that the server allows in a batch.
 * @type {(token: string, path: string, query?: import('./api.js').Query) => Promise<any>}
 */
export function getInBatch(token, path, query) {
  const api = new Api({ token });
  const target = path + new URL(api.url(path, query)).search;
  const reads = waiting.get(token) ?? [];
  if (reads.length === 0) {
    waiting.set(token, reads);
    setTimeout(() => {
      waiting.delete(token);
      send(api, reads).catch((error) => reads.forEach(({ reject }) => reject(error)));
    });
  }
  return new Promise((resolve, reject) => reads.push({ target, resolve, reject }));
}
