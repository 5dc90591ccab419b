#include "core/rules/starts.h"

#include <stdlib.h>

#include "core/rules/heading.h"

enum {
    SEARCH_CELLS = 160, /* how many of the nearest cells are considered */
    DANGER_RADIUS = 2,
    SHAFT_HEIGHT = 12,    /* how far up to look for something that will fall */
    REHEARSAL_TICKS = 16, /* after hatching */
    LONGEST_REHEARSAL = 200,
};

/* What counts against a start, weighed in cells further down the search. */
enum {
    IN_THE_OPEN = 12, /* flies roam empty cells, and boulders roll through them */
    BEHIND_BOULDERS = SEARCH_CELLS + IN_THE_OPEN,
    IN_DANGER = 2 * BEHIND_BOULDERS,
    SHUT_IN = 3 * IN_DANGER,
};

static bool is_start(cc_contents contents) {
    return contents == CC_INBOX || has_trait(unmarked(contents), CC_MINER);
}

static bool creature_near(const cc_sim *sim, int cell) {
    for (int i = 0; i < DANGER_RADIUS; i++)
        cell = neighbour(sim, cell, CC_UP_LEFT);
    for (int y = 0; y <= 2 * DANGER_RADIUS; y++, cell = neighbour(sim, cell, CC_DOWN)) {
        for (int x = 0, at = cell; x <= 2 * DANGER_RADIUS; x++, at = neighbour(sim, at, CC_RIGHT)) {
            cc_element element = unmarked(sim->cells[at]);
            if (has_trait(element, CC_HARMFUL))
                return true;
        }
    }
    return false;
}

static bool under_a_fall(const cc_sim *sim, int cell) {
    for (int height = 1; height <= SHAFT_HEIGHT; height++) {
        cell = neighbour(sim, cell, opposite(sim->now.gravity));
        cc_element element = unmarked(sim->cells[cell]);
        if (element != CC_SPACE)
            return has_trait(element, CC_HEAVY) && (height > 1 || !has_trait(element, CC_RESTING));
    }
    return false;
}

static int drawbacks(const cc_sim *sim, int cell) {
    bool open = sim->cells[cell] == CC_SPACE, way_out = false;
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2) {
        cc_contents beside = look(sim, cell, side);
        open |= beside == CC_SPACE;
        way_out |= has_trait(beside, CC_WALKABLE) || is_start(beside);
    }
    return open * IN_THE_OPEN + !way_out * SHUT_IN +
           (creature_near(sim, cell) || under_a_fall(sim, cell)) * IN_DANGER;
}

typedef struct {
    int cells[SEARCH_CELLS];
    int count;
} region;

static bool region_has(const region *near, int cell) {
    for (int i = 0; i < near->count; i++)
        if (near->cells[i] == cell)
            return true;
    return false;
}

/* Grows the region outwards, nearest cells first. It never crosses a wall. */
static void spread(const cc_sim *sim, region *near, bool past_obstacles) {
    for (int i = 0; i < near->count; i++) {
        for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2) {
            int cell = neighbour(sim, near->cells[i], side);
            cc_element element = unmarked(sim->cells[cell]);
            bool passable = past_obstacles ? !has_trait(element, CC_BARRIER)
                                           : has_trait(element, CC_WALKABLE) || is_start(element);
            if (passable && near->count < SEARCH_CELLS && !region_has(near, cell))
                near->cells[near->count++] = cell;
        }
    }
}

int cc_find_start(const cc_sim *sim, int origin, const uint64_t *disturbed) {
    region near = {.cells = {origin}, .count = 1};
    spread(sim, &near, false);
    int within_walk = near.count;
    spread(sim, &near, true);

    int best = -1, least = INT32_MAX;
    for (int i = 0; i < near.count && i < least; i++) {
        int cell = near.cells[i];
        bool scanned = cell >= sim->scan_begin && cell < sim->scan_end;
        if (!scanned || !has_trait(sim->cells[cell], CC_AMOEBA_FOOD))
            continue;
        /* The origin is the author's choice, so being in the open is not held against it. */
        int against = i + drawbacks(sim, cell) + (i >= within_walk) * BEHIND_BOULDERS -
                      (i == 0) * IN_THE_OPEN;
        if (disturbed && bits_has(disturbed, cell))
            against += IN_DANGER;
        if (against < least) {
            least = against;
            best = cell;
        }
    }
    return best;
}

