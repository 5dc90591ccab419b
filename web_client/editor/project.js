/** An open draft. It lasts as long as the page, so undo and zoom survive a test play. */
import { navigate, route } from '../shell/router.js';
import { Bench } from './bench.js';
import { Shelf, storageKey } from './shelf.js';

/** @import { Draft } from './draft.js' */
/** @import { Entry } from './shelf.js' */

/** @typedef {{line: number, message: string}} Warning */

export const shelf = new Shelf(() => localStorage);

/** @type {Map<string, Project>} */
const projects = new Map();

export class Project {
  /** @type {Warning[]} From importing it, until they have been shown. */
  warnings = [];
  /** @type {{tile: number | null, left: number, top: number}} With no tile size, the cave fits. */
  view = { tile: null, left: 0, top: 0 };

  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.bench = new Bench(entry.draft);
    this.bench.addEventListener('edit', () => {
      const { draft } = this.bench;
      if (draft !== this.entry.draft) this.update({ draft, editedAt: Date.now() });
    });
  }

  /** @param {Partial<Entry>} changes */
  update(changes) {
    this.entry = { ...this.entry, ...changes };
    shelf.save(this.entry);
    this.bench.dispatchEvent(new Event('change'));
  }

  /** @param {string[]} page */
  route(...page) {
    return route(['editor', this.entry.id, ...page]);
  }

  /** The body of the requests that try it. */
  get trial() {
    return { draft: this.entry.draft, level: this.entry.level };
  }
}

/** @param {Entry} entry */
export function projectOf(entry) {
  const project = projects.get(entry.id) ?? new Project(entry);
  projects.set(entry.id, project);
  return project;
}

/**
 * Opens a cave as a new draft, beside all the others.
 * @param {{draft: Draft, warnings?: Warning[]}} source
 * @param {Partial<Entry>} [more]
 */
export function openNew({ draft, warnings = [] }, more, go = navigate) {
  const project = projectOf(shelf.add(draft, more));
  project.warnings = warnings;
  go(project.route());
}

// An edit in another tab arrives here as a step that can be undone.
addEventListener('storage', ({ key }) => {
  for (const [id, project] of projects) {
    const entry = key === storageKey(id) && shelf.isSaved(id) && shelf.get(id);
    if (!entry) continue;
    project.entry = entry;
    project.bench.commit(entry.draft);
  }
});

addEventListener('beforeunload', (event) => shelf.allSaved || event.preventDefault());
