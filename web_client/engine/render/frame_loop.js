// The page's one animation loop. It runs only while something is subscribed.

/** @type {Set<(nowMs: number) => void>} */
const painters = new Set();
let requested = false;

const request = () => {
  if (requested || painters.size === 0) return;
  requested = true;
  requestAnimationFrame((nowMs) => {
    requested = false;
    request(); // first, so that a painter that throws does not end the loop
    for (const paint of painters) paint(nowMs);
  });
};

/** @type {(paint: (nowMs: number) => void) => () => void} Returns a function that stops it. */
export const onFrame = (paint) => {
  painters.add(paint);
  request();
  return () => void painters.delete(paint);
};

/** Like onFrame, but only while `element` is on screen.
 * @type {(element: Element, paint: (nowMs: number) => void) => () => void} */
export const onVisibleFrame = (element, paint) => {
  let stop = () => {};
  const observer = new IntersectionObserver((entries) => {
    stop();
    if (entries.at(-1)?.isIntersecting) stop = onFrame(paint);
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    stop();
  };
};

const calm = matchMedia('(prefers-reduced-motion: reduce)');
export const prefersReducedMotion = () => calm.matches;
