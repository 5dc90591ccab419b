#include "core/bot/route.h"

#include <stdlib.h>
#include <string.h>

#include "core/bot/dice.h"

enum {
    CELLS_PER_CALL = 1500,
    STEP_COST = 2,
    PUSH_COST = 12,
    DRIP_COST = 16,
    COST_RING = 64, /* above the dearest cell with its grudge and whim */
    NO_CELL = -1,
    UNSEEN = CC_WAYS,
};

/* 0 for what cannot be walked through. */
static const uint8_t COSTS[CC_KIND_COUNT] = {
    [CC_KIND_SPACE] = STEP_COST,       [CC_KIND_DIRT] = STEP_COST,
    [CC_KIND_DIAMOND] = STEP_COST,     [CC_KIND_BLAST] = 3 * STEP_COST,
    [CC_KIND_FIREFLY] = 4 * STEP_COST, [CC_KIND_BUTTERFLY] = 4 * STEP_COST,
    [CC_KIND_PLAYER] = 5 * STEP_COST,
};

struct cc_route {
    int width, size;
    uint64_t taste;
    int whim;
    uint8_t *grudges;

    /* The search: Dijkstra's, with a list of cells for each cost. */
    bool searching;
    cc_quest quest;
    int origin, cost, queued, calls;
    int32_t lists[COST_RING], *links;
    uint8_t *ways; /* by which each cell is entered, or UNSEEN */
    int target;
    cc_goal goal;

    uint16_t *plan; /* from the target back to the player's cell, which is plan[steps] */
    int steps;
};

cc_route *cc_route_create(int width, int height, uint64_t taste, int whim) {
    cc_route *route = malloc(sizeof *route);
    if (!route)
        return NULL;
    int size = width * height;
    *route = (cc_route){
        .width = width,
        .size = size,
        .taste = taste,
        .whim = whim,
        .grudges = calloc(size, sizeof *route->grudges),
        .links = calloc(size, sizeof *route->links),
        .ways = calloc(size, sizeof *route->ways),
        .plan = calloc(size, sizeof *route->plan),
    };
    if (route->grudges && route->links && route->ways && route->plan)
        return route;
    cc_route_destroy(route);
    return NULL;
}

void cc_route_destroy(cc_route *route) {
    if (!route)
        return;
    free(route->grudges);
    free(route->links);
    free(route->ways);
    free(route->plan);
    free(route);
}

static void enqueue(cc_route *route, int cell, cc_way way, int cost) {
    int32_t *list = &route->lists[(route->cost + cost) % COST_RING];
    route->ways[cell] = way;
    route->links[cell] = *list;
    *list = cell;
    route->queued++;
}

static void begin(cc_route *route, int origin) {
    memset(route->ways, UNSEEN, route->size);
    for (int i = 0; i < COST_RING; i++)
        route->lists[i] = NO_CELL;
    route->searching = true;
    route->origin = route->target = origin;
    route->goal = CC_GOAL_NONE;
    route->cost = route->queued = route->calls = 0;
    enqueue(route, origin, CC_NORTH, 0);
}

/* What seeps through slime cannot be dodged from exactly two cells below it. */
static bool is_under_drip(const cc_scene *scene, int x, int y) {
    return cc_seen_at(scene, x, y - 2) == CC_SLIME && cc_seen_at(scene, x, y - 1) == CC_SPACE &&
           cc_seen_at(scene, x, y - 3) != CC_SPACE;
}

/* Of entering x, y by a step of `dx` sideways, or else up or down. 0 if that cannot be done. */
static int cost_of(const cc_route *route, const cc_scene *scene, int x, int y, int dx) {
    cc_element element = cc_seen_at(scene, x, y);
    if (element == CC_BOULDER)
        return dx != 0 && cc_seen_at(scene, x + dx, y) == CC_SPACE ? PUSH_COST : 0;
    if (element == CC_BOULDER_FALLING)
        return 3 * STEP_COST;
    if (element == CC_EXIT_OPEN || element == CC_STEEL)
        return cc_goal_at(scene, x, y, route->quest, CC_GOAL_NONE) ? STEP_COST : 0;
    if (cc_is_walkable(element) && is_under_drip(scene, x, y))
        return DRIP_COST;
    return element == CC_INBOX ? 0 : COSTS[CC_KIND_OF[element]];
}

