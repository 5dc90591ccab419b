#include "core/solver/appraise.h"

#include "core/bot/dice.h"
#include "core/rules/cave_scene.h"

/* Each diamond of the quota is credited by how far along it is. */
enum {
    COLLECTED = 100,
    IN_REACH = 65,
    BEHIND_BARRIER = 50,
    IN_CLOSED_AMOEBA = 25,
    IN_BUTTERFLY = 10,
    IN_AMOEBA = 0,
    IN_BOULDER = 0,
    MISSING = -100,

    LEFT_DORMANT = 1500,
    MOST_BARRIER_COST = 120,
    BLAST_CELLS = 9,
    FAR_STEPS = 30,
};

typedef struct {
    int diamonds[CC_MAX_BARRIER + 1];
    int nearest[CC_KIND_COUNT]; /* the cell of each kind that is easiest to get to, or -1 */
    int amoeba_gaps;
    int mill_setup;
} findings;

static int min(int a, int b) {
    return a < b ? a : b;
}

/* How well the column through a piece of magic wall is prepared: room for diamonds below it, and
 * boulders above with little dirt in their way. */
static int mill_setup(const cc_survey *survey, int wall) {
    enum { DEPTH = 3, HEIGHT = 12, PER_ROOM = 6, PER_BOULDER = 16, PER_DIRT = 2 };
    int room = 0;
    for (int cell = cc_survey_next(survey, wall, CC_SOUTH);
         room < DEPTH && survey->cells[cell] == CC_SPACE;
         cell = cc_survey_next(survey, cell, CC_SOUTH))
        room++;
    int setup = room * PER_ROOM;
    int worth = room > 0 ? PER_BOULDER : 0;
    for (int i = 0, cell = wall; i < HEIGHT && worth > 0; i++) {
        cell = cc_survey_next(survey, cell, CC_NORTH);
        cc_kind kind = cc_survey_kind(survey, cell);
        if (kind == CC_KIND_BOULDER)
            setup += worth;
        else if (kind == CC_KIND_DIRT)
            worth -= PER_DIRT;
        else if (kind >= CC_KIND_WALL)
            break;
    }
    return setup;
}

static int amoeba_gaps(const cc_survey *survey, int cell) {
    int gaps = 0;
    for (cc_way way = 0; way < CC_WAYS; way++)
        gaps += cc_survey_kind(survey, cc_survey_next(survey, cell, way)) <= CC_KIND_DIRT;
    return gaps;
}

static bool is_amoeba_confined(const cc_survey *survey) {
    return survey->amoeba_room > 0 && survey->amoeba_room < CC_AMOEBA_LIMIT;
}

static void inspect(const cc_survey *survey, findings *found) {
    for (int kind = 0; kind < CC_KIND_COUNT; kind++)
        found->nearest[kind] = -1;
    for (int i = survey->reached - 1; i >= 0; i--) {
        int cell = survey->order[i];
        cc_kind kind = cc_survey_kind(survey, cell);
        found->nearest[kind] = cell;
        if (kind == CC_KIND_DIAMOND)
            found->diamonds[survey->access[cell].barrier]++;
        else if (kind == CC_KIND_AMOEBA)
            found->amoeba_gaps += amoeba_gaps(survey, cell);
        else if (kind == CC_KIND_MAGIC_WALL)
            found->mill_setup += mill_setup(survey, cell);
    }
}

/* Credits up to `supply` of the diamonds still needed. */
static int claim(int *needed, int supply, int credit) {
    int claimed = min(*needed, supply);
    *needed -= claimed;
    return claimed * credit;
}

static int distance_to(const cc_survey *survey, int cell) {
    return cell < 0 ? FAR_STEPS : min(survey->access[cell].steps, FAR_STEPS);
}

