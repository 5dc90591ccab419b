/**
 * In a frame, or with `?embed`, the page is an embed. The site around it could trick a visitor into
 * any click, so an embed knows no player and shows only what there is to watch.
 */
export const isEmbed =
  globalThis.top !== globalThis.window ||
  new URLSearchParams(globalThis.location?.search).has('embed');
