#include "core/explorer/chart.h"

#include <stdlib.h>
#include <string.h>

enum { DETOUR = 12, LOOK_AHEAD = 4 };

static const uint8_t EFFORTS[CC_EX_TERRAIN_MASK + 1] = {[CC_EX_GROUND] = 1,
                                                        [CC_EX_SAND] = 2,
                                                        [CC_EX_GROWTH] = 4,
                                                        [CC_EX_ROCK] = 9,
                                                        [CC_EX_CRACKED_ROCK] = 5};

static int cell_at(const cc_scene *scene, vec at) {
    return at.y / CELL * scene->width + at.x / CELL;
}

static vec middle_of_cell(const cc_scene *scene, int cell) {
    return middle_of((cc_spot){cell % scene->width, cell / scene->width});
}

cc_ex_terrain chart_terrain(const cc_scene *scene, vec at) {
    bool inside =
        at.x >= 0 && at.y >= 0 && at.x < scene->width * CELL && at.y < scene->height * CELL;
    return inside ? scene->cells[cell_at(scene, at)] & CC_EX_TERRAIN_MASK : CC_EX_BEDROCK;
}

cc_ex_terrain chart_obstacle(const cc_scene *scene, vec from, vec to) {
    vec line = vec_between(from, to), flank = cc_vec_resize((vec){line.y, -line.x}, 11 * PIXEL);
    int steps = 1 + most(abs(line.x), abs(line.y)) / (CELL / 3);
    for (int i = 1; i <= steps; i++) {
        vec at = vec_add(from, vec_scale(line, i, steps));
        for (int side = -1; side <= 1; side += 2) {
            cc_ex_terrain terrain = chart_terrain(scene, vec_add(at, vec_scale(flank, side, 1)));
            if (terrain != CC_EX_GROUND && terrain != CC_EX_SAND)
                return terrain;
        }
    }
    return CC_EX_GROUND;
}

static void price_cells(const cc_scene *scene, uint8_t *efforts) {
    for (int y = 1; y < scene->height - 1; y++)
        for (int cell = y * scene->width + 1; cell < (y + 1) * scene->width - 1; cell++)
            efforts[cell] = EFFORTS[scene->cells[cell] & CC_EX_TERRAIN_MASK];
    for (const cc_actor *actor = scene->actors; actor < scene->actors + scene->actor_count;
         actor++) {
        int cell = cell_at(scene, place_of(actor));
        if ((actor->kind == CC_EX_WARE || actor->kind == CC_EX_PORTAL) && efforts[cell])
            efforts[cell] = DETOUR;
    }
}

/* A queue that takes a cell again whenever a better way to it turns up. */
void chart_draw(chart *self, const cc_scene *scene) {
    uint8_t efforts[CHART_CELLS] = {0};
    uint16_t queue[CHART_CELLS];
    bool queued[CHART_CELLS] = {0};
    price_cells(scene, efforts);
    memset(self->effort, 0xff, sizeof self->effort);
    int start = queue[0] = cell_at(scene, place_of(scene->actors));
    self->effort[start] = 0;
    const int sides[] = {-scene->width, 1, scene->width, -1};
    for (int head = 0, tail = efforts[start] > 0; head < tail; head++) {
        int cell = queue[head % CHART_CELLS];
        queued[cell] = false;
        for (int side = 0; side < 4; side++) {
            int next = cell + sides[side], effort = self->effort[cell] + efforts[next];
            if (!efforts[next] || effort >= self->effort[next])
                continue;
            self->effort[next] = effort;
            self->before[next] = cell;
            if (!queued[next])
                queue[tail++ % CHART_CELLS] = next;
            queued[next] = true;
        }
    }
}

int chart_effort(const chart *self, const cc_scene *scene, vec goal) {
    return self->effort[cell_at(scene, goal)];
}

/* The farthest of the next few cells that can be walked to in a line. */
vec chart_waypoint(const chart *self, const cc_scene *scene, vec goal) {
    vec miner = place_of(scene->actors), waypoint = goal;
    int cell = cell_at(scene, goal);
    while (self->effort[cell] != CHART_UNREACHED && self->effort[cell] > 0) {
        bool is_next = self->effort[self->before[cell]] == 0;
        if (is_next || (self->effort[cell] <= LOOK_AHEAD &&
                        chart_obstacle(scene, miner, waypoint) == CC_EX_GROUND))
            break;
        cell = self->before[cell];
        waypoint = middle_of_cell(scene, cell);
    }
    return waypoint;
}
