#include "core/solver/prospects.h"

#include "core/solver/damsite.h"
#include "core/solver/mill.h"
#include "core/solver/trace.h"

enum { IN_PLUGGED_AMOEBA = 15, IN_OPEN_AMOEBA = -20, IN_FREE_BUTTERFLY = 0, IN_BOULDER = 10 };

typedef struct {
    const cc_survey *survey;
    const cc_findings *found;
    const cc_temper *temper;
    int boulders[CC_MOST_MILL_WORK + 1];
    int dam_work; /* to bring a boulder to each gap of the dam */
    int capacity; /* below a magic wall that is too brief to dig more once it starts */
} supply;

/* It falls fast at first, and then slowly, so that it never drops to that of a missing diamond. */
static int falling_off(const supply *has, int credit, int cost) {
    enum { MARGIN = 10 };
    int span = credit - CC_MISSING - MARGIN;
    return credit - (span + has->temper->thrift) * cost / (span + cost);
}

static int behind(const supply *has, int credit, int barrier) {
    return falling_off(has, credit, barrier * has->temper->barrier_cost);
}

static int claim_by_barrier(const supply *has, int *needed, const int *counts, int from, int each,
                            int credit) {
    int value = 0;
    for (int barrier = from; barrier <= CC_MAX_BARRIER && *needed > 0; barrier++)
        if (counts[barrier] > 0)
            value += cc_claim(needed, counts[barrier] * each, behind(has, credit, barrier));
    return value;
}

/* What the dam has no room for is credited as though it were all gaps. */
static int claim_dammed(const supply *has, int *needed, int barrier) {
    enum { EXCESS_PER_GAP = 8, WORK_PER_GAP = 32 };
    const cc_gaps *gaps = &has->found->dam;
    int limit = has->survey->rules.amoeba_limit, per_gap = has->temper->dam_cost;
    int excess = gaps->room - cc_least(gaps->room, limit);
    int cost = (gaps->count + excess / EXCESS_PER_GAP) * per_gap +
               has->dam_work * per_gap / WORK_PER_GAP + barrier * has->temper->barrier_cost;
    int value = cc_claim(needed, gaps->room, falling_off(has, IN_PLUGGED_AMOEBA, cost));
    return value + cc_claim(needed, limit,
                            falling_off(has, IN_PLUGGED_AMOEBA, cost + CC_MOST_GAPS * per_gap));
}

static int claim_enclosed(const supply *has, int *needed, int barrier) {
    enum { OF_PLUG = CC_IN_CLOSED_AMOEBA - IN_PLUGGED_AMOEBA, CELLS_PER_DIAMOND = 10 };
    const cc_survey *survey = has->survey;
    int size = survey->census[CC_KIND_AMOEBA], room = survey->amoeba_room;
    int ripening = has->temper->ripening;
    int credit = CC_RIPE - ripening - survey->is_plug * OF_PLUG;
    int value = ripening * cc_least(room, *needed) * size / room -
                ripening * (room - size) / CELLS_PER_DIAMOND;
    return value + cc_claim(needed, room, behind(has, credit, barrier));
}

static int claim_amoeba(const supply *has, int *needed) {
    const cc_survey *survey = has->survey;
    const cc_survey_rules *rules = &survey->rules;
    int size = survey->census[CC_KIND_AMOEBA];
    if (*needed == 0 || size == 0)
        return 0;
    int barrier = survey->access[has->found->nearest[CC_KIND_AMOEBA]].barrier;
    barrier -= cc_least(barrier, cc_amoeba_barrier(survey));
    int value = cc_least(size, *needed) * has->temper->growth;
    if (has->found->is_amoeba_confined && rules->enclosed_pays)
        return value + claim_enclosed(has, needed, barrier);
    if (has->found->is_amoeba_confined)
        return 0;
    if (rules->overgrown_pays || (rules->milling_pays && has->found->can_mill))
        return value + size +
               cc_claim(needed, rules->amoeba_limit, behind(has, CC_IN_BUTTERFLY, barrier));
    if (!rules->enclosed_pays)
        return 0;
    if (rules->dam)
        return value + claim_dammed(has, needed, barrier);
    value -= has->temper->gap_cost * has->found->amoeba_gaps;
    return value + cc_claim(needed, rules->amoeba_limit, behind(has, IN_OPEN_AMOEBA, barrier));
}

