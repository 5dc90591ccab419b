#include "core/solver/sketch.h"

#include "core/solver/blasts.h"

bool cc_sketcher_create(const cc_scene *scene, cc_sketcher **out) {
    bool fits = cc_planes_fit(scene);
    *out = fits ? calloc(1, sizeof **out) : NULL;
    return *out || !fits;
}

static void sort_ground(cc_sketcher *self, const cc_survey_rules *rules) {
    cc_plane *of_kind = self->planes.of_kind;
    const uint64_t *space = of_kind[CC_KIND_SPACE];
    uint64_t can_swarm = rules->swarm_barrier > 0 ? UINT64_MAX : 0;
    self->flies_touched = 0;
    self->has_amoeba = self->is_amoeba_touched = false;
    self->stale_loads = UINT64_MAX;
    for (int row = 1; row <= self->planes.height; row++) {
        self->has_amoeba |= of_kind[CC_KIND_AMOEBA][row] != 0;
        uint64_t flies = cc_flies_in(&self->planes, row);
        self->swarms[row] = flies & ~cc_next_to(space, row) & can_swarm;
        self->vacant[row] =
            space[row] | flies | of_kind[CC_KIND_BLAST][row] | of_kind[CC_KIND_PLAYER][row];
        self->open[row] = (self->vacant[row] & ~self->swarms[row]) | of_kind[CC_KIND_DIRT][row] |
                          of_kind[CC_KIND_DIAMOND][row];
        self->walls[row] = of_kind[CC_KIND_WALL][row] | of_kind[CC_KIND_MAGIC_WALL][row];
        self->unreached[row] = self->planes.whole_row & ~of_kind[CC_KIND_STEEL][row];
        self->reached[row] = self->touched[row] = self->walled_in[row] = self->stuck[row] = 0;
    }
    cc_region_clear(&self->standing);
    if (rules->plans_blasts)
        cc_find_wedged(self);
}

/* Makes `fresh` those of the cells that have not been reached more easily. */
static void take_up(cc_sketcher *self, cc_region *entry) {
    while (entry->rows) {
        int row = cc_take_row(&entry->rows);
        cc_region_add(&self->fresh, entry->cells[row] & self->unreached[row], row);
        entry->cells[row] = 0;
    }
}

/* What it takes to get to the fresh cells. */
typedef struct {
    int barrier, blasts;
} effort;

typedef enum { PUSHED, LOOSE, STUCK, WALL, BLASTED, AMOEBA, SWARM, OBSTRUCTIONS } obstruction;

/* What each kind of obstruction adds to that. Where blasts are planned, a wall counts as having no
 * fly until one is found for it. */
static void find_efforts(const cc_survey *survey, int barrier, effort added[OBSTRUCTIONS]) {
    const cc_survey_rules *rules = &survey->rules;
    int wall = rules->plans_blasts ? CC_WALL_BARRIER + rules->flyless_barrier
                                   : cc_wall_barrier(survey, barrier);
    added[PUSHED] = (effort){CC_PUSH_BARRIER, 0};
    added[LOOSE] = (effort){CC_BOULDER_BARRIER, 0};
    added[STUCK] = (effort){cc_least(rules->stuck_barrier, wall + CC_BOULDER_BARRIER), 0};
    added[WALL] = (effort){wall, rules->plans_blasts};
    added[BLASTED] = (effort){CC_WALL_BARRIER, 1};
    added[AMOEBA] = (effort){cc_amoeba_barrier(survey), 0};
    added[SWARM] = (effort){rules->swarm_barrier, 0};
}

static cc_entry *entry_after(cc_sketcher *self, effort spent, effort added) {
    int barrier = cc_least(spent.barrier + added.barrier, CC_UNREACHABLE);
    int blasts = spent.blasts + added.blasts;
    cc_entry *entry = &self->entries[barrier][blasts > 0];
    entry->blasts = entry->cells.rows ? entry->blasts : blasts;
    return entry;
}

