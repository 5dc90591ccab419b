/* What the explorer goes for. */
#pragma once

#include "core/explorer/chart.h"

static inline bool is_foe(const cc_actor *actor) {
    return actor->kind >= CC_EX_SLIME && actor->kind <= CC_EX_THIEF;
}

static inline cc_ex_action action_of(const cc_actor *actor) {
    return actor->pose & CC_EX_ACTION_MASK;
}

/* The actor most worth the walk, or NULL. It leans to the one whose id is `chosen`, so as not to
 * dither between two. */
const cc_actor *wants_choose(const chart *ways, const cc_scene *scene, int32_t chosen);
