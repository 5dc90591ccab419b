#include "core/solver/neglect.h"

static bool could_pay(const cc_survey *survey, int cell) {
    return cc_is_diamond(survey, cell) || cc_survey_kind(survey, cell) == CC_KIND_BUTTERFLY;
}

void cc_neglect_note(uint8_t *neglect, const cc_survey *survey) {
    enum { INERTIA = 4 };
    for (int cell = 0; cell < survey->size; cell++)
        neglect[cell] += (could_pay(survey, cell) * UINT8_MAX - neglect[cell]) / INERTIA;
}

int cc_neglect_cost(const uint8_t *neglect, const cc_survey *survey, int remorse) {
    enum { DOUBLING_BARRIER = 8, MOST_BARRIER = 16 };
    int64_t cost = 0;
    for (int i = 0; i < survey->thing_count; i++) {
        int cell = survey->things[i];
        int barrier = cc_least(survey->access[cell].barrier, MOST_BARRIER);
        cost += could_pay(survey, cell) ? neglect[cell] * (DOUBLING_BARRIER + barrier) : 0;
    }
    return (int)(cost * remorse / UINT8_MAX / DOUBLING_BARRIER);
}