static void visit(cc_route *route, const cc_scene *scene, int from) {
    int from_x = from % route->width, from_y = from / route->width;
    cc_goal goal = cc_goal_at(scene, from_x, from_y, route->quest, route->goal);
    if (goal > route->goal && from != route->origin) {
        route->goal = goal;
        route->target = from;
    }
    if (cc_seen_at(scene, from_x, from_y) == CC_STEEL)
        return;
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int dx = cc_direction_dx(cc_way_direction(way));
        int x = from_x + dx, y = from_y + cc_direction_dy(cc_way_direction(way));
        int cell = y * route->width + x;
        if (x < 0 || x >= route->width || y < 0 || y >= scene->height ||
            route->ways[cell] != UNSEEN || route->grudges[cell] == CC_SHUNNED)
            continue;
        int cost = cost_of(route, scene, x, y, dx);
        int whim = (int)((cc_scramble(route->taste + cell) & 0xFF) * (route->whim + 1) >> 8);
        if (cost > 0)
            enqueue(route, cell, way, cost + whim + route->grudges[cell]);
    }
}

static int cell_before(const cc_route *route, int cell) {
    cc_direction direction = cc_way_direction(route->ways[cell]);
    return cell - cc_direction_dy(direction) * route->width - cc_direction_dx(direction);
}

static void search(cc_route *route, const cc_scene *scene) {
    route->calls++;
    for (int left = CELLS_PER_CALL; route->queued > 0 && route->goal != CC_GOAL_PRIZE; left--) {
        if (left == 0)
            return;
        while (route->lists[route->cost % COST_RING] == NO_CELL)
            route->cost++;
        int cell = route->lists[route->cost % COST_RING];
        route->lists[route->cost % COST_RING] = route->links[cell];
        route->queued--;
        visit(route, scene, cell);
    }
    route->searching = false;
    route->steps = 0;
    for (int cell = route->target; cell != route->origin; cell = cell_before(route, cell))
        route->plan[route->steps++] = cell;
    route->plan[route->steps] = route->origin;
}

/* A plan that was slow to make is kept for as long as the player is on it. */
static bool follow(cc_route *route, int cell) {
    if (route->steps > 0 && route->plan[route->steps - 1] == cell)
        route->steps--;
    return route->calls > 1 && route->steps > 0 && route->plan[route->steps] == cell;
}

bool cc_route_update(cc_route *route, const cc_scene *scene, int cell, cc_quest quest) {
    bool on_course = route->searching ? cell == route->origin : follow(route, cell);
    if (!on_course || quest != route->quest)
        begin(route, cell);
    route->quest = quest;
    if (route->searching)
        search(route, scene);
    return !route->searching;
}

cc_goal cc_route_goal(const cc_route *route) {
    return route->goal;
}

int cc_route_steps(const cc_route *route) {
    return route->steps;
}

cc_way cc_route_way(const cc_route *route) {
    return route->ways[route->plan[route->steps - 1]];
}

void cc_route_resent(cc_route *route, int grudge) {
    enum { WORTH_A_SLOW_PLAN = 12 };
    uint8_t *held = &route->grudges[route->plan[route->steps - 1]];
    *held = *held + grudge < CC_SHUNNED ? *held + grudge : CC_SHUNNED;
    if (*held >= WORTH_A_SLOW_PLAN)
        route->steps = 0;
}

void cc_route_relent(cc_route *route) {
    uint8_t *grudges = route->grudges;
    for (int cell = route->size - 1; cell >= 0; cell--)
        grudges[cell] /= 2;
}

void cc_route_reset(cc_route *route) {
    memset(route->grudges, 0, route->size);
    route->searching = false;
    route->steps = 0;
}
