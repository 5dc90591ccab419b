#include "core/solver/sketch.h"

#include <string.h>

#include "core/solver/planes.h"

/* Some cells, and a bit for each row that has any. */
typedef struct {
    cc_plane cells;
    uint64_t rows;
} region;

struct cc_sketcher {
    cc_planes planes;
    int height, player_x, player_y;
    cc_plane open, vacant, walls, swarms; /* `open` has no barrier, and is not an exit */
    cc_plane unreached, walkable;
    region fresh;                        /* what the present barrier has reached */
    region entries[CC_UNREACHABLE + 1];  /* by their barriers; the last takes all beyond */
    int traced, way_in, steps_behind_it; /* the latest trace: its goal, and where it is walked to */
};

bool cc_sketcher_create(const cc_scene *scene, cc_sketcher **out) {
    bool fits = cc_planes_fit(scene);
    *out = fits ? calloc(1, sizeof **out) : NULL;
    return *out || !fits;
}

static int take_row(uint64_t *rows) {
    int y = __builtin_ctzll(*rows);
    *rows &= *rows - 1;
    return y;
}

static uint64_t row_if(uint64_t cells, int y) {
    return (uint64_t)(cells != 0) << y;
}

static void add(region *to, uint64_t cells, int y) {
    to->cells[y] |= cells;
    to->rows |= row_if(cells, y);
}

/* The top and bottom rows are left out, as nothing there but an exit can be reached. */
static void sort_ground(cc_sketcher *self, const cc_survey_rules *rules) {
    cc_plane *of_kind = self->planes.of_kind;
    const uint64_t *space = of_kind[CC_KIND_SPACE];
    uint64_t can_swarm = rules->swarm_barrier > 0 ? UINT64_MAX : 0;
    for (int y = 1; y < self->height - 1; y++) {
        uint64_t flies = of_kind[CC_KIND_FIREFLY][y] | of_kind[CC_KIND_BUTTERFLY][y];
        uint64_t has_room = space[y - 1] | cc_either_side_of(space[y]) | space[y + 1];
        self->swarms[y] = flies & ~has_room & can_swarm;
        self->vacant[y] = space[y] | flies | of_kind[CC_KIND_BLAST][y] | of_kind[CC_KIND_PLAYER][y];
        self->open[y] = (self->vacant[y] & ~self->swarms[y]) | of_kind[CC_KIND_DIRT][y] |
                        of_kind[CC_KIND_DIAMOND][y];
        self->walls[y] = of_kind[CC_KIND_WALL][y] | of_kind[CC_KIND_MAGIC_WALL][y];
        self->unreached[y] = ~of_kind[CC_KIND_STEEL][y];
    }
    self->unreached[0] = of_kind[CC_KIND_EXIT][0];
    self->unreached[self->height - 1] = of_kind[CC_KIND_EXIT][self->height - 1];
}

/* Adds to `fresh` all that it leads to through the cells of `open`. */
static void flood(cc_sketcher *self, const uint64_t *open) {
    uint64_t *fresh = self->fresh.cells, *unreached = self->unreached;
    for (uint64_t rows = self->fresh.rows; rows;) {
        int y = take_row(&rows);
        uint64_t here = cc_run_through(fresh[y], fresh[y] | (open[y] & unreached[y]));
        fresh[y] = here;
        unreached[y] &= ~here;
        uint64_t up = here & open[y - 1] & unreached[y - 1];
        uint64_t down = here & open[y + 1] & unreached[y + 1];
        fresh[y - 1] |= up;
        fresh[y + 1] |= down;
        rows |= row_if(up, y - 1) | row_if(down, y + 1);
        self->fresh.rows |= rows;
    }
}

/* Makes `fresh` the entries with this barrier that have not been reached more easily. */
static void take_up(cc_sketcher *self, int barrier) {
    region *entries = &self->entries[barrier];
    while (entries->rows) {
        int y = take_row(&entries->rows);
        add(&self->fresh, entries->cells[y] & self->unreached[y], y);
        entries->cells[y] = 0;
    }
}

/* Whether they are free now, or can be cleared by what has been reached so far. */
static uint64_t clearable(const cc_sketcher *self, int y) {
    const cc_plane *of_kind = self->planes.of_kind;
    return self->vacant[y] |
           ~(self->unreached[y] | of_kind[CC_KIND_STEEL][y] | of_kind[CC_KIND_EXIT][y]);
}

