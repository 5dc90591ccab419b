/** An open draft. It lasts as long as the page, so undo and zoom survive a test play. */
import { syncAccount } from '../../session/player.js';
import { navigate, route } from '../../session/router.js';
import { DraftEditor } from './draft_editor.js';
import { DraftStore, storageKey } from './draft_store.js';

/** @import { Draft } from './draft.js' */
/** @import { Entry } from './draft_store.js' */

/** @typedef {{line: number, message: string}} Warning */

export const draftStore = new DraftStore(() => localStorage);
draftStore.onChange = () => void syncAccount(true);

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
    this.editor = new DraftEditor(entry.draft);
    this.editor.addEventListener('edit', () => {
      const { draft } = this.editor;
      if (draft !== this.entry.draft) this.update({ draft, editedAt: Date.now() });
    });
  }

  /** @param {Partial<Entry>} changes */
  update(changes) {
    this.entry = { ...this.entry, ...changes };
    draftStore.save(this.entry);
    this.editor.dispatchEvent(new Event('change'));
  }

  /** @param {string[]} page */
  route(...page) {
    return route(['editor', this.entry.id, ...page]);
  }

  /** The body of the requests that try it. */
  get playRequest() {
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
  const project = projectOf(draftStore.add(draft, more));
  project.warnings = warnings;
  go(project.route());
}

// An edit in another tab or on another device arrives here as a step that can be undone.
addEventListener('storage', ({ key }) => {
  for (const [id, project] of projects) {
    const entry = key === storageKey(id) && draftStore.isSaved(id) && draftStore.get(id);
    if (!entry) continue;
    project.entry = entry;
    project.editor.commit(entry.draft);
  }
});

addEventListener('beforeunload', (event) => draftStore.allSaved || event.preventDefault());
