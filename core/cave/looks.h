/* How elements are shown. In play a disguised later element is shown as what it imitates, and
 * everything that is shown has a classic look-alike, for clients that know no other elements. */
#pragma once

#include "core/cave/possible.h"

typedef struct {
    uint8_t shown[CC_ELEMENT_COUNT];   /* a scene's `details` */
    uint8_t classic[CC_ELEMENT_COUNT]; /* a scene's `cells` */
} cc_looks;

/* Clients apply the looks-like effects of dirt and expanding walls, so these leave them out. */
cc_looks cc_cave_looks(const cc_cave *cave);
/* What a client should draw for dirt or an expanding wall, if it knows the elements below `known`.
 */
cc_element cc_cave_look(const cc_cave *cave, cc_element element, int known);

/* The first element of each family of later elements that can be seen in the cave, such as
 * CC_KEY_1 for any key. It gives no disguise away. Returns the count. */
enum { CC_MAX_UNUSUAL = 64 };
int cc_cave_unusual(const cc_cave *cave, uint8_t out[CC_MAX_UNUSUAL]);
/* The value of a cave's `unusual`. */
uint64_t cc_unusual_families(const cc_element_set *possible);
