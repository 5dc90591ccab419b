/* Plans a bot's walk to the cheapest of the cells it wants most. A large cave takes several calls,
 * so that no one call is slow. */
#pragma once

#include "core/bot/goal.h"

enum { CC_SHUNNED = 40 /* a grudge at which a cell is not entered at all */ };

typedef struct cc_route cc_route;

/* `taste` makes bots differ in which of two like routes they take, and `whim` is how much it can
 * add to the cost of a cell. NULL if out of memory. */
cc_route *cc_route_create(int width, int height, uint64_t taste, int whim);
void cc_route_destroy(cc_route *route);

/* Keeps the plan up to date for a player in `cell`. False while it is still being worked out. */
bool cc_route_update(cc_route *route, const cc_scene *scene, int cell, cc_quest quest);
/* These describe a finished plan. With no goal it has no steps. */
cc_goal cc_route_goal(const cc_route *route);
int cc_route_steps(const cc_route *route);
cc_way cc_route_way(const cc_route *route);

/* Makes the next cell of the plan dearer from now on, and asks for a new plan. */
void cc_route_resent(cc_route *route, int grudge);
/* Halves every grudge, or drops them all along with the plan. */
void cc_route_relent(cc_route *route);
void cc_route_reset(cc_route *route);