static int distance_to_nearest(const cc_sim *sim, int cell, const int *others, int count) {
    int nearest = INT32_MAX;
    for (int i = 0; i < count; i++) {
        int distance = abs(cell % sim->width - others[i] % sim->width) +
                       abs(cell / sim->width - others[i] / sim->width);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

/* Of the cave's own starts, the one furthest from those chosen, or -1. Inboxes go before miners
 * that are already born, which authors often shut in as tools. */
static int next_own_start(const cc_sim *sim, const int *chosen, int count, bool inboxes_only) {
    int best = -1, furthest = 0;
    for (int cell = sim->scan_begin; cell < sim->scan_end; cell++) {
        if (inboxes_only ? sim->cells[cell] != CC_INBOX : !is_start(sim->cells[cell]))
            continue;
        int distance = distance_to_nearest(sim, cell, chosen, count);
        if (distance > furthest) {
            furthest = distance;
            best = cell;
        }
    }
    return best;
}

static int choose_own_starts(const cc_sim *sim, int *chosen) {
    bool inboxes_only = next_own_start(sim, chosen, 0, true) >= 0;
    int count = 0;
    for (; count < sim->player_count; count++) {
        chosen[count] = next_own_start(sim, chosen, count, inboxes_only);
        if (chosen[count] < 0)
            break;
    }
    return count;
}

/* Plays the opening with one idle player, to learn where things happen in it. */
static cc_status rehearse(const cc_cave *cave, int level, uint32_t seed, uint64_t *disturbed,
                          cc_error *err) {
    cc_sim *sim;
    cc_status status = cc_sim_create(cave, level, seed, 1, &sim, err);
    for (int tick = 0, hatched = 0;
         !status && tick < LONGEST_REHEARSAL && hatched < REHEARSAL_TICKS; tick++) {
        const cc_delta *delta = cc_sim_step(sim, &(cc_input){0});
        hatched += sim->now.hatched;
        for (int i = 0; i < delta->change_count; i++) {
            int cell = delta->changes[i].index;
            if (is_start(sim->cells[cell]))
                continue;
            bits_add(disturbed, cell);
            for (cc_direction side = CC_UP; hatched && side < CC_DIRECTION_COUNT; side += 2)
                bits_add(disturbed, neighbour(sim, cell, side));
        }
    }
    cc_sim_destroy(sim);
    return status;
}

cc_status cc_place_starts(cc_sim *sim, const cc_cave *cave, uint32_t seed, cc_error *err) {
    int own[CC_MAX_PLAYERS] = {0};
    int own_count = choose_own_starts(sim, own);
    if (own_count == 0)
        return cc_fail(err, CC_UNSUPPORTED, "the cave has no entrance, so it cannot be shared");
    uint64_t disturbed[CC_MAX_SIDE * CC_MAX_SIDE / BITS_PER_WORD] = {0};
    cc_status status = rehearse(cave, sim->level + 1, seed, disturbed, err);
    if (status)
        return status;
    /* Dirt holds up boulders and stops flies, as an inbox does. */
    for (int cell = 0; cell < sim->size; cell++)
        if (is_start(sim->cells[cell]))
            sim->cells[cell] = CC_DIRT;

    sim->first_player = seed % sim->player_count;
    for (int start = 0; start < sim->player_count; start++) {
        cc_player *player = &sim->now.players[player_with_start(sim, start)];
        player->home = own[start % own_count];
        int cell = start < own_count ? player->home : cc_find_start(sim, player->home, disturbed);
        player->on_grid = cell >= 0;
        player->cell = player->on_grid ? cell : player->home;
        sim->cells[player->cell] = CC_INBOX;
    }
    return CC_OK;
}