/* Once the wall has started, only so much work can be done before it stops. */
static int claim_boulders(const supply *has, int *needed) {
    enum { QUARTERS = 4, TOO_LATE = 400, PER_ROOM = 2 };
    int cost = has->temper->mill_weight, value = 0;
    int pace = has->found->magic == CC_MAGIC_ACTIVE ? has->temper->mill_pace : 0;
    if (*needed > has->capacity)
        value -= (*needed - has->capacity) * cost * PER_ROOM;
    int time = QUARTERS * cc_least(has->survey->magic_ticks, INT16_MAX);
    for (int work = 0; has->found->can_mill && work <= CC_MOST_MILL_WORK && *needed > 0; work++) {
        int count = has->boulders[work], each = work * pace;
        int in_time = each > 0 ? cc_least(count, time / each) : count;
        time -= in_time * each;
        value += cc_claim(needed, in_time, falling_off(has, IN_BOULDER, work * cost));
        value +=
            cc_claim(needed, count - in_time, falling_off(has, IN_BOULDER, TOO_LATE + work * cost));
    }
    return value;
}

static bool can_kill(const cc_survey *survey, const cc_findings *found) {
    return found->has_weapon || survey->census[CC_KIND_AMOEBA] > 0;
}

/* If all went as well as it could. */
static int most_to_be_had(const supply *has) {
    const cc_survey *survey = has->survey;
    int most = 0, per_butterfly = can_kill(survey, has->found) ? CC_BLAST_CELLS : 0;
    for (int barrier = 0; barrier < CC_HOPELESS_BARRIER; barrier++)
        most += has->found->diamonds[barrier];
    most += survey->census[CC_KIND_BUTTERFLY] * per_butterfly;
    for (int work = 0; work <= CC_MOST_MILL_WORK; work++)
        most += has->boulders[work];
    return most + survey->amoeba_room;
}

/* The surest sources go first. */
static int worth_of(const supply *has, int needed) {
    const cc_findings *found = has->found;
    int value = cc_claim(&needed, found->diamonds[0], CC_IN_REACH);
    value += claim_by_barrier(has, &needed, found->diamonds, 1, 1, CC_BEHIND_BARRIER);
    if (found->is_amoeba_confined)
        value += claim_amoeba(has, &needed);
    if (can_kill(has->survey, found))
        value += claim_by_barrier(has, &needed, found->butterflies, 0, has->temper->yield,
                                  IN_FREE_BUTTERFLY);
    value += claim_boulders(has, &needed);
    if (!found->is_amoeba_confined)
        value += claim_amoeba(has, &needed);
    return value + needed * (CC_MISSING - has->temper->thrift);
}

/* Long ways count for less by the step, so that taking a lone diamond is still a gain. */
static int lure_steps(cc_survey *survey, int cell) {
    enum { NEAR = 12, FARTHEST = 120 };
    int steps = cell < 0 ? FARTHEST / 2 : cc_least(cc_survey_steps(survey, cell), FARTHEST);
    return steps < NEAR ? steps : NEAR + (steps - NEAR) / 3;
}

int cc_prospects(cc_survey *survey, cc_findings *found, const cc_temper *temper) {
    enum { LEAST_SPARE = 4, TICKS_TO_DIG = 8, EIGHTHS = 8 };
    supply has = {.survey = survey, .found = found, .temper = temper, .capacity = INT32_MAX};
    if (found->can_mill)
        cc_mill_census(survey, has.boulders);
    if (found->can_mill && survey->magic_ticks / TICKS_TO_DIG < found->needed)
        has.capacity = cc_mill_capacity(survey);
    if (found->needed > found->diamonds[0])
        has.dam_work = cc_work_to_fill(survey, &found->dam);
    found->is_short = most_to_be_had(&has) < found->needed;
    int value = worth_of(&has, found->needed);
    if (temper->surplus > 0) {
        /* This takes away for a lack of spares, so that meeting the quota is no loss. */
        int spare = found->needed / 2 + LEAST_SPARE;
        int of_spares = worth_of(&has, found->needed + spare) - value;
        value += (of_spares - spare * CC_IN_REACH) * temper->surplus / EIGHTHS;
    }
    if (temper->only_prepares)
        return value;
    int lure = found->nearest[CC_KIND_DIAMOND];
    if (lure < 0)
        lure = found->nearest[CC_KIND_BUTTERFLY];
    return value - temper->lure * lure_steps(survey, lure);
}
