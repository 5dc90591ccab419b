// Run from the project's root, as scripts/lint does.
import js from '@eslint/js';
import globals from 'globals';
import { layers } from './eslint_layers.js';

export default [
  { ignores: ['build/**'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        // Debian 12's Node 18 and the Chromium 103 in OBS lack these.
        ...['toSorted', 'toReversed', 'toSpliced', 'with', 'withResolvers', 'groupBy'].map(
          (property) => ({ property }),
        ),
        // Users' text stays text.
        { property: 'innerHTML' },
        { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' },
      ],
    },
  },
  {
    files: ['web_client/**'],
    languageOptions: { globals: globals.browser },
    plugins: { layers },
    rules: { 'layers/one-way': 'error' },
  },
  {
    files: ['tests/**', 'scripts/**', 'docs/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, importModule: 'readonly' } },
  },
];
