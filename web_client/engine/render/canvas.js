/** @typedef {CanvasRenderingContext2D} Context */

/** @type {(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings) => Context} */
export const contextOf = (canvas, settings) =>
  /** @type {Context} */ (canvas.getContext('2d', settings));

/** A canvas that is not on the page.
 * @type {(width: number, height: number, settings?: CanvasRenderingContext2DSettings) => Context} */
export const createSurface = (width, height, settings) =>
  contextOf(Object.assign(document.createElement('canvas'), { width, height }), settings);

/** Reports a canvas's size in device pixels, now and whenever it or the pixel ratio changes.
 * @type {(canvas: HTMLCanvasElement, report: (width: number, height: number) => void) => () => void} */
export const watchPixelSize = (canvas, report) => {
  const watching = new AbortController();
  const measure = () => {
    const ratio = devicePixelRatio;
    report(Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio));
  };
  const watchRatio = () => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', watchRatio, { once: true, signal: watching.signal });
    measure();
  };
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  watchRatio();
  return () => {
    observer.disconnect();
    watching.abort();
  };
};
