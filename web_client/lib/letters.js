/** Text as a reader sees it: a letter is one however many code points it takes. */

/** @type {(text: string, count: number) => string} */
export const firstLetters = (text, count) =>
  [...new Intl.Segmenter().segment(text)]
    .slice(0, count)
    .map(({ segment }) => segment)
    .join('');

/**
 * In place of `maxlength`, which counts UTF-16 units and so cuts some scripts short.
 * @template {HTMLInputElement | HTMLTextAreaElement} Field
 * @param {Field} input
 * @param {number} count
 */
export function limitLetters(input, count) {
  /** @param {Event} event */
  function trim(event) {
    if (input.value.length <= count || /** @type {InputEvent} */ (event).isComposing) return;
    const kept = firstLetters(input.value, count);
    if (kept !== input.value) input.value = kept;
  }
  for (const type of ['input', 'compositionend']) input.addEventListener(type, trim);
  input.dir = 'auto';
  return input;
}
