#include "core/solver/findings.h"

#include "core/solver/mill.h"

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

static bool can_give_way(const cc_survey *survey, int cell) {
    return cc_survey_kind(survey, cell) < CC_KIND_AMOEBA;
}

static bool can_make_way(const cc_survey *survey, int cell) {
    return can_give_way(survey, cell) && cc_survey_kind(survey, cell) != CC_KIND_BOULDER;
}

/* Whether it could be made to drop, roll or slide as it lies. */
static bool is_loose(const cc_survey *survey, int cell) {
    int below = cc_survey_next(survey, cell, CC_SOUTH);
    if (can_make_way(survey, below) || survey->cells[below] == CC_SLIME)
        return true;
    if (survey->cells[below] == CC_WALL &&
        (can_give_way(survey, cc_survey_next(survey, below, CC_EAST)) ||
         can_give_way(survey, cc_survey_next(survey, below, CC_WEST))))
        return true;
    return cc_survey_kind(survey, cell) == CC_KIND_BOULDER &&
           can_make_way(survey, cc_survey_next(survey, cell, CC_EAST)) &&
           can_make_way(survey, cc_survey_next(survey, cell, CC_WEST));
}

static bool is_weapon(const cc_survey *survey, int cell) {
    enum { MOST_BARRIER = 7 };
    cc_kind kind = cc_survey_kind(survey, cell);
    return (kind == CC_KIND_BOULDER || kind == CC_KIND_DIAMOND) &&
           cell < survey->size - CC_ROWS_BELOW_WEAPON * survey->width &&
           survey->access[cell].barrier <= MOST_BARRIER && is_loose(survey, cell);
}

/* A plain survey does not foresee it. */
static bool is_about_to_be_milled(const cc_survey *survey, const cc_findings *found, int cell) {
    return survey->cells[cell] == CC_DIAMOND_FALLING && found->can_mill &&
           survey->rules.stuck_barrier > 0 && cc_falls_to_mill(survey, cell);
}

/* A sketch lists things with the same barrier in no useful order. */
static void note_if_easiest(const cc_survey *survey, int *easiest, int cell) {
    cc_access access = survey->access[cell];
    if (!survey->sketcher || *easiest < 0 || access.barrier < survey->access[*easiest].barrier ||
        access.steps < survey->access[*easiest].steps)
        *easiest = cell;
}

/* From the hardest to get to, so that the easiest are noted last. */
static void inspect_things(const cc_survey *survey, cc_findings *found) {
    int64_t cells_below_boulders = 0;
    for (int i = survey->thing_count - 1; i >= 0; i--) {
        int cell = survey->things[i], barrier = survey->access[cell].barrier;
        cc_kind kind = cc_survey_kind(survey, cell);
        cells_below_boulders += kind == CC_KIND_BOULDER ? survey->size - cell : 0;
        found->has_weapon = found->has_weapon || is_weapon(survey, cell);
        if (kind == CC_KIND_BOULDER || kind == CC_KIND_WALL ||
            is_about_to_be_milled(survey, found, cell))
            continue;
        note_if_easiest(survey, &found->nearest[kind], cell);
        if (kind == CC_KIND_DIAMOND) {
            if (barrier > 0 && survey->rules.stuck_barrier > 0)
                barrier = cc_least(barrier, barrier_below_slime(survey, cell));
            found->diamonds[barrier]++;
            if (barrier > 0)
                note_if_easiest(survey, &found->barred_diamond, cell);
        } else if (kind == CC_KIND_BUTTERFLY) {
            found->butterflies[barrier]++;
            if (barrier > survey->rules.swarm_barrier)
                note_if_easiest(survey, &found->barred_butterfly, cell);
        } else if (kind == CC_KIND_AMOEBA) {
            found->amoeba_gaps += amoeba_gaps(survey, cell);
        }
    }
    found->boulder_height = (int)(cells_below_boulders / survey->width);
}

cc_findings cc_findings_of(const cc_survey *survey, const cc_scene *scene) {
    cc_findings found = {
        .needed = cc_diamonds_needed(scene),
        .magic = scene->counters[CC_COUNTER_MAGIC_WALL],
        .is_amoeba_confined = cc_has_confined_amoeba(survey),
        .barred_diamond = -1,
        .barred_butterfly = -1,
    };
    found.can_mill = cc_can_mill(survey, scene);
    for (int kind = 0; kind < CC_KIND_COUNT; kind++)
        found.nearest[kind] = -1;
    inspect_things(survey, &found);
    if (survey->rules.dam && cc_has_open_amoeba(survey))
        found.dam = cc_dam_gaps(survey->rules.dam, survey);
    return found;
}