static void postpone_boulders(cc_sketcher *self, cc_entry *const *to, uint64_t boulders, int row) {
    const cc_planes *planes = &self->planes;
    uint64_t fresh = self->fresh.cells[row], clear = cc_clear_in(self, row);
    uint64_t clear_below = cc_clear_in(self, row + 1);
    uint64_t rolls = planes->round[row + 1] & cc_either_side_of(clear & clear_below);
    uint64_t pushed = boulders & ((fresh << 1 & clear >> 1) | (fresh >> 1 & clear << 1));
    uint64_t loose = boulders & ~pushed & (clear_below | planes->slime[row + 1] | rolls);
    uint64_t stuck = boulders & ~pushed & ~loose;
    cc_region_add(&to[PUSHED]->cells, pushed, row);
    cc_region_add(&to[LOOSE]->cells, loose, row);
    cc_region_add(&to[STUCK]->cells, stuck, row);
    cc_region_add(&self->standing, stuck, row);
    self->stuck[row] = (self->stuck[row] & ~boulders) | stuck;
}

static void postpone_row(cc_sketcher *self, cc_entry *const *to, uint64_t met, int row) {
    cc_plane *of_kind = self->planes.of_kind;
    uint64_t boulders = met & of_kind[CC_KIND_BOULDER][row] & ~self->walls[row];
    if (boulders)
        postpone_boulders(self, to, boulders, row);
    cc_region_add(&to[WALL]->cells, met & self->walls[row], row);
    cc_region_add(&self->standing, met & self->walls[row], row);
    if (!(met & (of_kind[CC_KIND_AMOEBA][row] | self->swarms[row])))
        return;
    cc_region_add(&to[AMOEBA]->cells, met & of_kind[CC_KIND_AMOEBA][row], row);
    cc_region_add(&to[SWARM]->cells, met & self->swarms[row], row);
}

static void note_row(cc_sketcher *self, cc_survey *survey, uint64_t cells, int row, effort spent) {
    cc_plane *of_kind = self->planes.of_kind;
    uint64_t ground = cells & (of_kind[CC_KIND_SPACE][row] | of_kind[CC_KIND_DIRT][row]);
    int first = cc_cell_at(&self->planes, 0, row), things = survey->thing_count;
    int from_x = self->player_x, rows_away = abs(self->player_row - row);
    cc_access *access = survey->access + first;
    uint16_t *list = survey->things;
    for (uint64_t rest = ground; rest; rest &= rest - 1)
        access[__builtin_ctzll(rest)].barrier = spent.barrier;
    for (uint64_t rest = cells & ~ground; rest; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        access[x] = (cc_access){spent.barrier, CC_NORTH, rows_away + abs(x - from_x)};
        list[things++] = first + x;
    }
    survey->thing_count = things;
    self->walled_in[row] |= spent.blasts > 0 ? cells : 0;
}

/* Makes `met` the fresh cells and those a step from them. */
static void find_met(cc_sketcher *self, cc_region *met) {
    const cc_region *fresh = &self->fresh;
    cc_plane_clear(&self->planes, met->cells);
    met->rows = fresh->rows | cc_rows_beside(&self->planes, fresh->rows);
    for (uint64_t rows = met->rows; rows;) {
        int row = cc_take_row(&rows);
        met->cells[row] = fresh->cells[row] | cc_next_to(fresh->cells, row);
        self->reached[row] |= fresh->cells[row];
    }
    self->stale_loads |= fresh->rows | fresh->rows >> 1;
    if (self->planes.wraps)
        cc_step_over_edges(&self->planes, fresh->cells, met);
}

static void touch(cc_sketcher *self, uint64_t cells, int row) {
    cells &= ~self->touched[row];
    self->touched[row] |= cells;
    self->flies_touched += cc_count_cells(cells & cc_flies_in(&self->planes, row));
    self->is_amoeba_touched |= (cells & self->planes.of_kind[CC_KIND_AMOEBA][row]) != 0;
}

