#include "core/solver/haulage.h"

enum { PUSH_WORK = 3, SHIFT_WORK = 4, ROLL_WORK = 1, LOAD_WORK = 6, PER_BARRIER = 2 };

typedef enum { GOES_WEST = -1, FALLS, GOES_EAST, ARRIVES, RESTS } onward;

typedef struct {
    cc_haulage *map;
    const cc_survey *survey;
    bool is_now, has_growing_walls;
} haulage;

void cc_haulage_clear(cc_haulage *map, int size) {
    for (int cell = 0; cell < size; cell++)
        map->wanted[cell] = map->work[cell] = CC_NO_HAULAGE;
    map->lowest = 0;
}

void cc_haulage_want(cc_haulage *map, int cell, int work) {
    map->wanted[cell] = cc_least(map->wanted[cell], work);
    map->lowest = cell > map->lowest ? cell : map->lowest;
}

void cc_haulage_want_resting(cc_haulage *map, int width, int cell, int work) {
    map->work[cell] = cc_least(map->work[cell], work);
    map->onward[cell] = RESTS;
    map->lowest = cell + width > map->lowest ? cell + width : map->lowest;
}

static int work_to_reach(const haulage *self, int cell) {
    int barrier = self->survey->access[cell].barrier;
    if (barrier == CC_UNREACHABLE || (barrier > 0 && self->is_now))
        return CC_NO_HAULAGE;
    return PER_BARRIER * barrier;
}

static bool has_growing_walls(const cc_survey *survey) {
    return cc_survey_has(survey, CC_EXPANDING_WALL) || cc_survey_has(survey, CC_EXPANDING_WALL_H) ||
           cc_survey_has(survey, CC_EXPANDING_WALL_V);
}

/* A boulder in the way counts for `shifting`. */
static inline int work_to_empty(const haulage *self, int cell, int shifting) {
    cc_kind kind = cc_survey_kind(self->survey, cell);
    if (cc_is_vacant(kind))
        return 0;
    if (kind <= CC_KIND_DIAMOND)
        return self->has_growing_walls && cc_holds_back_wall(self->survey, cell)
                   ? CC_NO_HAULAGE
                   : 1 + work_to_reach(self, cell);
    if (self->survey->cells[cell] == CC_SLIME && shifting == 0)
        return 0;
    return kind == CC_KIND_BOULDER && !self->is_now ? shifting : CC_NO_HAULAGE;
}

static void allow_drops(const haulage *self, int row) {
    cc_haulage *map = self->map;
    for (int cell = row, width = self->survey->width; cell < row + width; cell++) {
        int below = cell + width, rest = cc_least(map->work[below], map->wanted[below]);
        if (rest == CC_NO_HAULAGE)
            continue;
        int work = rest + work_to_empty(self, below, 0);
        if (work >= map->work[cell])
            continue;
        map->work[cell] = work;
        map->onward[cell] = rest == map->wanted[below] ? ARRIVES : FALLS;
    }
}

/* To move one that rests in the cell to the side, once that is empty. */
static inline int work_to_move(const haulage *self, int cell, onward side) {
    const cc_survey *survey = self->survey;
    cc_element floor = survey->cells[cell + survey->width];
    if (cc_is_vacant(CC_KIND_OF[floor]))
        return CC_NO_HAULAGE;
    if (cc_is_round(floor) && self->map->onward[cell + side] % 2 == 0)
        return ROLL_WORK;
    cc_kind behind = cc_survey_kind(survey, cell - side);
    /* Most often that is this very one, a push earlier. */
    if (behind == CC_KIND_BOULDER && survey->cells[cell] != CC_BOULDER)
        return PUSH_WORK;
    return behind >= CC_KIND_AMOEBA ? CC_NO_HAULAGE : PUSH_WORK + work_to_reach(self, cell - side);
}

static void allow_moves(const haulage *self, int first, onward side) {
    cc_haulage *map = self->map;
    int width = self->survey->width;
    for (int i = 2, cell = first - side; i < width; i++, cell -= side) {
        int to = cell + side, work = map->work[to];
        if (work >= map->work[cell])
            continue;
        work += work_to_empty(self, to, SHIFT_WORK) + work_to_move(self, cell, side);
        if (self->is_now && cc_survey_kind_beside(self->survey, to, CC_NORTH) == CC_KIND_BOULDER)
            work += LOAD_WORK;
        if (work < map->work[cell]) {
            map->work[cell] = work;
            map->onward[cell] = side;
        }
    }
}

/* Boulders never rise, so each row follows from the one below. */
void cc_haulage_spread(cc_haulage *map, const cc_survey *survey, bool is_now) {
    haulage self = {map, survey, is_now, has_growing_walls(survey)};
    int width = survey->width;
    for (int row = (map->lowest / width - 1) * width; row >= 0; row -= width) {
        allow_drops(&self, row);
        allow_moves(&self, row, GOES_WEST);
        allow_moves(&self, row + width - 1, GOES_EAST);
    }
}

void cc_haulage_census(const cc_haulage *map, const cc_survey *survey, int *boulders, int most) {
    memset(boulders, 0, (most + 1) * sizeof *boulders);
    for (int cell = 0; cell <= map->lowest; cell++) {
        if (cc_survey_kind(survey, cell) != CC_KIND_BOULDER)
            continue;
        int work = cc_least(map->work[cell], map->wanted[cell]);
        if (work < CC_NO_HAULAGE)
            boulders[cc_least(work, most)]++;
    }
}

int cc_haulage_path(const cc_haulage *map, int width, int boulder, uint16_t *cells, int most) {
    if (map->work[boulder] >= CC_NO_HAULAGE)
        return 0;
    for (int count = 0, cell = boulder; count + 2 <= most;) {
        onward next = map->onward[cell];
        cells[count++] = cell;
        if (next == RESTS)
            return count;
        cell += next == FALLS || next == ARRIVES ? width : next;
        if (next == ARRIVES) {
            cells[count] = cell;
            return count + 1;
        }
    }
    return 0;
}

bool cc_haulage_falls(const cc_haulage *map, int width, int cell) {
    while (map->onward[cell] == FALLS)
        cell += width;
    return map->onward[cell] == ARRIVES;
}