/* What each kind of obstruction leads to, from the present barrier. */
typedef struct {
    region *pushed, *loose, *stuck, *wall, *amoeba, *swarm;
} onward;

static onward onward_from(cc_sketcher *self, const cc_survey *survey, int barrier) {
    const cc_survey_rules *rules = &survey->rules;
    int wall = cc_wall_barrier(survey, barrier), room = CC_UNREACHABLE - barrier;
    int stuck = cc_least(rules->stuck_barrier, wall + CC_BOULDER_BARRIER);
    region *from = &self->entries[barrier];
    return (onward){from + cc_least(room, CC_PUSH_BARRIER),
                    from + cc_least(room, CC_BOULDER_BARRIER),
                    from + cc_least(room, stuck),
                    from + cc_least(room, wall),
                    from + cc_least(room, cc_amoeba_barrier(survey)),
                    from + cc_least(room, rules->swarm_barrier)};
}

static void postpone_row(cc_sketcher *self, const onward *to, uint64_t met, int y) {
    const cc_planes *planes = &self->planes;
    uint64_t fresh = self->fresh.cells[y], boulders = met & planes->of_kind[CC_KIND_BOULDER][y];
    uint64_t clear = clearable(self, y), clear_below = clearable(self, y + 1);
    uint64_t sinks = clear_below | planes->slime[y + 1] | planes->of_kind[CC_KIND_AMOEBA][y + 1];
    uint64_t rolls = planes->round[y + 1] & cc_either_side_of(clear & clear_below);
    uint64_t pushed = boulders & ((fresh << 1 & clear >> 1) | (fresh >> 1 & clear << 1));
    add(to->pushed, pushed, y);
    add(to->loose, boulders & ~pushed & (sinks | rolls), y);
    add(to->stuck, boulders & ~(pushed | sinks | rolls), y);
    add(to->wall, met & self->walls[y], y);
    add(to->amoeba, met & planes->of_kind[CC_KIND_AMOEBA][y], y);
    add(to->swarm, met & self->swarms[y], y);
}

static void note_row(const cc_sketcher *self, cc_survey *survey, uint64_t cells, int y,
                     int barrier) {
    const cc_plane *of_kind = self->planes.of_kind;
    uint64_t ground = cells & (of_kind[CC_KIND_SPACE][y] | of_kind[CC_KIND_DIRT][y]);
    int first = y * survey->width, things = survey->thing_count;
    int from_x = self->player_x, rows_away = abs(self->player_y - y);
    cc_access *access = survey->access + first;
    uint16_t *list = survey->things;
    survey->dirt += __builtin_popcountll(cells & of_kind[CC_KIND_DIRT][y]);
    for (uint64_t rest = ground; rest; rest &= rest - 1)
        access[__builtin_ctzll(rest)].barrier = barrier;
    for (uint64_t rest = cells & ~ground; rest; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        access[x] = (cc_access){barrier, CC_NORTH, rows_away + abs(x - from_x)};
        list[things++] = first + x;
    }
    survey->thing_count = things;
    survey->reached += __builtin_popcountll(cells);
}

/* Notes the fresh cells and the exits beside them, and postpones the obstructions beside them. */
static void look_beyond(cc_sketcher *self, cc_survey *survey, int barrier) {
    onward to = onward_from(self, survey, barrier);
    const uint64_t *fresh = self->fresh.cells;
    for (uint64_t rows = self->fresh.rows | cc_either_side_of(self->fresh.rows); rows;) {
        int y = take_row(&rows);
        bool is_inside = y > 0 && y < self->height - 1;
        uint64_t met = is_inside ? fresh[y - 1] | cc_either_side_of(fresh[y]) | fresh[y + 1]
                                 : fresh[y > 0 ? y - 1 : 1];
        met &= self->unreached[y];
        uint64_t exits = met & self->planes.of_kind[CC_KIND_EXIT][y];
        self->unreached[y] &= ~exits;
        if (fresh[y] | exits)
            note_row(self, survey, fresh[y] | exits, y, barrier);
        if (met && is_inside)
            postpone_row(self, &to, met, y);
    }
}

