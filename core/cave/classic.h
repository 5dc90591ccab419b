/* Which elements can ever appear in a cave, and so whether the classic rules can play it. */
#pragma once

#include "core/cave/cave.h"

typedef struct {
    bool has[UINT8_MAX + 1];
} cc_element_set;

/* Adds everything that the rules can turn the set's elements into. */
void cc_classic_follow(const cc_cave *cave, cc_element_set *set);
/* For a set that has been followed. CC_UNSUPPORTED names the element or key at fault. */
cc_status cc_classic_check(const cc_cave *cave, const cc_element_set *set, cc_error *err);

/* For the readers. As cc_cave_assess, and gives the levels (bit n for level n + 1) on which a
 * playable cave can never have a player, or an open exit. */
typedef struct {
    unsigned no_entrance, no_exit;
} cc_cave_flaws;
cc_status cc_cave_survey(cc_cave *cave, cc_cave_flaws *flaws, cc_error *err);
/* The work of drawing all five levels; see CC_MAX_CAVE_DRAWING. */
int64_t cc_cave_drawing_cost(const cc_cave *cave);
