/* Which heats a cup has, and which places in them lead where. That depends on the size of the field
 * alone, so a heat can start as soon as the few that feed it are over. */
#include "core/tournament/cup_format.h"

/* Those on one side of the cup, best first. */
typedef struct {
    int count;
    cc_heat_source sources[CC_MAX_ENTRANTS];
} pool;

typedef struct {
    const cc_cup_settings *settings;
    cc_bracket *bracket; /* NULL while the heats are only being counted, */
    cc_heat *heats;      /* and so is this */
    int heat_count, round;
} layout;

static void add_to(pool *self, cc_heat_source source) {
    self->sources[self->count++] = source;
}

static void add_all(pool *self, const pool *others) {
    for (int i = 0; i < others->count; i++)
        add_to(self, others->sources[i]);
}

/* Dealing to and fro gives every heat the same strength. */
static int dealt_to(int index, int heat_count) {
    int column = index % heat_count;
    return index / heat_count % 2 ? heat_count - 1 - column : column;
}

static void add_heats(layout *self, cc_side side, const pool *field, int count) {
    int first = cc_bracket_add_round(self->bracket, side, self->round, count);
    for (int i = 0; i < field->count; i++) {
        int index = first + dealt_to(i, count);
        cc_heat *heat = &self->heats[index];
        cc_heat_source source = field->sources[i];
        if (source.heat != CC_NOBODY)
            self->heats[source.heat].onward[source.place] = index;
        heat->onward[heat->size] = CC_NOBODY;
        heat->sources[heat->size++] = source;
    }
    for (int index = first; index < first + count; index++) {
        cc_heat *heat = &self->heats[index];
        bool final = side == CC_SIDE_FINAL;
        heat->advancing = final ? 1 : (heat->size + 1) / 2;
        heat->planned_games = final ? self->settings->final_games : self->settings->heat_games;
        heat->stale = true;
        self->bracket->pairings[index].stage = self->round - 1;
    }
}

/* Has `field` race. It is left with the faster halves, and the others are added to `slower`. */
static void race(layout *self, cc_side side, pool *field, pool *slower) {
    int count = (field->count + self->settings->heat_size - 1) / self->settings->heat_size;
    int sizes[CC_MAX_ENTRANTS] = {0};
    for (int i = 0; i < field->count; i++)
        sizes[dealt_to(i, count)]++;
    if (self->bracket)
        add_heats(self, side, field, count);
    field->count = 0;
    for (int i = 0; i < count * CC_MAX_PLAYERS; i++) {
        int heat = dealt_to(i, count), place = i / count;
        if (place < sizes[heat])
            add_to(place < (sizes[heat] + 1) / 2 ? field : slower,
                   (cc_heat_source){self->heat_count + heat, place});
    }
    self->heat_count += count;
}

/* A side that is down to its half of the final rests until the other is. */
static void lay_out_rounds(layout *self, int player_count) {
    int size = self->settings->heat_size;
    pool upper = {0}, lower = {0};
    for (int seed = 0; seed < player_count; seed++)
        add_to(&upper, (cc_heat_source){CC_NOBODY, seed});
    for (self->round = 1; upper.count + lower.count > size; self->round++) {
        pool dropped = {0}, out = {0};
        if (upper.count > (size + 1) / 2)
            race(self, CC_SIDE_WINNERS, &upper, self->settings->lower_heats ? &dropped : &out);
        if (lower.count > size / 2)
            race(self, CC_SIDE_LOSERS, &lower, &out);
        add_all(&dropped, &lower);
        lower = dropped;
    }
    add_all(&upper, &lower);
    race(self, CC_SIDE_FINAL, &upper, &lower);
}

static int count_heats(const cc_bracket_settings *settings) {
    layout counting = {.settings = &settings->cup};
    lay_out_rounds(&counting, settings->player_count);
    return counting.heat_count;
}

static void lay_out(cc_bracket *bracket) {
    layout self = {.settings = &bracket->settings.cup,
                   .bracket = bracket,
                   .heats = (cc_heat *)(bracket->pairings + count_heats(&bracket->settings))};
    lay_out_rounds(&self, bracket->settings.player_count);
    cc_cup_settle(bracket);
}

static cc_status check_settings(const cc_bracket_settings *settings, cc_error *err) {
    const cc_cup_settings *cup = &settings->cup;
    if (cup->heat_size < CC_MIN_HEAT_SIZE || cup->heat_size > CC_MAX_PLAYERS ||
        cup->heat_games < 1 || cup->heat_games > CC_MAX_HEAT_GAMES || cup->final_games < 1 ||
        cup->final_games > CC_MAX_HEAT_GAMES)
        return cc_fail(err, CC_INVALID, "a heat has %d to %d players, and 1 to %d games",
                       CC_MIN_HEAT_SIZE, CC_MAX_PLAYERS, CC_MAX_HEAT_GAMES);
    return CC_OK;
}

const cc_format CC_CUP = {
    .name = "cup",
    .knockout = true,
    .count_pairings = count_heats,
    .lay_out = lay_out,
    .max_players = CC_MAX_ENTRANTS,
    .detail_size = sizeof(cc_heat),
    .check_settings = check_settings,
    .apply = cc_cup_apply,
    .standings = cc_cup_standings,
};