/* The worth of the means at hand of getting `needed` more diamonds. */
static int prospects(const cc_survey *survey, const findings *found, const cc_temper *temper,
                     int needed, bool can_mill) {
    int value = claim(&needed, found->diamonds[0], IN_REACH);
    int lure = found->nearest[CC_KIND_DIAMOND];
    for (int barrier = 1; barrier <= CC_MAX_BARRIER; barrier++)
        value += claim(&needed, found->diamonds[barrier],
                       BEHIND_BARRIER -
                           min(barrier * temper->barrier_cost, MOST_BARRIER_COST + barrier));
    if (needed > 0 && is_amoeba_confined(survey))
        value += claim(&needed, survey->amoeba_room, IN_CLOSED_AMOEBA) - found->amoeba_gaps;
    if (needed > 0 && survey->census[CC_KIND_BUTTERFLY] > 0)
        value += claim(&needed, survey->census[CC_KIND_BUTTERFLY] * BLAST_CELLS, IN_BUTTERFLY);
    if (needed > 0 && can_mill)
        value += claim(&needed, survey->census[CC_KIND_BOULDER], IN_BOULDER) +
                 found->mill_setup * temper->mill_weight;
    if (needed > 0 && survey->amoeba_room == CC_AMOEBA_LIMIT)
        value += claim(&needed, CC_AMOEBA_LIMIT, IN_AMOEBA) - temper->gap_cost * found->amoeba_gaps;
    return value + needed * MISSING - temper->lure * distance_to(survey, lure);
}

static int way_out(const cc_survey *survey, int exit, bool open) {
    enum { NO_EXIT = -3000, OPEN = 200 };
    if (exit < 0)
        return NO_EXIT;
    cc_access access = survey->access[exit];
    return open ? OPEN - 40 * access.barrier - 4 * access.steps : -20 * access.barrier;
}

static uint32_t mix(uint32_t hash, int value) {
    return (uint32_t)cc_scramble((uint64_t)hash << 32 | (uint32_t)value);
}

/* What is held in a later cave is worth having before it is of any use. */
static int holdings(const cc_survey *survey, const int32_t *extras) {
    enum {
        PER_THING = 30,
        KEPT = CC_SWEET_EATEN | CC_RELEASE_KEY_HELD | CC_HAMMER_HELD | CC_GRAVITY_SWITCH_ARMED
    };
    cc_element form = survey->elements[survey->player];
    int things = __builtin_popcount(extras[CC_EXTRA_FLAGS] & KEPT) +
                 (form == CC_PLAYER_WITH_BOMB || form == CC_PLAYER_WITH_LAUNCHER);
    for (int kind = 0; kind < CC_KEY_KINDS; kind++)
        things += extras[CC_EXTRA_KEYS + kind] > 0;
    return PER_THING *
           (things + min(extras[CC_EXTRA_SKELETONS], extras[CC_EXTRA_SKELETONS_FOR_POT]));
}

cc_appraisal cc_appraise(const cc_survey *survey, const cc_scene *scene, const cc_temper *temper) {
    enum { CRAMPED = 12, CRAMPED_COST = 40 };
    findings found = {0};
    inspect(survey, &found);
    const int32_t *counters = scene->counters;
    bool open = counters[CC_COUNTER_EXIT_OPEN];
    int collected = open ? counters[CC_COUNTER_REQUIRED] : counters[CC_COUNTER_DIAMONDS];
    int needed = counters[CC_COUNTER_REQUIRED] - collected;
    int magic = counters[CC_COUNTER_MAGIC_WALL];

    int value = collected * COLLECTED + way_out(survey, found.nearest[CC_KIND_EXIT], open);
    if (needed > 0)
        value += prospects(survey, &found, temper, needed,
                           survey->census[CC_KIND_MAGIC_WALL] > 0 && magic != CC_MAGIC_EXPIRED);
    if (magic == CC_MAGIC_DORMANT && (int)scene->tick < temper->prepare_ticks)
        value += LEFT_DORMANT;
    value += survey->census[CC_KIND_WALL] * temper->wall_worth;
    value -= (CRAMPED - min(survey->walkable, CRAMPED)) * CRAMPED_COST;

    uint32_t phase = mix(magic, survey->census[CC_KIND_BUTTERFLY]);
    phase = mix(phase, survey->census[CC_KIND_WALL]);
    phase = mix(phase, 2 * counters[CC_COUNTER_AMOEBA] + is_amoeba_confined(survey));
    if (scene->details) {
        value += holdings(survey, scene->extras);
        phase = mix(phase, survey->elements[survey->player]);
        for (int extra = 0; extra < CC_EXTRA_COUNT; extra++)
            phase = extra == CC_EXTRA_GRAVITY_SECONDS ? phase : mix(phase, scene->extras[extra]);
    }
    uint32_t stage = mix(mix(phase, collected), found.diamonds[0]);
    stage = mix(stage, survey->census[CC_KIND_FIREFLY]);
    return (cc_appraisal){value, phase, stage};
}
