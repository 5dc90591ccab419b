#include "core/solver/route.h"

#include "core/solver/buckets.h"

enum { UNDERMINING = 24, RELEASING = 16, AMONG_FLIES = 2, THROUGH_FLY = 12, BESIDE_DOLL = 48 };

/* A shortest-path search. What a cell costs is the same from every side, so the first way to it is
 * about the best. */
typedef struct {
    cc_survey *survey;
    cc_buckets queue;
    int digging;
    int goal_x, goal_y;
    bool shuns_dolls;
} search;

/* Marks as flooded the cells where flies are or can come, and as open those that a fly will leave.
 * Returns how many are flooded. What is in a cell decides no branch, as it cannot be predicted. */
static int flood_pens(cc_survey *survey) {
    const cc_survey own = *survey; /* so that the stores are known not to change the pointers */
    uint16_t *open = own.flood;
    int count = cc_survey_list_flies(survey, open);
    for (int i = 0; i < count; i++) {
        own.flooded[open[i]] = true;
        if (cc_survey_has_room(survey, open[i]))
            own.ground[open[i]] = CC_GROUND_OPEN;
    }
    for (int i = 0; i < count; i++) {
        const uint16_t *next = own.neighbours[open[i]];
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int cell = open[count] = next[way];
            bool is_new = (own.cells[cell] == CC_SPACE) & !own.flooded[cell];
            own.flooded[cell] |= is_new;
            count += is_new;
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
        return 1 + AMONG_FLIES * survey->flooded[cell] +
               THROUGH_FLY * cc_is_fly(survey->cells[cell]);
    if (self->shuns_dolls && cc_is_beside_doll(survey, cell))
        return BESIDE_DOLL;
    bool holds = survey->cells[cc_survey_next(survey, cell, CC_NORTH)] == CC_BOULDER;
    return 1 + (holds ? UNDERMINING : self->digging) +
           RELEASING * (is_beside_pen(survey, cell) || cc_holds_back_wall(survey, cell));
}

/* A step towards the goal costs so much less and one away more, so that few cells are looked at.
 * That also makes a short cut through dirt seem cheap, so the tidiest ways pull least. */
static int pull_for(int digging) {
    return digging == CC_MOST_DIGGING ? 1 : 1 + digging / 2;
}

static void go_on_from(search *self, int from, cc_way first) {
    cc_survey *survey = self->survey;
    int x = from % survey->width, y = from / survey->width;
    const bool nears[CC_WAYS] = {
        [CC_NORTH] = self->goal_y < y,
        [CC_EAST] = x < self->goal_x,
        [CC_SOUTH] = y < self->goal_y,
        [CC_WEST] = self->goal_x < x,
    };
    int pull = pull_for(self->digging);
    for (int turn = 0; turn < cc_step_count(survey); turn++) {
        int step = turn < CC_SLANT ? (int)cc_way_turned(first, turn) : turn;
        int cell = cc_survey_step(survey, from, step);
        if (survey->ground[cell] != CC_GROUND_OPEN)
            continue;
        survey->ground[cell] = CC_GROUND_VISITED;
        survey->access[cell] = (cc_access){0, step, survey->access[from].steps + 1};
        int cost = cost_of(self, cell) + (step < CC_SLANT && nears[step] ? -pull : pull);
        if (cc_survey_kind(survey, cell) != CC_KIND_EXIT)
            cc_buckets_add(&self->queue, cell, cost < 0 ? 0 : cost);
    }
}

bool cc_route_tidily(cc_survey *survey, const cc_sim *sim, cc_way first, int origin, int goal,
                     int digging, cc_spared spared) {
    search self = {.survey = survey,
                   .queue = cc_buckets_empty(survey->waiting),
                   .digging = digging,
                   .goal_x = goal % survey->width,
                   .goal_y = goal / survey->width};
    cc_survey_begin(survey, sim, origin);
    for (int i = 0; i < spared.count; i++)
        if (survey->cells[spared.cells[i]] != CC_SPACE)
            survey->ground[spared.cells[i]] = CC_GROUND_VISITED;
    if (goal != survey->player)
        survey->ground[goal] = CC_GROUND_OPEN;
    survey->access[survey->player] = (cc_access){0};
    int penned = flood_pens(survey);
    self.shuns_dolls = penned > 0 && cc_survey_has(survey, CC_DOLL);
    for (int cell = survey->player; cell >= 0 && survey->access[goal].barrier > 0;
         cell = cc_buckets_take(&self.queue))
        go_on_from(&self, cell, first);
    for (int i = 0; i < penned; i++)
        survey->flooded[survey->flood[i]] = false;
    return survey->access[goal].barrier == 0;
}
