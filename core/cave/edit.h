/* Building up a cave, for the readers. */
#pragma once

#include <stddef.h>

#include "core/cave/cave.h"

/* A new cave's values. Its pointers are NULL. */
const cc_cave *cc_cave_defaults(void);

static inline void cc_set_levels(int32_t levels[CC_LEVELS], int32_t value) {
    for (int level = 0; level < CC_LEVELS; level++)
        levels[level] = value;
}

/* Makes room for item number `count` in an array that has only ever been sized by this function or
 * by cc_cave_copy. Returns the array, or NULL, in which case the old one still stands. */
void *cc_array_extend(void *items, int count, size_t item_size);

cc_status cc_cave_add_object(cc_cave *cave, const cc_object *object, cc_error *err);
/* The number that this cave uses for a name that no element has, exactly as it is spelt. */
cc_status cc_cave_foreign(cc_cave *cave, const char *name, uint8_t *out, cc_error *err);
/* The element that a word names, or else its foreign number. */
cc_status cc_cave_element(cc_cave *cave, const char *word, uint8_t *out, cc_error *err);
/* Notes, and gives back, how the element field at `offset` in the cave was spelt: see cc_spelling.
 */
cc_status cc_cave_note_spelling(cc_cave *cave, size_t offset, const char *word, cc_error *err);
const char *cc_cave_spelling(const cc_cave *cave, size_t offset, uint8_t element);
