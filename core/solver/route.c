#include "core/solver/route.h"

enum { UNDERMINING = 24, RING = 32, NO_CELL = -1 };

/* A shortest-path search, with a list of cells for each of the next few lengths. What a cell costs
 * is the same from every side, so the first way to it is the best. */
typedef struct {
    cc_survey *survey;
    int32_t heads[RING];
    int waiting, digging;
} search;

static int cost_of(const search *self, int cell) {
    if (self->survey->cells[cell] != CC_DIRT && self->survey->cells[cell] != CC_DIAMOND)
        return 1;
    bool holds = self->survey->cells[cc_survey_next(self->survey, cell, CC_NORTH)] == CC_BOULDER;
    return 1 + (holds ? UNDERMINING : self->digging);
}

static void go_on_from(search *self, int from, int length, cc_way first) {
    cc_survey *survey = self->survey;
    for (int turn = 0; turn < CC_WAYS; turn++) {
        cc_way way = cc_way_turned(first, turn);
        int cell = cc_survey_next(survey, from, way);
        if (survey->ground[cell] != CC_GROUND_OPEN)
            continue;
        survey->ground[cell] = CC_GROUND_VISITED;
        survey->access[cell] = (cc_access){0, way, survey->access[from].steps + 1};
        if (cc_survey_kind(survey, cell) == CC_KIND_EXIT)
            continue;
        int32_t *head = &self->heads[(length + cost_of(self, cell)) % RING];
        survey->waiting[cell] = *head;
        *head = cell;
        self->waiting++;
    }
}

bool cc_route_tidily(cc_survey *survey, const cc_sim *sim, cc_way first, int goal, int digging,
                     cc_spared spared) {
    search self = {.survey = survey, .digging = digging};
    for (int i = 0; i < RING; i++)
        self.heads[i] = NO_CELL;
    cc_survey_begin(survey, sim);
    for (int i = 0; i < spared.count; i++)
        if (survey->cells[spared.cells[i]] != CC_SPACE)
            survey->ground[spared.cells[i]] = CC_GROUND_VISITED;
    if (goal != survey->player)
        survey->ground[goal] = CC_GROUND_OPEN;
    survey->access[survey->player] = (cc_access){0};
    go_on_from(&self, survey->player, 0, first);
    for (int length = 0; self.waiting > 0 && survey->access[goal].barrier > 0;) {
        int32_t *head = &self.heads[length % RING];
        int cell = *head;
        if (cell == NO_CELL) {
            length++;
            continue;
        }
        *head = survey->waiting[cell];
        self.waiting--;
        go_on_from(&self, cell, length, first);
    }
    return survey->access[goal].barrier == 0;
}
