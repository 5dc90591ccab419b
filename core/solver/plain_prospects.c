#include "core/solver/prospects.h"

enum { MOST_BARRIER_COST = 120, FAR_STEPS = 30 };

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

static int all_mill_setup(const cc_survey *survey) {
    int setup = 0;
    for (int i = 0; i < survey->thing_count; i++)
        if (cc_survey_kind(survey, survey->things[i]) == CC_KIND_MAGIC_WALL)
            setup += mill_setup(survey, survey->things[i]);
    return setup;
}

int cc_plain_prospects(const cc_survey *survey, const cc_findings *found, const cc_temper *temper) {
    const int *census = survey->census;
    int needed = found->needed;
    int value = cc_claim(&needed, found->diamonds[0], CC_IN_REACH);
    for (int barrier = 1; barrier <= survey->rules.max_barrier; barrier++) {
        int cost = cc_least(barrier * temper->barrier_cost, MOST_BARRIER_COST + barrier);
        value += cc_claim(&needed, found->diamonds[barrier], CC_BEHIND_BARRIER - cost);
    }
    if (needed > 0 && found->is_amoeba_confined)
        value += cc_claim(&needed, survey->amoeba_room, CC_IN_CLOSED_AMOEBA) - found->amoeba_gaps;
    value += cc_claim(&needed, census[CC_KIND_BUTTERFLY] * CC_BLAST_CELLS, CC_IN_BUTTERFLY);
    if (needed > 0 && found->can_mill)
        value += cc_claim(&needed, census[CC_KIND_BOULDER], 0) +
                 all_mill_setup(survey) * temper->mill_weight;
    if (needed > 0 && survey->amoeba_room == survey->rules.amoeba_limit)
        value += cc_claim(&needed, survey->amoeba_room, 0) - temper->gap_cost * found->amoeba_gaps;

    int lure = found->nearest[CC_KIND_DIAMOND];
    int steps = lure < 0 ? FAR_STEPS : cc_least(survey->access[lure].steps, FAR_STEPS);
    return value + needed * CC_MISSING - temper->lure * steps;
}
