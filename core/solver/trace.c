#include "core/solver/trace.h"

#include "core/solver/sketcher.h"

/* The step from the cell to its neighbour with the least barrier. */
static int step_down(const cc_survey *survey, int cell) {
    int best = CC_NORTH;
    for (int step = CC_EAST; step < cc_step_count(survey); step++)
        if (survey->access[cc_survey_step(survey, cell, step)].barrier <
            survey->access[cc_survey_step(survey, cell, best)].barrier)
            best = step;
    return best;
}

/* Searches the cells with the goal's barrier for the nearest way to a lesser one, and sets the ways
 * between. Returns the cell with the lesser barrier. */
static int trace_one_barrier(cc_survey *survey, int goal) {
    uint16_t *found = survey->flood;
    int count = 0, barrier = survey->access[goal].barrier, at = goal;
    found[count++] = goal;
    survey->flooded[goal] = true;
    for (int i = 0; i < count; i++) {
        at = found[i];
        if (survey->access[cc_survey_step(survey, at, step_down(survey, at))].barrier < barrier)
            break;
        for (int step = 0; step < cc_step_count(survey); step++) {
            int next = cc_survey_step(survey, at, step);
            if (survey->access[next].barrier != barrier || survey->flooded[next])
                continue;
            survey->flooded[next] = true;
            survey->waiting[next] = cc_step_reversed(step);
            found[count++] = next;
        }
    }
    for (int i = 0; i < count; i++)
        survey->flooded[found[i]] = false;
    int down = step_down(survey, at), step = cc_step_reversed(down);
    int lesser = cc_survey_step(survey, at, down);
    for (;; at = cc_survey_step(survey, at, step)) {
        survey->access[at].way = step;
        survey->sketcher->steps_behind_it++;
        if (at == goal)
            return lesser;
        step = survey->waiting[at];
    }
}

void cc_survey_trace(cc_survey *survey, int cell) {
    cc_sketcher *self = survey->sketcher;
    if (!self || self->traced == cell)
        return;
    self->traced = cell;
    self->steps_behind_it = 0;
    while (survey->access[cell].barrier > 0)
        cell = trace_one_barrier(survey, cell);
    self->way_in = cell;
}

/* The steps of a plain walk to the nearest of some cells. */
static int steps_to_any(const cc_sketcher *self, const cc_plane goals) {
    const cc_planes *planes = &self->planes;
    cc_region waves[2] = {0};
    waves[0].cells[self->player_row] = (uint64_t)1 << self->player_x;
    int steps = 0;
    for (uint64_t hit = 0, grown = 1; !hit && grown; steps++) {
        const uint64_t *from = waves[steps % 2].cells;
        cc_region *to = &waves[1 - steps % 2];
        if (planes->wraps)
            cc_step_over_edges(planes, from, to);
        grown = 0;
        for (int row = 1; row <= planes->height; row++) {
            uint64_t next = to->cells[row] | from[row] | cc_next_to(from, row) |
                            cc_aslant_of(planes, from, row);
            hit |= next & goals[row];
            to->cells[row] = next & self->walkable[row];
            grown |= to->cells[row] ^ from[row];
        }
    }
    return steps;
}

int cc_survey_steps(cc_survey *survey, int cell) {
    cc_sketcher *self = survey->sketcher;
    if (!self)
        return survey->access[cell].steps;
    if (survey->access[cell].barrier == 0)
        return steps_to_any(self, self->planes.of_kind[cc_survey_kind(survey, cell)]);
    cc_survey_trace(survey, cell);
    if (self->way_in == survey->player)
        return self->steps_behind_it;
    cc_plane goal = {0};
    goal[cc_row_of(&self->planes, self->way_in)] = cc_bit_of(&self->planes, self->way_in);
    return steps_to_any(self, goal) + self->steps_behind_it;
}
