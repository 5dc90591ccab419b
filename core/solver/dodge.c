#include "core/solver/dodge.h"

enum { STAY = CC_WAYS, MOVES, FURTHEST_OFF = 4, SPARE_TRIES = 16, TRIED_SLOTS = 256 };

typedef struct {
    int taken;        /* steps of the route */
    int dx, dy;       /* from where those lead */
    unsigned untried; /* a bit for each move */
    int release;      /* the runner's */
} place;

typedef struct {
    cc_runner *run;
    const uint8_t *ways;
    int steps;
    int oldest;                  /* the least length that can be gone back to */
    place places[CC_TRAIL];      /* these and the runner's trail are by length, in a ring */
    uint32_t tried[TRIED_SLOTS]; /* cells at ticks */
} dodge;

static cc_direction direction_of(int move) {
    return move == STAY ? CC_STILL : cc_way_direction(move);
}

static int off_route(place at) {
    return abs(at.dx) + abs(at.dy);
}

static place moved(const dodge *self, place from, int move) {
    place to = {.taken = from.taken,
                .dx = from.dx + cc_direction_dx(direction_of(move)),
                .dy = from.dy + cc_direction_dy(direction_of(move))};
    bool is_along = from.taken < self->steps && move == self->ways[from.taken];
    if (is_along && off_route(to) > off_route(from))
        return (place){.taken = from.taken + 1, .dx = from.dx, .dy = from.dy};
    return to;
}

static uint32_t visit_of(const dodge *self, int move) {
    const cc_runner *run = self->run;
    int cell = move == STAY ? cc_here(run) : cc_beside(run, cc_here(run), move);
    return (uint32_t)(run->length + 1) << 16 | cell;
}

static uint32_t *slot_of(dodge *self, uint32_t visit) {
    return &self->tried[(visit * 0x9E3779B1U >> 16) % TRIED_SLOTS];
}

static bool is_possible(dodge *self, int move) {
    uint32_t visit = visit_of(self, move);
    return *slot_of(self, visit) != visit &&
           (move == STAY || cc_is_walkable(cc_seen(self->run, (uint16_t)visit)));
}

/* The untried move that leaves the least way to go, or MOVES. */
static int best_move(dodge *self, place *at) {
    int best = MOVES, least = INT32_MAX, first = cc_roll(self->run, MOVES);
    for (int i = 0; i < MOVES; i++) {
        int move = (first + i) % MOVES;
        place to = moved(self, *at, move);
        int left = 3 * off_route(to) - 2 * to.taken;
        if (at->untried >> move & 1 && left < least && off_route(to) <= FURTHEST_OFF &&
            is_possible(self, move)) {
            least = left;
            best = move;
        }
    }
    at->untried &= ~(1U << best);
    return best;
}

static bool is_barred(const dodge *self, place at) {
    const cc_runner *run = self->run;
    if (off_route(at) > 0)
        return false;
    cc_element ahead = cc_seen(run, cc_beside(run, cc_here(run), self->ways[at.taken]));
    return ahead == CC_BOULDER || (CC_KIND_OF[ahead] >= CC_KIND_AMOEBA && !cc_is_walkable(ahead));
}

static void arrive(dodge *self, place at) {
    cc_runner *run = self->run;
    at.untried = (1U << MOVES) - 1;
    at.release = run->release;
    self->places[run->length % CC_TRAIL] = at;
    cc_sim_copy(run->trail[run->length % CC_TRAIL], run->sim);
    if (run->length - self->oldest >= CC_TRAIL)
        self->oldest++;
}

static void take_back(dodge *self) {
    cc_runner *run = self->run;
    run->length--;
    run->foreseen++;
    run->ended = run->fatal = false;
    run->release = self->places[run->length % CC_TRAIL].release;
    cc_sim_copy(run->sim, run->trail[run->length % CC_TRAIL]);
}

/* False if there is no going on. */
static bool try_a_move(dodge *self) {
    cc_runner *run = self->run;
    place *at = &self->places[run->length % CC_TRAIL];
    if (is_barred(self, *at))
        return false;
    int move = best_move(self, at), from = cc_here(run);
    if (move == MOVES) {
        if (run->length == self->oldest)
            return false;
        take_back(self);
        return true;
    }
    uint32_t visit = visit_of(self, move);
    *slot_of(self, visit) = visit;
    cc_press(run, (cc_input){.direction = direction_of(move)});
    if (run->fatal && !cc_sim_over(run->sim))
        take_back(self);
    else
        arrive(self, moved(self, *at, cc_here(run) == from ? STAY : move));
    return !run->ended;
}

static bool has_arrived(const dodge *self) {
    place at = self->places[self->run->length % CC_TRAIL];
    return at.taken == self->steps && off_route(at) == 0;
}

void cc_dodge_along(cc_runner *run, const uint8_t *ways, int steps) {
    if (run->ended)
        return;
    dodge self = {.run = run, .ways = ways, .steps = steps, .oldest = run->length};
    int lives = run->lives;
    run->lives = 0;
    arrive(&self, (place){0});
    for (int tries = 2 * steps + SPARE_TRIES; tries > 0 && !has_arrived(&self); tries--)
        if (!try_a_move(&self))
            break;
    run->lives = lives;
    if (lives > 0 && !run->ended)
        cc_save_point(run, 0);
    run->ended |= !has_arrived(&self);
}
