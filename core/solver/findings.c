#include "core/solver/findings.h"

static int amoeba_gaps(const cc_survey *survey, int cell) {
    int gaps = 0;
    for (cc_way way = 0; way < CC_WAYS; way++)
        gaps += cc_survey_kind_beside(survey, cell, way) <= CC_KIND_DIRT;
    return gaps;
}

/* That of where a diamond would come out, if it is in a heap on slime. */
static int barrier_below_slime(const cc_survey *survey, int cell) {
    int above = 0;
    for (; cell + survey->width < survey->size; cell += survey->width, above++) {
        cc_kind kind = cc_survey_kind(survey, cell);
        if (survey->cells[cell] == CC_SLIME)
            return survey->access[cell + survey->width].barrier + 1 + above / 3;
        if (kind != CC_KIND_DIAMOND && kind != CC_KIND_BOULDER)
            break;
    }
    return CC_UNREACHABLE;
}

static bool is_weapon(const cc_survey *survey, int cell) {
    enum { ROWS_NEEDED = 3, MOST_BARRIER = 7 }; /* a row to fall, one for the fly, and the floor */
    cc_kind kind = cc_survey_kind(survey, cell);
    return (kind == CC_KIND_BOULDER || kind == CC_KIND_DIAMOND) &&
           cell < survey->size - ROWS_NEEDED * survey->width &&
           survey->access[cell].barrier <= MOST_BARRIER;
}

/* From the hardest to get to, so that the easiest are noted last. */
static void inspect_things(const cc_survey *survey, cc_findings *found) {
    int64_t cells_below_boulders = 0;
    for (int i = survey->thing_count - 1; i >= 0; i--) {
        int cell = survey->things[i], barrier = survey->access[cell].barrier;
        cc_kind kind = cc_survey_kind(survey, cell);
        found->nearest[kind] = cell;
        cells_below_boulders += kind == CC_KIND_BOULDER ? survey->size - cell : 0;
        found->weapons += is_weapon(survey, cell);
        if (kind == CC_KIND_DIAMOND) {
            if (barrier > 0 && survey->rules.stuck_barrier > 0)
                barrier = cc_least(barrier, barrier_below_slime(survey, cell));
            found->diamonds[barrier]++;
            if (barrier > 0)
                found->barred_diamond = cell;
        } else if (kind == CC_KIND_BUTTERFLY) {
            found->butterflies[barrier]++;
            if (barrier > survey->rules.swarm_barrier)
                found->barred_butterfly = cell;
        } else if (kind == CC_KIND_AMOEBA) {
            found->amoeba_gaps += amoeba_gaps(survey, cell);
        }
    }
    found->boulder_height = (int)(cells_below_boulders / survey->width);
}

cc_findings cc_findings_of(const cc_survey *survey, const cc_scene *scene) {
    const int32_t *counters = scene->counters;
    cc_findings found = {
        .magic = counters[CC_COUNTER_MAGIC_WALL],
        .is_amoeba_confined =
            survey->amoeba_room > 0 && survey->amoeba_room < survey->rules.amoeba_limit,
        .barred_diamond = -1,
        .barred_butterfly = -1,
    };
    if (!counters[CC_COUNTER_EXIT_OPEN])
        found.needed = counters[CC_COUNTER_REQUIRED] - counters[CC_COUNTER_DIAMONDS];
    found.can_mill = survey->census[CC_KIND_MAGIC_WALL] > 0 && found.magic != CC_MAGIC_EXPIRED;
    for (int kind = 0; kind < CC_KIND_COUNT; kind++)
        found.nearest[kind] = -1;
    inspect_things(survey, &found);
    return found;
}
