#include "core/solver/survey.h"

#include <stdlib.h>
#include <string.h>

enum { NO_CELL = -1 };

static void link_neighbours(cc_survey *survey) {
    int width = survey->width, size = survey->size;
    int ring = survey->rules.line_shift ? size : width;
    for (int cell = 0; cell < size; cell++) {
        uint16_t *neighbours = survey->neighbours[cell];
        neighbours[CC_NORTH] = cell - width + (cell < width ? size : 0);
        neighbours[CC_SOUTH] = cell + width - (cell + width >= size ? size : 0);
        neighbours[CC_EAST] = cell + 1;
        neighbours[CC_WEST] = cell - 1;
    }
    for (int first = 0; first < size; first += ring) {
        survey->neighbours[first][CC_WEST] = first + ring - 1;
        survey->neighbours[first + ring - 1][CC_EAST] = first;
    }
}

bool cc_survey_init(cc_survey *survey, const cc_scene *scene, const cc_survey_rules *rules) {
    int size = scene->width * scene->height;
    /* A spare place at the end of a list takes the writes that are made only to save a branch. */
    *survey = (cc_survey){
        .rules = *rules,
        .width = scene->width,
        .size = size,
        .neighbours = calloc(size, sizeof *survey->neighbours),
        .access = calloc(size, sizeof *survey->access),
        .order = calloc(size, sizeof *survey->order),
        .things = calloc(size + 1, sizeof *survey->things),
        .ground = malloc(size),
        .queue = calloc(size + 1, sizeof *survey->queue),
        .obstructions = calloc(CC_WAYS * size + 1, sizeof *survey->obstructions),
        .postponed = calloc((size_t)CC_WAYS * size, sizeof *survey->postponed),
        .waiting = calloc((size_t)CC_WAYS * size, sizeof *survey->waiting),
        .flooded = calloc(size, sizeof *survey->flooded),
        .flood = calloc(size + 1, sizeof *survey->flood),
        .meanings = malloc(size),
        .haulage = {.wanted = calloc(size, sizeof *survey->haulage.wanted),
                    .work = calloc(size, sizeof *survey->haulage.work),
                    .onward = calloc(size, sizeof *survey->haulage.onward)},
    };
    if (!survey->neighbours || !survey->access || !survey->order || !survey->things ||
        !survey->ground || !survey->queue || !survey->obstructions || !survey->waiting ||
        !survey->postponed || !survey->flooded || !survey->flood || !survey->meanings ||
        !survey->haulage.wanted || !survey->haulage.work || !survey->haulage.onward)
        return false;
    link_neighbours(survey);
    for (int element = 0; element < CC_CLASSIC_COUNT; element++) {
        cc_kind kind = CC_KIND_OF[element];
        bool obstructs = kind == CC_KIND_BOULDER ||
                         (kind >= CC_KIND_AMOEBA && kind <= CC_KIND_MAGIC_WALL) ||
                         (cc_is_fly_kind(kind) && rules->swarm_barrier > 0);
        survey->ground_of[element] = kind == CC_KIND_STEEL ? CC_GROUND_VISITED
                                     : obstructs           ? CC_GROUND_OBSTRUCTED
                                                           : CC_GROUND_OPEN;
    }
    return true;
}

void cc_survey_free(cc_survey *survey) {
    free(survey->neighbours);
    free(survey->access);
    free(survey->order);
    free(survey->things);
    free(survey->ground);
    free(survey->queue);
    free(survey->obstructions);
    free(survey->postponed);
    free(survey->waiting);
    free(survey->flooded);
    free(survey->flood);
    free(survey->meanings);
    free(survey->haulage.wanted);
    free(survey->haulage.work);
    free(survey->haulage.onward);
}

/* A step into a cell, packed into one word so that it can be written without a branch. */
static uint64_t arrival(int cell, unsigned step, int steps) {
    return (uint64_t)steps << 24 | step << 16 | cell;
}

static int cell_of(uint64_t packed) {
    return (uint16_t)packed;
}

static cc_access access_of(uint64_t packed, int barrier) {
    return (cc_access){barrier, (uint8_t)(packed >> 16), (uint16_t)(packed >> 24)};
}

static bool is_exit(cc_element element) {
    return element >= CC_EXIT && element <= CC_HIDDEN_EXIT_OPEN;
}

/* Queues the open cells that are a slant from this one. Returns the queue's end. */
static int queue_slants(const cc_survey *survey, int from, int queued) {
    for (int slant = CC_SLANT; slant < CC_AROUND; slant++) {
        int cell = cc_survey_step(survey, from, slant);
        if (survey->ground[cell] & survey->ground_of[survey->cells[cell]] & CC_GROUND_OPEN) {
            survey->ground[cell] = CC_GROUND_VISITED;
            survey->queue[queued++] = arrival(cell, slant, survey->access[from].steps + 1);
        }
    }
    return queued;
}