/* Surveys all that lies behind just this barrier. */
static void sketch_barrier(cc_sketcher *self, cc_survey *survey, int barrier) {
    take_up(self, barrier);
    if (!self->fresh.rows)
        return;
    if (survey->rules.amoeba_passes && barrier > 0)
        flood(self, self->planes.of_kind[CC_KIND_AMOEBA]);
    flood(self, self->open);
    look_beyond(self, survey, barrier);
    if (barrier == 0) {
        survey->walkable = survey->reached;
        memcpy(self->walkable, self->fresh.cells, self->height * sizeof *self->walkable);
    }
    memset(self->fresh.cells, 0, self->height * sizeof *self->fresh.cells);
    self->fresh.rows = 0;
}

void cc_survey_sketch(cc_survey *survey, const cc_sim *sim, cc_sketcher *self) {
    const cc_scene *scene = cc_sim_scene(sim);
    const cc_actor *player = &scene->actors[0];
    /* He can be in the top or bottom row once an exit there is blown up. */
    if (!self || player->y == 0 || player->y == scene->height - 1) {
        cc_survey_take(survey, sim, CC_NORTH);
        return;
    }
    cc_survey_open(survey, sim, cc_player_cell(scene));
    survey->sketcher = self;
    survey->flies = cc_survey_count_flies(survey);
    self->height = scene->height;
    self->player_x = player->x;
    self->player_y = player->y;
    self->traced = -1;
    cc_planes_update(&self->planes, survey);
    sort_ground(self, &survey->rules);
    add(&self->entries[0], (uint64_t)1 << player->x, player->y);
    for (int barrier = 0; barrier <= CC_MAX_BARRIER; barrier++)
        sketch_barrier(self, survey, barrier);
    cc_survey_close(survey, sim);
}

/* The way from the cell to its neighbour with the least barrier. */
static cc_way way_down(const cc_survey *survey, int cell) {
    cc_way best = CC_NORTH;
    for (cc_way way = CC_EAST; way < CC_WAYS; way++)
        if (survey->access[cc_survey_next(survey, cell, way)].barrier <
            survey->access[cc_survey_next(survey, cell, best)].barrier)
            best = way;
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
        if (survey->access[cc_survey_next(survey, at, way_down(survey, at))].barrier < barrier)
            break;
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int next = cc_survey_next(survey, at, way);
            if (survey->access[next].barrier != barrier || survey->flooded[next])
                continue;
            survey->flooded[next] = true;
            survey->waiting[next] = cc_way_turned(way, 2);
            found[count++] = next;
        }
    }
    for (int i = 0; i < count; i++)
        survey->flooded[found[i]] = false;
    cc_way down = way_down(survey, at), way = cc_way_turned(down, 2);
    int lesser = cc_survey_next(survey, at, down);
    for (;; at = cc_survey_next(survey, at, way)) {
        survey->access[at].way = way;
        survey->sketcher->steps_behind_it++;
        if (at == goal)
            return lesser;
        way = survey->waiting[at];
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
static int steps_to_any(const cc_sketcher *self, const cc_survey *survey, const uint64_t *goals) {
    cc_plane waves[2];
    int height = self->height, steps = 0;
    memset(waves[0], 0, height * sizeof **waves);
    waves[0][survey->player / survey->width] = (uint64_t)1 << survey->player % survey->width;
    waves[1][0] = waves[1][height - 1] = 0;
    for (uint64_t hit = 0, grown = 1; !hit && grown; steps++) {
        const uint64_t *from = waves[steps % 2];
        uint64_t *to = waves[1 - steps % 2];
        hit = (from[1] & goals[0]) | (from[height - 2] & goals[height - 1]);
        grown = 0;
        for (int y = 1; y < height - 1; y++) {
            uint64_t next = from[y] | from[y - 1] | cc_either_side_of(from[y]) | from[y + 1];
            hit |= next & goals[y];
            to[y] = next & self->walkable[y];
            grown |= to[y] ^ from[y];
        }
    }
    return steps;
}

int cc_survey_steps(cc_survey *survey, int cell) {
    cc_sketcher *self = survey->sketcher;
    if (!self)
        return survey->access[cell].steps;
    if (survey->access[cell].barrier == 0)
        return steps_to_any(self, survey, self->planes.of_kind[cc_survey_kind(survey, cell)]);
    cc_survey_trace(survey, cell);
    if (self->way_in == survey->player)
        return self->steps_behind_it;
    cc_plane goal;
    memset(goal, 0, self->height * sizeof *goal);
    goal[self->way_in / survey->width] = (uint64_t)1 << self->way_in % survey->width;
    return steps_to_any(self, survey, goal) + self->steps_behind_it;
}
