/**
 * Says that a part of the client could not be loaded. A browser never asks for a module twice, so
 * only a reload mends that.
 * @returns {boolean} Whether the page will reload by itself, as an overlay does (see boot.js).
 */
export const reportLoadFailure = () =>
  !dispatchEvent(new Event('loadfailure', { cancelable: true }));
