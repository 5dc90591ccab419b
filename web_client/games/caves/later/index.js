// All that a later cave adds to the picture, the sound and the page. See ../later_loader.js.
// The deepest modules are named here too, which saves a distant browser two round trips.
import './art/creatures.js';
import './art/falling.js';
import './art/ground.js';
import './art/items.js';
import './art/machines.js';
import './art/marks.js';
import './art/tools.js';
import './disguises.js';
import './families.js';
import './icons.js';
import './numbers.js';
import './slots.js';
import './sprites.js';
import '../effects.js';
import '../painter/icons.js';

export { deathBy } from './deaths.js';
export { react } from './effects.js';
export { createGuide, guideList } from './guide.js';
export { createInventory } from './inventory.js';
export { equip } from './miner.js';
export { playSurroundings, soundOf } from './sound.js';
export { LaterTiles } from './tiles.js';
