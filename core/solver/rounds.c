#include "core/solver/rounds.h"

static bool is_free(const cc_survey *survey, int cell, cc_way way) {
    return cc_is_vacant(cc_survey_kind_beside(survey, cell, way));
}

/* Lists the cell that it is in at each tick until it is back. Returns how many. */
static int round_of(const cc_survey *survey, int fly, uint16_t cells[CC_NEVER]) {
    int turn = cc_fly_turn(survey->cells[fly]), count = 0, cell = fly;
    cc_way first = cc_fly_heading(survey->cells[fly]), way = first;
    do {
        cells[count++] = cell;
        cc_way turned = cc_way_turned(way, turn);
        way = is_free(survey, cell, turned) ? turned : way;
        if (is_free(survey, cell, way))
            cell = cc_survey_next(survey, cell, way);
        else
            way = cc_way_turned(way, CC_WAYS - turn);
    } while (count < CC_NEVER && (cell != fly || way != first));
    return count;
}

const uint8_t *cc_detours_for(cc_runner *run, const int *flies, int count, uint8_t cost) {
    uint8_t *detours = memset(run->router->ground, cost, run->survey->size);
    uint16_t cells[CC_NEVER];
    for (int i = 0; i < count; i++)
        for (int ticks = round_of(run->survey, flies[i], cells); ticks > 0; ticks--)
            detours[cells[ticks - 1]] = 0;
    return detours;
}

int cc_ticks_until_fly(cc_runner *run, int cell) {
    enum { SWARM = 8 };
    cc_survey *now = run->router;
    cc_survey_open(now, run->sim, cc_here(run));
    uint16_t cells[CC_NEVER];
    int least = CC_NEVER, moving = 0;
    for (int i = 0, flies = cc_survey_list_flies(now, now->flood); i < flies; i++) {
        int count = round_of(now, now->flood[i], cells);
        if (count > CC_WAYS && ++moving > SWARM)
            return 0;
        for (int tick = 0; tick < cc_least(count, least); tick++)
            least = cells[tick] == cell ? tick : least;
    }
    return least;
}

static bool has_exposed_doll(const cc_survey *survey) {
    const uint8_t *end = survey->cells + survey->size;
    for (const uint8_t *at = survey->cells; (at = memchr(at, CC_DOLL, end - at)); at++)
        for (cc_way way = 0; way < CC_WAYS; way++)
            if (is_free(survey, (int)(at - survey->cells), way))
                return true;
    return false;
}

static int ticks_until_doll(const cc_survey *survey, int fly) {
    uint16_t cells[CC_NEVER];
    for (int tick = 0, count = round_of(survey, fly, cells); tick < count; tick++)
        if (cc_is_beside_doll(survey, cells[tick]))
            return tick;
    return CC_NEVER;
}

int cc_ticks_until_doll_is_touched(const cc_survey *survey) {
    enum { SWARM = 24 };
    int least = CC_NEVER;
    if (survey->flies > SWARM || !has_exposed_doll(survey))
        return least;
    for (int i = 0, flies = cc_survey_list_flies(survey, survey->flood); i < flies; i++)
        least = cc_least(least, ticks_until_doll(survey, survey->flood[i]));
    return least;
}
