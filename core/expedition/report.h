/* Turns the world into its scene. */
#pragma once

#include "core/expedition/world.h"

cc_actor ex_actor_of(const ex_body *body);
/* Brings the scene and the delta's changes up to date. */
void ex_report(ex_world *world);
