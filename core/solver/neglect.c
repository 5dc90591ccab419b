#include "core/solver/neglect.h"

void cc_neglect_note(uint8_t *neglect, const cc_survey *survey) {
    enum { INERTIA = 4 };
    for (int cell = 0; cell < survey->size; cell++)
        neglect[cell] += (cc_is_prize(survey, cell) * UINT8_MAX - neglect[cell]) / INERTIA;
}

int cc_neglect_cost(const uint8_t *neglect, const cc_survey *survey, int remorse) {
    enum { DOUBLING_BARRIER = 8, MOST_BARRIER = 16 };
    int64_t cost = 0;
    for (int i = 0; i < survey->thing_count; i++) {
        int cell = survey->things[i];
        int barrier = cc_least(survey->access[cell].barrier, MOST_BARRIER);
        cost += cc_is_prize(survey, cell) ? neglect[cell] * (DOUBLING_BARRIER + barrier) : 0;
    }
    return (int)(cost * remorse / UINT8_MAX / DOUBLING_BARRIER);
}