/* Visits the queued cells, and all that they lead to with no further barrier. Returns how many
 * obstructions it met. This is much of the solver's time, so what is in a cell, which cannot be
 * predicted, decides no branch. */
static int spread(cc_survey *survey, int barrier, int queued, cc_way first) {
    cc_survey own = *survey; /* so that the stores below are known not to change the pointers */
    int met = 0;
    for (; own.reached < queued; own.reached++) {
        int from = cell_of(own.queue[own.reached]);
        cc_access here = access_of(own.queue[own.reached], barrier);
        cc_element element = own.cells[from];
        own.order[own.reached] = from;
        own.access[from] = here;
        own.things[own.thing_count] = from;
        own.thing_count += element > CC_DIRT;
        own.dirt += element == CC_DIRT;
        if (is_exit(element) && from != own.player)
            continue;
#pragma GCC unroll 4
        for (unsigned turn = 0; turn < CC_WAYS; turn++) {
            cc_way way = (first + turn) % CC_WAYS;
            int cell = own.neighbours[from][way], ground = own.ground[cell];
            own.ground[cell] = ground & CC_GROUND_OBSTRUCTED;
            own.queue[queued] = own.obstructions[met] = arrival(cell, way, here.steps + 1);
            queued += ground & CC_GROUND_OPEN;
            met += ground / CC_GROUND_OBSTRUCTED;
        }
        if (own.rules.slants)
            queued = queue_slants(survey, from, queued);
    }
    survey->reached = own.reached;
    survey->thing_count = own.thing_count;
    survey->dirt = own.dirt;
    return met;
}

bool cc_survey_has_room(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++)
        if (cc_survey_kind_beside(survey, cell, way) == CC_KIND_SPACE)
            return true;
    return false;
}

/* Whether it is free now, or can be cleared by what has been reached so far. */
static bool can_clear(const cc_survey *survey, int cell) {
    cc_kind kind = cc_survey_kind(survey, cell);
    if (cc_is_vacant(kind))
        return true;
    return survey->access[cell].barrier <= survey->barrier && kind != CC_KIND_EXIT;
}

static bool can_roll(const cc_survey *survey, int cell, cc_way side) {
    int beside = cc_survey_next(survey, cell, side);
    return can_clear(survey, beside) && can_clear(survey, cc_survey_next(survey, beside, CC_SOUTH));
}

static int boulder_barrier(const cc_survey *survey, int cell, cc_way way) {
    if (cc_way_is_level(way) && can_clear(survey, cc_survey_next(survey, cell, way)))
        return CC_PUSH_BARRIER;
    int below = cc_survey_next(survey, cell, CC_SOUTH);
    cc_element floor = survey->cells[below];
    if (can_clear(survey, below) || floor == CC_SLIME)
        return CC_BOULDER_BARRIER;
    if (cc_is_round(floor) && (can_roll(survey, cell, CC_EAST) || can_roll(survey, cell, CC_WEST)))
        return CC_BOULDER_BARRIER;
    return cc_least(survey->rules.stuck_barrier, survey->wall_barrier + CC_BOULDER_BARRIER);
}

static int barrier_of(const cc_survey *survey, int cell, cc_way way) {
    cc_kind kind = cc_survey_kind(survey, cell);
    if (cc_is_fly_kind(kind))
        return cc_survey_has_room(survey, cell) ? 0 : survey->rules.swarm_barrier;
    if (kind == CC_KIND_AMOEBA && survey->rules.amoeba_passes &&
        cc_survey_kind_beside(survey, cell, cc_way_turned(way, 2)) == CC_KIND_AMOEBA)
        return 0;
    if (kind != CC_KIND_BOULDER)
        return kind == CC_KIND_AMOEBA ? cc_amoeba_barrier(survey) : survey->wall_barrier;
    if (survey->rules.stuck_barrier > 0)
        return boulder_barrier(survey, cell, way);
    bool has_lane =
        cc_way_is_level(way) && cc_survey_kind_beside(survey, cell, way) <= CC_KIND_DIRT;
    return has_lane ? CC_PUSH_BARRIER : CC_BOULDER_BARRIER;
}

/* Each wall on the way takes a fly. */
int cc_wall_barrier(const cc_survey *survey, int barrier_so_far) {
    bool has_fly = barrier_so_far <
                   survey->flies * (CC_WALL_BARRIER + CC_BOULDER_BARRIER) - CC_BOULDER_BARRIER;
    return CC_WALL_BARRIER + (has_fly ? 0 : survey->rules.flyless_barrier);
}

