#include "core/solver/appraise.h"

#include "core/solver/neglect.h"
#include "core/solver/obstacles.h"
#include "core/solver/prospects.h"
#include "core/solver/rounds.h"
#include "core/solver/trace.h"

static int cost_of_barrier(const cc_temper *temper, int barrier) {
    return temper->exit_cost * cc_least(barrier, CC_HOPELESS_BARRIER) +
           temper->caution * (barrier - barrier % temper->hazard) / CC_WALL_BARRIER;
}

/* Only for those that are bent on the way out, as it takes time to find. */
static int cost_of_heaps(cc_survey *survey, const cc_temper *temper, int exit) {
    enum { MOST_BOULDERS = 60, LEAST_EACH = 10, BOULDERS_PER_BARRIER = 8 };
    if (temper->caution == 0)
        return 0;
    return cc_least(cc_overburden(survey, exit), MOST_BOULDERS) *
           (LEAST_EACH + temper->exit_cost / BOULDERS_PER_BARRIER);
}

static int way_out(cc_survey *survey, const cc_temper *temper, int exit, bool open) {
    enum { NO_EXIT = -3000, OPEN = 200, PER_STEP = 4, PLAIN_PER_BARRIER = 40 };
    if (exit < 0)
        return temper->is_plain ? NO_EXIT : NO_EXIT - cost_of_barrier(temper, CC_UNREACHABLE);
    cc_access access = survey->access[exit];
    if (open && temper->is_plain)
        return OPEN - PLAIN_PER_BARRIER * access.barrier - PER_STEP * access.steps;
    return (open ? PER_STEP * (OPEN - cc_survey_steps(survey, exit)) : 0) -
           cost_of_barrier(temper, access.barrier) - cost_of_heaps(survey, temper, exit);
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
           (things + cc_least(extras[CC_EXTRA_SKELETONS], extras[CC_EXTRA_SKELETONS_FOR_POT]));
}

static int state_of_ground(const cc_survey *survey, const cc_findings *found,
                           const cc_temper *temper) {
    enum { CRAMPED = 12, CRAMPED_COST = 40, QUARTERS = 4 };
    int unspoilt = survey->census[CC_KIND_DIRT] * temper->dirt_worth +
                   found->boulder_height * temper->height_worth;
    return unspoilt / QUARTERS + survey->census[CC_KIND_WALL] * temper->wall_worth -
           (CRAMPED - cc_least(survey->walkable, CRAMPED)) * CRAMPED_COST;
}

static uint32_t phase_of(const cc_survey *survey, const cc_scene *scene, const cc_findings *found) {
    uint32_t phase = mix(found->magic, survey->census[CC_KIND_BUTTERFLY]);
    phase = mix(phase, survey->census[CC_KIND_WALL]);
    phase = mix(phase, 2 * scene->counters[CC_COUNTER_AMOEBA] + found->is_amoeba_confined);
    if (!scene->details)
        return phase;
    phase = mix(phase, survey->elements[survey->player]);
    for (int extra = 0; extra < CC_EXTRA_COUNT; extra++)
        phase = extra == CC_EXTRA_GRAVITY_SECONDS ? phase : mix(phase, scene->extras[extra]);
    return phase;
}

static bool seems_doomed(cc_survey *survey, const cc_findings *found, int blasts) {
    enum { LEEWAY = 10, LONG_WAY = 200, TICKS_PER_DIAMOND = 2, TICKS_PER_BLAST = 80 };
    int exit = found->nearest[CC_KIND_EXIT];
    int64_t spare = (int64_t)survey->ticks_left + LEEWAY -
                    (int64_t)found->needed * TICKS_PER_DIAMOND - blasts * TICKS_PER_BLAST;
    return found->is_short || exit < 0 || survey->access[exit].barrier >= CC_HOPELESS_BARRIER ||
           (spare < LONG_WAY && cc_survey_steps(survey, exit) > spare);
}

static bool is_lost(const cc_survey *survey, const cc_scene *scene, const cc_findings *found) {
    const int *census = survey->census;
    bool can_make_more = scene->details || found->can_mill || census[CC_KIND_AMOEBA] > 0;
    int most = census[CC_KIND_DIAMOND] + census[CC_KIND_BLAST] +
               CC_BLAST_CELLS * census[CC_KIND_BUTTERFLY];
    return found->nearest[CC_KIND_EXIT] < 0 || (!can_make_more && most < found->needed);
}

static int worth_of_dormancy(const cc_findings *found, const cc_temper *temper) {
    enum { LEAST = 1500 };
    if (temper->is_plain)
        return LEAST;
    return found->can_mill ? LEAST + found->needed * CC_COLLECTED : 0;
}

static int cost_of_habit(const cc_survey *survey, const cc_temper *temper) {
    return (temper->remorse > 0 ? cc_neglect_cost(temper->neglect, survey, temper->remorse) : 0) +
           (temper->ruts ? cc_ruts_cost(temper->ruts, survey, temper->rut_cost) : 0);
}

/* Of a fly that is on its way to a doll. The further off it is, the more can be done about it. */
static int cost_of_peril(const cc_survey *survey) {
    enum { LEAST = 500 };
    int ticks = cc_ticks_until_doll_is_touched(survey);
    return ticks == CC_NEVER ? 0 : 2 * LEAST - LEAST * ticks / CC_NEVER;
}

cc_appraisal cc_appraise(cc_survey *survey, const cc_scene *scene, const cc_temper *temper) {
    cc_findings found = cc_findings_of(survey, scene);
    int collected = scene->counters[CC_COUNTER_REQUIRED] - found.needed;
    int in_reach = found.diamonds[0];
    int worth_in_hand = temper->only_prepares ? CC_IN_REACH : CC_COLLECTED + temper->greed;
    int value =
        collected * worth_in_hand + state_of_ground(survey, &found, temper) +
        way_out(survey, temper, found.nearest[CC_KIND_EXIT], scene->counters[CC_COUNTER_EXIT_OPEN]);
    if (found.needed > 0)
        value += temper->is_plain ? cc_plain_prospects(survey, &found, temper)
                                  : cc_prospects(survey, &found, temper);
    if (found.magic == CC_MAGIC_DORMANT && (int)scene->tick < temper->prepare_ticks)
        value += worth_of_dormancy(&found, temper);
    value -= cost_of_habit(survey, temper);
    if (scene->details)
        value += holdings(survey, scene->extras);
    cc_obstacles met = {-1, -1, 0};
    if (!temper->is_plain) {
        met = cc_obstacles_of(survey, &found, temper);
        value += cc_fly_setup(survey, &found, temper, met);
        in_reach = cc_least(in_reach, found.needed);
    }
    /* A dam's gaps take turns with any other obstacle. */
    if (cc_gaps_listed(&found.dam) > 0 && found.needed > in_reach &&
        (met.first < 0 || scene->tick % 2))
        met.first = found.dam.cells[scene->tick / 2 % found.dam.count];
    if (temper->only_prepares) {
        in_reach += collected;
        collected = 0;
    }

    int peril = temper->is_plain ? 0 : cost_of_peril(survey);
    bool is_doomed = peril > 0 || seems_doomed(survey, &found, met.blasts);
    value -= peril + is_doomed * temper->dread;
    uint32_t phase = phase_of(survey, scene, &found);
    uint32_t stage = mix(mix(mix(phase, collected), in_reach), survey->census[CC_KIND_FIREFLY]);
    return (cc_appraisal){value,     phase,     stage,
                          met.first, is_doomed, is_lost(survey, scene, &found)};
}
