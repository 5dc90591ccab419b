#include "core/solver/tunnel.h"

#include <string.h>

#include "core/solver/buckets.h"

static const uint8_t DIGGING[CC_KIND_COUNT] = {
    [CC_KIND_DIRT] = 1,
    [CC_KIND_DIAMOND] = 1,
    [CC_KIND_BOULDER] = 4,
    [CC_KIND_WALL] = 12,
    [CC_KIND_MAGIC_WALL] = 12,
    [CC_KIND_STEEL] = CC_LONGEST_TUNNEL,
    [CC_KIND_EXIT] = CC_LONGEST_TUNNEL,
};

typedef struct {
    cc_survey *survey;
    cc_buckets queue;
} search;

static search begin(cc_survey *survey) {
    return (search){survey, cc_buckets_empty(survey->waiting)};
}

static void reach(search *self, int cell, int digging) {
    if (self->survey->flooded[cell] || self->queue.length + digging >= CC_LONGEST_TUNNEL)
        return;
    self->survey->flooded[cell] = true;
    cc_buckets_add(&self->queue, cell, digging);
}

/* `kinds` has a bit for each kind that counts, if it is behind no more than `max_barrier`. */
static int sum_to_nearest(search *self, unsigned kinds, int max_barrier, int count) {
    cc_survey *survey = self->survey;
    int sum = 0;
    for (int cell; count > 0 && (cell = cc_buckets_take(&self->queue)) >= 0;) {
        if (kinds >> cc_survey_kind(survey, cell) & 1 &&
            survey->access[cell].barrier <= max_barrier) {
            sum += self->queue.length;
            count--;
        }
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int next = cc_survey_next(survey, cell, way);
            reach(self, next, DIGGING[cc_survey_kind(survey, next)]);
        }
    }
    memset(survey->flooded, 0, survey->size * sizeof *survey->flooded);
    return sum + count * CC_LONGEST_TUNNEL;
}

int cc_tunnels_to_amoeba(cc_survey *survey, int count) {
    search self = begin(survey);
    for (int i = 0; i < survey->thing_count; i++)
        if (cc_survey_kind(survey, survey->things[i]) == CC_KIND_AMOEBA)
            reach(&self, survey->things[i], 0);
    return sum_to_nearest(&self, 1U << CC_KIND_BUTTERFLY, CC_UNREACHABLE, count);
}

int cc_tunnel_to_wall(cc_survey *survey, int wall) {
    search self = begin(survey);
    reach(&self, cc_survey_previous(survey, wall), 0);
    return sum_to_nearest(&self, 1U << CC_KIND_BUTTERFLY | 1U << CC_KIND_FIREFLY,
                          survey->access[wall].barrier - 1, 1);
}

bool cc_is_open_to_flies(cc_survey *survey, const cc_sim *sim, int cell) {
    const uint8_t *cells = cc_sim_scene(sim)->cells;
    uint16_t *open = survey->flood;
    int count = 0;
    bool found = false;
    open[count++] = cell;
    survey->flooded[cell] = true;
    for (int i = 0; i < count && !found; i++) {
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int next = cc_survey_next(survey, open[i], way);
            found |= cc_is_fly(cells[next]);
            if (!survey->flooded[next] && (cells[next] == CC_SPACE || cells[next] == CC_PLAYER ||
                                           cc_is_falling(cells[next]))) {
                survey->flooded[next] = true;
                open[count++] = next;
            }
        }
    }
    for (int i = 0; i < count; i++)
        survey->flooded[open[i]] = false;
    return found;
}
