// Runs on a permanent page, whose one link is to the same thing in the client.
const link = /** @type {HTMLAnchorElement} */ (document.querySelector('a'));
link.hidden = true;
location.replace(link.href + location.search);
