// Calls the routes of docs/reference/api.md. Paths are relative, such as `api/sets`, so that
// the pages work under any sub-path.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

const TIMEOUT_MS = 20000;

/** `message` is fit to show to a person. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export class Api {
  #identity;
  #base;
  /** Called for each answer of 401, as to a device that has been signed out. */
  onUnauthorised = () => {};

  /**
   * @param {{token?: string}} [identity] read at each call, so an imported token takes effect
   * @param {string} [base]
   */
  constructor(identity = {}, base = document.baseURI) {
    this.#identity = identity;
    this.#base = base;
  }

  /**
   * @param {string} path
   * @param {Query} [query] null, undefined and empty values are left out
   */
  url(path, query = {}) {
    const url = new URL(path, this.#base);
    for (const [name, value] of Object.entries(query)) {
      if ((value ?? '') !== '') url.searchParams.set(name, String(value));
    }
    return url.href;
  }

  /**
   * @param {string} path
   * @param {Query} [query]
   * @returns {Promise<any>}
   */
  get(path, query) {
    return this.#request(this.url(path, query), (response) => response.json());
  }

  /**
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  post(path, body = {}) {
    return this.#send('POST', path, body);
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  patch(path, body) {
    return this.#send('PATCH', path, body);
  }

  /** @param {string} path */
  delete(path) {
    return this.#send('DELETE', path);
  }

  /** @type {(path: string, body: object) => Promise<Blob>} A POST that is answered with a file. */
  postForFile = (path, body) =>
    this.#request(this.url(path), (response) => response.blob(), 'POST', JSON.stringify(body));

  /** @type {(path: string, file: Blob, query?: Query) => Promise<any>} */
  upload = (path, file, query) =>
    this.#request(this.url(path, query), (response) => response.json(), 'POST', file);

  /** @param {string} path */
  async bytes(path) {
    return new Uint8Array(await this.#request(this.url(path), (answer) => answer.arrayBuffer()));
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  #send(method, path, body) {
    return this.#request(this.url(path), (answer) => answer.json(), method, JSON.stringify(body));
  }

  /**
   * @template Result
   * @param {string} url
   * @param {(response: Response) => Promise<Result>} read
   * @param {string} [method]
   * @param {string | Blob} [body]
   */
  async #request(url, read, method = 'GET', body) {
    const headers = new Headers();
    if (typeof body === 'string') headers.set('Content-Type', 'application/json');
    if (this.#identity.token) headers.set('Authorization', `Bearer ${this.#identity.token}`);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const unreachable = () => Promise.reject(new ApiError(0, 'The server could not be reached.'));
    const response = await fetch(url, { method, headers, body, signal }).catch(unreachable);
    if (response.ok) return read(response).catch(unreachable);
    // A proxy's error page is not JSON.
    const failure = await response.json().catch(() => null);
    const { status } = response;
    if (status === 401) this.onUnauthorised();
    throw new ApiError(status, failure?.error ?? `The server answered with status ${status}.`);
  }
}
