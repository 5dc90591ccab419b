#include "core/solver/ruts.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_DEPTH = 4096 };

bool cc_ruts_init(cc_ruts *self, const cc_survey *survey) {
    *self = (cc_ruts){.first = malloc(survey->size),
                      .of_cells = calloc(survey->size, sizeof *self->of_cells),
                      .deep = calloc(survey->size, sizeof *self->deep)};
    if (!self->first || !self->of_cells || !self->deep)
        return false;
    memcpy(self->first, survey->cells, survey->size);
    return true;
}

void cc_ruts_free(cc_ruts *self) {
    free(self->first);
    free(self->of_cells);
    free(self->deep);
}

static bool has_new_boulder(const cc_ruts *self, const cc_survey *survey, int cell) {
    return cc_survey_kind(survey, cell) == CC_KIND_BOULDER &&
           CC_KIND_OF[self->first[cell]] != CC_KIND_BOULDER;
}

static bool is_breached(const cc_ruts *self, const cc_survey *survey, int cell) {
    return CC_KIND_OF[self->first[cell]] == CC_KIND_WALL &&
           cc_survey_kind(survey, cell) != CC_KIND_WALL;
}

/* The more there are of a kind, the less likely each is to be at fault. */
static cc_rut blame_for_each(const cc_ruts *self, const cc_survey *survey) {
    enum { MANY = 8, BREACHES_PER_BOULDER = 3 }; /* as one blast makes several */
    int boulders = 0, breaches = 0;
    for (int cell = 0; cell < survey->size; cell++) {
        boulders += has_new_boulder(self, survey, cell);
        breaches += is_breached(self, survey, cell);
    }
    return (cc_rut){FULL_DEPTH * MANY / (MANY + boulders),
                    FULL_DEPTH * MANY / (2 * MANY + breaches) / BREACHES_PER_BOULDER};
}

void cc_ruts_note(cc_ruts *self, const cc_survey *survey) {
    enum { INERTIA = 10, SHALLOW = 16 };
    cc_rut blame = blame_for_each(self, survey);
    self->deep_count = 0;
    for (int cell = 0; cell < survey->size; cell++) {
        cc_rut *rut = &self->of_cells[cell];
        rut->boulder +=
            (has_new_boulder(self, survey, cell) * blame.boulder - rut->boulder) / INERTIA;
        rut->breach += (is_breached(self, survey, cell) * blame.breach - rut->breach) / INERTIA;
        if (rut->boulder > SHALLOW || rut->breach > SHALLOW)
            self->deep[self->deep_count++] = cell;
    }
}

int cc_ruts_cost(const cc_ruts *self, const cc_survey *survey, int cost) {
    int64_t depth = 0;
    for (int i = 0; i < self->deep_count; i++) {
        cc_rut rut = self->of_cells[self->deep[i]];
        cc_kind kind = cc_survey_kind(survey, self->deep[i]);
        depth += (kind == CC_KIND_BOULDER) * rut.boulder + (kind != CC_KIND_WALL) * rut.breach;
    }
    return (int)(depth * cost / FULL_DEPTH);
}