/* Puts each obstruction on the list of those that wait for its barrier. */
static void postpone(cc_survey *survey, int met, int barrier_so_far, int32_t *later) {
    survey->barrier = barrier_so_far;
    survey->wall_barrier = cc_wall_barrier(survey, barrier_so_far);
    for (int i = 0; i < met; i++) {
        int cell = cell_of(survey->obstructions[i]);
        if (survey->access[cell].barrier <= barrier_so_far + CC_PUSH_BARRIER)
            continue;
        if (survey->ground[cell] == CC_GROUND_VISITED)
            continue;
        cc_access access = access_of(survey->obstructions[i], barrier_so_far);
        access.barrier += barrier_of(survey, cell, access.way);
        if (access.barrier > survey->rules.max_barrier ||
            access.barrier >= survey->access[cell].barrier)
            continue;
        /* A boulder that is stuck from this side may be loose from another. */
        if (survey->rules.stuck_barrier == 0 || cc_survey_kind(survey, cell) != CC_KIND_BOULDER)
            survey->ground[cell] = CC_GROUND_VISITED;
        survey->access[cell] = access;
        survey->postponed[survey->postponed_count] = survey->obstructions[i];
        survey->waiting[survey->postponed_count] = later[access.barrier];
        later[access.barrier] = survey->postponed_count++;
    }
}

/* Queues those on a list that have not since been reached more easily. Returns the queue's end. */
static int take_up(cc_survey *survey, int first, int barrier) {
    int queued = survey->reached;
    for (int entry = first; entry != NO_CELL; entry = survey->waiting[entry]) {
        int cell = cell_of(survey->postponed[entry]);
        if (survey->access[cell].barrier == barrier) {
            survey->ground[cell] = CC_GROUND_VISITED;
            survey->queue[queued++] = survey->postponed[entry];
        }
    }
    return queued;
}

static void measure_amoeba_room(cc_survey *survey) {
    uint16_t *room = survey->flood;
    int count = 0, limit = survey->rules.amoeba_limit;
    for (int i = 0; i < survey->thing_count && count < limit; i++)
        if (survey->cells[survey->things[i]] == CC_AMOEBA)
            room[count++] = survey->things[i];
    for (int i = 0; i < count && count < limit; i++) {
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int cell = cc_survey_next(survey, room[i], way);
            bool is_player = cell == survey->player, plugs = survey->rules.amoeba_plugs;
            survey->is_plug |= is_player && plugs;
            bool open = is_player ? !plugs : survey->cells[cell] <= CC_DIRT;
            if (open && !survey->flooded[cell]) {
                survey->flooded[cell] = true;
                room[count++] = cell;
            }
        }
    }
    for (int i = 0; i < count; i++)
        survey->flooded[room[i]] = false;
    survey->amoeba_room = count < limit ? count : limit;
}

static void take_census(cc_survey *survey) {
    memset(survey->census, 0, sizeof survey->census);
    survey->census[CC_KIND_DIRT] = survey->dirt;
    for (int i = 0; i < survey->thing_count; i++)
        survey->census[cc_survey_kind(survey, survey->things[i])]++;
    survey->amoeba_room = 0;
    survey->is_plug = false;
    if (survey->census[CC_KIND_AMOEBA] > 0)
        measure_amoeba_room(survey);
}

/* At one moment, an element means the same in every cell. */
static void find_meanings(cc_survey *survey, const cc_scene *scene) {
    enum { UNKNOWN = UINT8_MAX };
    uint8_t known[CC_ELEMENT_COUNT], *meanings = survey->meanings;
    const uint8_t *elements = survey->elements;
    memset(known, UNKNOWN, sizeof known);
    for (int cell = 0, size = survey->size; cell < size; cell++) {
        if (known[elements[cell]] == UNKNOWN)
            known[elements[cell]] = cc_meaning_of(scene, cell, elements[cell]);
        meanings[cell] = known[elements[cell]];
    }
}

void cc_survey_open(cc_survey *survey, const cc_sim *sim, int origin) {
    const cc_scene *scene = cc_sim_scene(sim);
    survey->elements = cc_sim_elements(sim);
    survey->cells = scene->details ? survey->meanings : scene->cells;
    if (scene->details)
        find_meanings(survey, scene);
    memset(survey->access, CC_UNREACHABLE, survey->size * sizeof *survey->access);
    survey->player = origin;
    survey->reached = survey->thing_count = survey->dirt = survey->postponed_count = 0;
    survey->sketcher = NULL;
}

void cc_survey_begin(cc_survey *survey, const cc_sim *sim, int origin) {
    cc_survey_open(survey, sim, origin);
    const uint8_t *cells = survey->cells;
    uint8_t *ground = survey->ground;
    for (int cell = 0, size = survey->size; cell < size; cell++)
        ground[cell] = survey->ground_of[cells[cell]];
    survey->ground[survey->player] = CC_GROUND_VISITED;
    survey->queue[0] = arrival(survey->player, CC_NORTH, 0);
}

