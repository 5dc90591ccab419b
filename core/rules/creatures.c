/* What moves by itself: flies, cows, biters, ghosts and rockets. */
#include "core/rules/credit.h"
#include "core/rules/explosion.h"
#include "core/rules/heading.h"
#include "core/rules/report.h"

enum { SIDES = 4, TURN_RIGHT = 1, TURN_LEFT = SIDES - 1, GHOST_TRIES = 4 };

/* In the order of a creature's four elements; and the same while creatures are reversed. */
static const cc_direction FACINGS[SIDES] = {CC_LEFT, CC_UP, CC_RIGHT, CC_DOWN};
static const cc_direction REVERSED_FACINGS[SIDES] = {CC_RIGHT, CC_DOWN, CC_LEFT, CC_UP};

/* A fly or a cow, which keeps a wall at one hand. Facings are indices into `steps` and `seen`. */
typedef struct {
    int cell;
    cc_element kind;
    unsigned ahead, hand;
    const cc_direction *steps;
    unsigned seen[SIDES]; /* the traits of what lies a step away */
} walker;

/* Away from the rim and not reversed, as nearly all are. */
static inline bool is_usual(const cc_sim *sim, int cell) {
    return !bits_has(sim->rim, cell) && !has_flag(sim, CC_CREATURES_REVERSED);
}

/* `usual` may be false for any. Where it is a constant true, much of this compiles to nothing. */
static inline __attribute__((always_inline)) walker walker_in(const cc_sim *sim, int cell,
                                                              bool usual) {
    const cc_element_rule *rule = &CC_ELEMENT_RULES[sim->cells[cell]];
    bool reversed = !usual && has_flag(sim, CC_CREATURES_REVERSED);
    bool right_handed = !!(rule->traits & CC_RIGHT_HANDED) != reversed;
    walker self;
    self.cell = cell;
    self.kind = rule->kind;
    self.ahead = sim->cells[cell] - rule->kind;
    self.hand = (self.ahead + (right_handed ? TURN_RIGHT : TURN_LEFT)) % SIDES;
    self.steps = reversed ? REVERSED_FACINGS : FACINGS;
#pragma GCC unroll 4
    for (int facing = 0; facing < SIDES; facing++) {
        cc_direction step = self.steps[facing];
        int next = usual ? cell + sim->offsets[step] : neighbour(sim, cell, step);
        self.seen[facing] = CC_ELEMENT_RULES[sim->cells[next]].traits;
    }
    return self;
}

static inline bool sees(const walker *self, unsigned trait) {
    return (self->seen[0] | self->seen[1] | self->seen[2] | self->seen[3]) & trait;
}

/* A write in the creature's own turn that wakes nothing and costs nothing. Some caves have hundreds
 * of flies that can only do this. */
static inline void turn_in_place(cc_sim *sim, int cell, cc_element turned) {
    sim->cells[cell] = turned;
    note_written(sim, cell, CC_STILL);
}

/* Steps that way if it is empty, and otherwise turns in place to `blocked_facing`. */
static inline void step_or_turn(cc_sim *sim, const walker *self, unsigned facing,
                                unsigned blocked_facing) {
    if (self->seen[facing] & CC_EMPTY)
        move_self(sim, self->cell, self->steps[facing], self->kind + facing);
    else
        turn_in_place(sim, self->cell, self->kind + blocked_facing);
}

static inline void follow_wall(cc_sim *sim, const walker *self) {
    unsigned other_hand = (self->hand + SIDES / 2) % SIDES;
    step_or_turn(sim, self, self->seen[self->hand] & CC_EMPTY ? self->hand : self->ahead,
                 other_hand);
}

static void set_off(cc_sim *sim, int cell) {
    sim->now.doomed |= is_beside(sim, cell, CC_DOLL);
    cc_explode(sim, cell, CC_DEATH_NONE, CC_NOBODY);
}

static inline __attribute__((always_inline)) void fly(cc_sim *sim, int cell, bool usual) {
    walker self = walker_in(sim, cell, usual);
    if (sees(&self, CC_SETS_OFF_FLIES))
        set_off(sim, cell);
    else
        follow_wall(sim, &self);
}

void cc_fly_turn(cc_sim *sim, int cell) {
    if (is_usual(sim, cell))
        fly(sim, cell, true);
    else
        fly(sim, cell, false);
}

void cc_dragonfly_turn(cc_sim *sim, int cell) {
    walker self = walker_in(sim, cell, false);
    if (sees(&self, CC_SETS_OFF_FLIES))
        set_off(sim, cell);
    else
        step_or_turn(sim, &self, self.ahead, self.hand);
}

void cc_cow_turn(cc_sim *sim, int cell) {
    walker self = walker_in(sim, cell, false);
    if (sees(&self, CC_EMPTY))
        follow_wall(sim, &self);
    else
        put(sim, cell, CC_COW_ENCLOSED_1);
}

void cc_enclosed_cow_turn(cc_sim *sim, int cell) {
    if (traits_around(sim, cell) & CC_EMPTY)
        put(sim, cell, CC_COW_LEFT);
    else
        put(sim, cell, sim->cells[cell] == CC_COW_ENCLOSED_7 ? CC_SKELETON : sim->cells[cell] + 1);
}

static bool try_bite(cc_sim *sim, int cell, uint8_t food) {
    static const unsigned TURNS[] = {0, TURN_LEFT, TURN_RIGHT};
    for (size_t i = 0; i < CC_COUNT_OF(TURNS); i++) {
        unsigned facing = (sim->cells[cell] - CC_BITER_LEFT + TURNS[i]) % SIDES;
        int target = neighbour(sim, cell, FACINGS[facing]);
        if (!matches(sim->cells[target], food))
            continue;
        cc_write_cell(sim, target, CC_BITER_LEFT + facing, FACINGS[facing]);
        if (food == CC_BOULDER)
            cc_write_cell(sim, cell, CC_BOULDER, opposite(FACINGS[facing]));
        else
            put(sim, cell, CC_SPACE);
        if (food != CC_SPACE)
            cc_emit(sim, CC_EVENT_WORK, CC_NOBODY, target, CC_BITER_LEFT);
        return true;
    }
    return false;
}

void cc_biter_turn(cc_sim *sim, int cell) {
    if (sim->later.biter_wait > 0)
        return;
    const uint8_t menu[] = {CC_DIRT, sim->settings.biter_eats, CC_SPACE, CC_BOULDER};
    for (size_t i = 0; i < CC_COUNT_OF(menu); i++)
        if (try_bite(sim, cell, menu[i]))
            return;
    put(sim, cell, CC_BITER_LEFT + (sim->cells[cell] - CC_BITER_LEFT + TURN_RIGHT) % SIDES);
}

void cc_ghost_turn(cc_sim *sim, int cell) {
    if (traits_around(sim, cell) & CC_SETS_OFF_FLIES) {
        cc_explode(sim, cell, CC_DEATH_NONE, CC_NOBODY);
        return;
    }
    for (int i = 0; i < GHOST_TRIES; i++) {
        cc_direction way = random_side(sim);
        if (is_empty(sim, cell, way)) {
            cc_move(sim, cell, way, CC_GHOST);
            return;
        }
    }
}

void cc_rocket_turn(cc_sim *sim, int cell) {
    cc_direction way = FACINGS[sim->cells[cell] - CC_ROCKET_LEFT];
    if (!is_empty(sim, cell, way)) {
        cc_explode(sim, cell, CC_DEATH_NONE, credit_at(sim, cell));
        return;
    }
    carry_credit(sim, cell, neighbour(sim, cell, way));
    cc_move(sim, cell, way, sim->cells[cell]);
}
