import { ApiError } from './api.js';

const MAX_TRIES = 6;

/**
 * Asks again when no answer comes in time. A busy server can take longer to generate a cave than
 * one request waits, and goes on with it meanwhile.
 * @template Result
 * @param {() => Promise<Result>} ask Must be safe to repeat.
 */
export async function patiently(ask) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (tries === MAX_TRIES || !(error instanceof ApiError) || error.status !== 0) throw error;
    }
  }
}