/* Visits up to `count` cells within a plain walk, and returns the first that is `goal` or of that
 * kind; or -1. Most such walks are short, so unlike a full survey it prepares no ground. */
static int walk(cc_survey *survey, const cc_sim *sim, cc_way first, int count, int goal,
                cc_kind kind) {
    cc_survey_open(survey, sim, cc_player_cell(cc_sim_scene(sim)));
    const cc_survey own = *survey; /* as in spread */
    memset(own.ground, CC_GROUND_OPEN, own.size);
    own.ground[own.player] = CC_GROUND_VISITED;
    own.queue[0] = arrival(own.player, CC_NORTH, 0);
    int reached = 0, found = NO_CELL;
    for (int queued = 1; reached < queued && reached < count && found == NO_CELL; reached++) {
        int from = own.order[reached] = cell_of(own.queue[reached]);
        cc_access here = own.access[from] = access_of(own.queue[reached], 0);
        cc_element element = own.cells[from];
        if (from == goal || (CC_KIND_OF[element] == kind &&
                             (kind != CC_KIND_EXIT || cc_is_open_exit(survey, from))))
            found = from;
        for (unsigned turn = 0; turn < CC_WAYS && !is_exit(element); turn++) {
            cc_way way = (first + turn) % CC_WAYS;
            int cell = own.neighbours[from][way];
            own.queue[queued] = arrival(cell, way, here.steps + 1);
            queued += own.ground[cell] & survey->ground_of[own.cells[cell]];
            own.ground[cell] = CC_GROUND_VISITED;
        }
        if (own.rules.slants && !is_exit(element))
            queued = queue_slants(survey, from, queued);
    }
    survey->walkable = survey->reached = reached;
    return found;
}

void cc_survey_glance(cc_survey *survey, const cc_sim *sim, cc_way first, int count) {
    walk(survey, sim, first, count, NO_CELL, CC_KIND_COUNT);
}

int cc_survey_seek(cc_survey *survey, const cc_sim *sim, cc_way first, int count, cc_kind kind) {
    return walk(survey, sim, first, count, NO_CELL, kind);
}

void cc_survey_route(cc_survey *survey, const cc_sim *sim, cc_way first, int goal) {
    walk(survey, sim, first, INT32_MAX, goal, CC_KIND_COUNT);
}

/* The compiler makes this look at many cells at once. */
static inline int flies_among(const uint8_t *cells, int count) {
    uint16_t found = 0;
    for (int i = 0; i < count; i++)
        found += cc_is_fly(cells[i]);
    return found;
}

int cc_survey_count_flies(const cc_survey *survey) {
    return flies_among(survey->cells, survey->size);
}

int cc_survey_list_flies(const cc_survey *survey, uint16_t *flies) {
    enum { CHUNK = 32 };
    const uint8_t *cells = survey->cells;
    int count = 0;
    for (int first = 0, size = survey->size; first < size; first += CHUNK) {
        if (first + CHUNK <= size && flies_among(cells + first, CHUNK) == 0)
            continue;
        for (int cell = first; cell < cc_least(first + CHUNK, size); cell++) {
            flies[count] = cell;
            count += cc_is_fly(cells[cell]);
        }
    }
    return count;
}

void cc_survey_take(cc_survey *survey, const cc_sim *sim, cc_way first) {
    cc_survey_take_from(survey, sim, first, cc_player_cell(cc_sim_scene(sim)));
}

void cc_survey_take_from(cc_survey *survey, const cc_sim *sim, cc_way first, int origin) {
    int32_t later[CC_MAX_BARRIER + 1];
    for (int barrier = 0; barrier <= CC_MAX_BARRIER; barrier++)
        later[barrier] = NO_CELL;
    cc_survey_begin(survey, sim, origin);
    survey->flies = cc_survey_count_flies(survey);
    postpone(survey, spread(survey, 0, 1, first), 0, later);
    survey->walkable = survey->reached;
    for (int barrier = 0; barrier <= survey->rules.max_barrier; barrier++) {
        while (later[barrier] != NO_CELL) {
            int queued = take_up(survey, later[barrier], barrier);
            later[barrier] = NO_CELL;
            postpone(survey, spread(survey, barrier, queued, first), barrier, later);
        }
        if (barrier == 0)
            survey->walkable = survey->reached;
    }
    cc_survey_close(survey, sim);
}

void cc_survey_close(cc_survey *survey, const cc_sim *sim) {
    take_census(survey);
    survey->ticks_left = cc_sim_time_left_ms(sim) / cc_sim_scene(sim)->next_tick_ms;
    survey->magic_ticks = cc_ticks_of(cc_sim_scene(sim), cc_sim_magic_left_ms(sim));
}
