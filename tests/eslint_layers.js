// An ESLint rule that keeps the client's imports pointing one way. It sees static and dynamic
// imports, re-exports, types imported in JSDoc, and files named by `new URL(…, import.meta.url)`.
import path from 'node:path';

/** A file belongs to the longest of these that starts its path, and may use those listed earlier. */
const LAYERS = [
  'lib/',
  'wire/',
  'net/',
  'session/',
  'engine/render/',
  'engine/audio/',
  'engine/video/',
  'engine/input/',
  'games/game.js',
  'games/messages.js',
  'games/modes.js',
  'games/caves/',
  'games/expedition/',
  'games/',
  'widgets/',
  'screens/',
  'main.js',
];

const JSDOC_IMPORT = /(?:@import\b[^'"]*|\bimport\(\s*)['"]([^'"]+)['"]/g;

const layerOf = (file) =>
  LAYERS.filter((layer) => file.startsWith(layer)).sort((a, b) => b.length - a.length)[0];

const isOneGameOrAll = (file) => /^games\/(\w+\/|index\.js|loader\.js)/.test(file);

/** Why `from` may not use `to`, or ''. Both are paths inside web_client. */
function objection(from, to) {
  const [user, used] = [layerOf(from), layerOf(to)];
  if (!user || !used) return `${user ? to : from} is in no layer`;
  if (LAYERS.indexOf(used) > LAYERS.indexOf(user)) return `${user} may not use ${used}`;
  if (used === 'screens/' && user === used && from.split('/')[1] !== to.split('/')[1]) {
    return 'screens may not use each other: move what they share to widgets/';
  }
  if (from.startsWith('widgets/stage/') && isOneGameOrAll(to))
    return 'the stage is handed its game';
  return '';
}

const isModuleUrl = ({ callee, arguments: [, base] }) =>
  callee.name === 'URL' && base?.object?.type === 'MetaProperty';

function create(context) {
  const from = context.filename.split(`web_client${path.sep}`).at(-1);

  function check(specifier, loc) {
    const message = objection(from, path.join(path.dirname(from), specifier));
    if (message) context.report({ loc, message });
  }

  function checkSource(source) {
    if (!source) return;
    if (source.type === 'Literal') return check(source.value, source.loc);
    // Only the top layer may compute a path, since it may use anything.
    if (from !== LAYERS.at(-1)) context.report({ node: source, message: 'name the file in full' });
  }

  return {
    'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': (node) =>
      checkSource(node.source),
    NewExpression: (node) => isModuleUrl(node) && checkSource(node.arguments[0]),
    Program() {
      for (const { value, loc } of context.sourceCode.getAllComments()) {
        for (const [, specifier] of value.matchAll(JSDOC_IMPORT)) check(specifier, loc);
      }
    },
  };
}

export const layers = { rules: { 'one-way': { create } } };
