/* Which elements can ever appear in a cave, and so whether it is classic and can be played. */
#pragma once

#include "core/cave/cave.h"

typedef struct {
    bool has[UINT8_MAX + 1];
} cc_element_set;

/* Adds everything that the cave's rules can turn the set's elements into. */
void cc_possible_follow(const cc_cave *cave, cc_element_set *set);
/* The elements in a starting grid of the cave, followed. */
cc_element_set cc_possible_elements(const cc_cave *cave, const uint8_t *cells);
/* Whether no later element or setting can come into play. */
bool cc_possible_is_classic(const cc_cave *cave, const cc_element_set *possible);
/* CC_UNSUPPORTED, with the name, if something that is no element can appear. */
cc_status cc_possible_check(const cc_cave *cave, const cc_element_set *possible, cc_error *err);

/* What a ghost's explosion leaves, one drawn for each cell. */
enum { CC_GHOST_LEAVING_COUNT = 16 };
extern const uint8_t CC_GHOST_LEAVINGS[CC_GHOST_LEAVING_COUNT];

bool cc_set_has_any(const cc_element_set *set, cc_element first, cc_element last);

/* For the readers. As cc_cave_assess, and gives the levels (bit n for level n + 1) on which a
 * playable cave can never have a player, or an open exit. */
typedef struct {
    unsigned no_entrance, no_exit;
} cc_cave_flaws;
cc_status cc_cave_survey(cc_cave *cave, cc_cave_flaws *flaws, cc_error *err);
/* The work of drawing all five levels; see CC_MAX_CAVE_DRAWING. */
int64_t cc_cave_drawing_cost(const cc_cave *cave);