/* Notes the fresh cells and the exits beside them, and postpones the obstructions beside them. */
static void look_beyond(cc_sketcher *self, cc_survey *survey, effort spent) {
    effort added[OBSTRUCTIONS];
    cc_entry *to[OBSTRUCTIONS];
    cc_region met;
    find_efforts(survey, spent.barrier, added);
    for (obstruction each = 0; each < OBSTRUCTIONS; each++)
        to[each] = entry_after(self, spent, added[each]);
    for (find_met(self, &met); met.rows;) {
        int row = cc_take_row(&met.rows);
        uint64_t beside = met.cells[row] & self->unreached[row];
        uint64_t aslant =
            cc_aslant_of(&self->planes, self->fresh.cells, row) & self->unreached[row];
        uint64_t exits = (beside | aslant) & self->planes.of_kind[CC_KIND_EXIT][row];
        self->unreached[row] &= ~exits;
        touch(self, met.cells[row], row);
        if (self->fresh.cells[row] | exits)
            note_row(self, survey, self->fresh.cells[row] | exits, row, spent);
        if (beside)
            postpone_row(self, to, beside, row);
    }
    if (survey->rules.plans_blasts)
        cc_find_blasts(self, survey->flies, spent.blasts, &to[BLASTED]->cells);
}

/* How many of these cells have been reached. */
static int count_reached_among(const cc_sketcher *self, const cc_plane cells) {
    int count = 0;
    for (int row = 1; row <= self->planes.height; row++)
        count += cc_count_cells(cells[row] & self->reached[row]);
    return count;
}

static int count_all_reached(const cc_sketcher *self, const cc_survey *survey) {
    return survey->thing_count + count_reached_among(self, self->planes.of_kind[CC_KIND_DIRT]) +
           count_reached_among(self, self->planes.of_kind[CC_KIND_SPACE]);
}

/* Surveys all that an entry leads to with no further barrier. */
static void sketch_from(cc_sketcher *self, cc_survey *survey, cc_entry *entry, int barrier) {
    const cc_planes *planes = &self->planes;
    take_up(self, &entry->cells);
    if (!self->fresh.rows)
        return;
    if (survey->rules.amoeba_passes && barrier > 0)
        cc_flood(planes, &self->fresh, planes->of_kind[CC_KIND_AMOEBA], self->unreached);
    cc_flood(planes, &self->fresh, self->open, self->unreached);
    look_beyond(self, survey, (effort){barrier, entry->blasts});
    if (barrier == 0) {
        survey->walkable = count_all_reached(self, survey);
        memcpy(self->walkable, self->fresh.cells, (planes->height + 2) * sizeof *self->walkable);
    }
    cc_region_clear(&self->fresh);
}

void cc_survey_sketch(cc_survey *survey, const cc_sim *sim, cc_sketcher *self) {
    if (!self) {
        cc_survey_take(survey, sim, CC_NORTH);
        return;
    }
    cc_survey_open(survey, sim, cc_player_cell(cc_sim_scene(sim)));
    cc_planes_update(&self->planes, survey);
    survey->sketcher = self;
    survey->flies = cc_survey_count_flies(survey);
    self->player_x = survey->player % survey->width;
    self->player_row = cc_row_of(&self->planes, survey->player);
    self->traced = -1;
    sort_ground(self, &survey->rules);
    cc_region_add(&self->entries[0]->cells, (uint64_t)1 << self->player_x, self->player_row);
    for (int barrier = 0; barrier <= CC_MAX_BARRIER; barrier++)
        for (int takes_blast = 0; takes_blast < 2; takes_blast++)
            if (self->entries[barrier][takes_blast].cells.rows)
                sketch_from(self, survey, &self->entries[barrier][takes_blast], barrier);
    survey->dirt = count_reached_among(self, self->planes.of_kind[CC_KIND_DIRT]);
    cc_survey_close(survey, sim);
}

bool cc_needs_blast(const cc_survey *survey, int cell) {
    const cc_sketcher *self = survey->sketcher;
    cc_kind kind = cc_survey_kind(survey, cell);
    if (kind != CC_KIND_BOULDER || !self || !survey->rules.plans_blasts)
        return kind == CC_KIND_WALL || kind == CC_KIND_MAGIC_WALL;
    return cc_plane_has(&self->planes, self->walls, cell) ||
           (survey->flies > 0 && cc_plane_has(&self->planes, self->stuck, cell));
}
