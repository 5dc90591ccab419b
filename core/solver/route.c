#include "core/solver/route.h"

enum { UNDERMINING = 24, RELEASING = 16, AMONG_FLIES = 2, RING = 64, NO_CELL = -1 };

/* A shortest-path search, with a list of cells for each of the next few lengths. What a cell costs
 * is the same from every side, so the first way to it is the best. */
typedef struct {
    cc_survey *survey;
    int32_t heads[RING];
    int waiting, digging;
} search;

/* Marks as flooded the cells where flies are or can come. Returns how many. */
static int flood_pens(cc_survey *survey) {
    uint16_t *open = survey->flood;
    int count = 0;
    for (int cell = 0, size = survey->size; cell < size; cell++) {
        if (cc_is_fly(survey->cells[cell])) {
            open[count++] = cell;
            survey->flooded[cell] = true;
        }
    }
    for (int i = 0; i < count; i++) {
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int next = cc_survey_next(survey, open[i], way);
            if (survey->cells[next] == CC_SPACE && !survey->flooded[next]) {
                survey->flooded[next] = true;
                open[count++] = next;
            }
        }
    }
    return count;
}

static bool is_beside_pen(const cc_survey *survey, int cell) {
    const uint16_t *next = survey->neighbours[cell];
    const bool *flooded = survey->flooded;
    return flooded[next[0]] | flooded[next[1]] | flooded[next[2]] | flooded[next[3]];
}

static int cost_of(const search *self, int cell) {
    const cc_survey *survey = self->survey;
    if (!cc_is_diggable(survey->cells[cell]))
        return 1 + AMONG_FLIES * survey->flooded[cell];
    bool holds = survey->cells[cc_survey_next(survey, cell, CC_NORTH)] == CC_BOULDER;
    return 1 + (holds ? UNDERMINING : self->digging) + RELEASING * is_beside_pen(survey, cell);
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
    int penned = flood_pens(survey);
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
    for (int i = 0; i < penned; i++)
        survey->flooded[survey->flood[i]] = false;
    return survey->access[goal].barrier == 0;
}
