/* The explorer's way round a floor. */
#pragma once

#include "core/board/scene.h"
#include "core/expedition/vector.h"

enum { CHART_CELLS = 64 * 64, CHART_UNREACHED = 0xffff };

typedef struct {
    uint16_t effort[CHART_CELLS]; /* from the miner; a step over plain ground is 1 */
    uint16_t before[CHART_CELLS];
} chart;

static inline vec place_of(const cc_actor *actor) {
    return (vec){actor->x * PIXEL, actor->y * PIXEL};
}

/* Bedrock outside the board. */
cc_ex_terrain chart_terrain(const cc_scene *scene, vec at);
/* The first terrain on the line that stops a boomerang, or CC_EX_GROUND. */
cc_ex_terrain chart_obstacle(const cc_scene *scene, vec from, vec to);
/* Ways lead through what can be broken, and round wares and portals. */
void chart_draw(chart *self, const cc_scene *scene);
int chart_effort(const chart *self, const cc_scene *scene, vec goal);
/* Where to head for now. */
vec chart_waypoint(const chart *self, const cc_scene *scene, vec goal);
