/* Which cells a bot wants to get to. */
#pragma once

#include "core/bot/kind.h"

typedef enum { CC_QUEST_DIAMONDS, CC_QUEST_EXIT, CC_QUEST_HIDDEN_EXIT } cc_quest;

/* From least to most wanted. */
typedef enum {
    CC_GOAL_NONE,
    CC_GOAL_LOOSEN,  /* dirt that holds a boulder in place */
    CC_GOAL_UNEARTH, /* the same, close to a diamond or to the exit */
    CC_GOAL_DROP,    /* dirt between a boulder and a magic wall, slime or butterfly below it */
    CC_GOAL_CLEAR,   /* dirt that blocks the underside of a magic wall or slime */
    CC_GOAL_PROBE,   /* steel that might be the hidden exit */
    CC_GOAL_FETCH,   /* a key or the like, once the diamonds are collected */
    CC_GOAL_PRIZE,   /* a diamond, or the open exit */
} cc_goal;

/* What the cell is good for on that quest. The answer is
 * exact only where it is above `known`. */
cc_goal cc_goal_at(const cc_scene *scene, int x, int y, cc_quest quest, cc_goal known);
