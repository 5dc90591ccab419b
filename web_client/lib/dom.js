/** Building pages from elements. Strings always become text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Child[]} Children */

/** @param {Child[]} children */
const nodes = (children) =>
  /** @type {unknown[]} */ (children)
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * h('a', {class: 'button', href, onclick, style: {'--seat': color}}, 'Watch').
 * `on...` adds a listener and `style` sets properties; the rest are attributes, which are left out
 * when false or null. Children that are false or null are left out too.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === 'style') {
      for (const [property, text] of Object.entries(value)) {
        element.style.setProperty(property, text);
      }
    } else {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's children. If one of them had the focus and an attribute `data-key`, the
 * focus moves to the new element with that key, so that live updates do not strand a keyboard.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute('data-key');
  element.replaceChildren(...nodes(children));
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * A function that fills `element` from `render`, unless the data is the same as last time.
 * @template Data
 * @param {Element} element
 * @param {(data: Data) => Child} render
 * @returns {(data: Data) => void}
 */
export function renderer(element, render) {
  /** @type {string | null} */
  let shown = null;
  return (data) => {
    const next = JSON.stringify(data);
    if (next !== shown) fill(element, render(data));
    shown = next;
  };
}

/**
 * Adds a part to `parent` once `create` gives one, as when its code has loaded.
 * @template Now
 * @param {HTMLElement} parent
 * @param {(now: Now) => {element: HTMLElement, draw: (now: Now) => void} | undefined} create
 * @returns {(now: Now) => void} Call it on every frame.
 */
export function addWhenOffered(parent, create) {
  /** @type {ReturnType<typeof create>} */
  let part;
  return (now) => {
    if (!part && (part = create(now))) parent.append(part.element);
    part?.draw(now);
  };
}

/**
 * Writes only when the text differs, so it is cheap to call on every frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} selector Of an element that index.html is known to have. */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
