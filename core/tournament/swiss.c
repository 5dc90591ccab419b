/* A fixed number of rounds, each paired from the standings once those before it are over. */
#include <stdlib.h>

#include "core/tournament/format.h"

/* Steps of the search for a round with no more than a given number of rematches. */
enum { SEARCH_BUDGET = 20000 };

typedef struct {
    cc_placing field[CC_MAX_ENTRANTS]; /* those to be paired, best first */
    int count;
    bool met[CC_MAX_ENTRANTS][CC_MAX_ENTRANTS]; /* by player */
    int byes[CC_MAX_ENTRANTS];                  /* by player */
    bool taken[CC_MAX_ENTRANTS];                /* by place in `field` */
    struct {
        int top, rival; /* places in `field` */
        int tried;      /* how many of top's choices */
    } tables[CC_MAX_ENTRANTS / 2 + 1];
} draw;

static int round_size(const cc_bracket_settings *settings) {
    return (settings->player_count + 1) / 2;
}

static int round_count(const cc_bracket_settings *settings) {
    int rounds = settings->rounds ? settings->rounds : cc_halvings(settings->player_count);
    return rounds < settings->player_count ? rounds : settings->player_count - 1;
}

static int count_pairings(const cc_bracket_settings *settings) {
    return round_count(settings) * round_size(settings);
}

static void lay_out(cc_bracket *bracket) {
    for (int round = 1; round <= round_count(&bracket->settings); round++)
        cc_bracket_add_round(bracket, CC_SIDE_TABLE, round, round_size(&bracket->settings));
}

static int by_points_then_seed(const void *one, const void *other) {
    const cc_placing *a = one, *b = other;
    return a->points != b->points ? b->points - a->points : a->player - b->player;
}

static void gather(draw *self, const cc_bracket *bracket, int played) {
    cc_bracket_tally(bracket, self->field);
    for (int player = 0; player < bracket->settings.player_count; player++)
        if (!bracket->disqualified[player])
            self->field[self->count++] = self->field[player];
    qsort(self->field, (size_t)self->count, sizeof *self->field, by_points_then_seed);
    for (int i = 0; i < played; i++) {
        const int *players = bracket->pairings[i].players;
        if (players[1] >= 0)
            self->met[players[0]][players[1]] = self->met[players[1]][players[0]] = true;
        else if (players[0] >= 0)
            self->byes[players[0]]++;
    }
}

/* Takes the player who sits this round out from the field, and returns them. */
static int give_bye(draw *self) {
    int chosen = 0;
    for (int i = 1; i < self->count; i++)
        if (self->byes[self->field[i].player] <= self->byes[self->field[chosen].player])
            chosen = i;
    int player = self->field[chosen].player;
    self->count--;
    for (int i = chosen; i < self->count; i++)
        self->field[i] = self->field[i + 1];
    return player;
}

/* The rival that `top` likes `choice`-th best, or CC_NOBODY: the bottom half of its own group, then
 * the top half upwards, then the lower groups. */
static int nth_rival(const draw *self, int top, int choice) {
    int waiting[CC_MAX_ENTRANTS], count = 0, group = 0;
    for (int i = top + 1; i < self->count; i++) {
        if (self->taken[i])
            continue;
        waiting[count++] = i;
        group += self->field[i].points == self->field[top].points;
    }
    if (choice >= count)
        return CC_NOBODY;
    int middle = group ? (group - 1) / 2 : 0;
    if (choice >= group)
        return waiting[choice];
    return waiting[middle + choice < group ? middle + choice : group - 1 - choice];
}

static bool is_rematch(const draw *self, int table) {
    return self->met[self->field[self->tables[table].top].player]
                    [self->field[self->tables[table].rival].player];
}

static void seat_table(draw *self, int table, bool seated) {
    self->taken[self->tables[table].top] = self->taken[self->tables[table].rival] = seated;
}

/* Fills the tables from the top, and backs up when one cannot be filled. */
static bool search(draw *self, int rematches_left) {
    for (int i = 0; i < self->count; i++)
        self->taken[i] = false;
    int table = 0;
    self->tables[0].tried = 0;
    for (int step = 0; step < SEARCH_BUDGET && table < self->count / 2; step++) {
        int top = 0;
        while (self->taken[top])
            top++;
        self->tables[table].top = top;
        self->tables[table].rival = nth_rival(self, top, self->tables[table].tried++);
        if (self->tables[table].rival == CC_NOBODY) {
            if (table-- == 0)
                return false;
            seat_table(self, table, false);
            rematches_left += is_rematch(self, table);
        } else if (rematches_left >= is_rematch(self, table)) {
            seat_table(self, table, true);
            rematches_left -= is_rematch(self, table);
            self->tables[++table].tried = 0;
        }
    }
    return table == self->count / 2;
}

static void pair_round(cc_bracket *bracket, int first) {
    draw self = {0};
    gather(&self, bracket, first);
    int resting = self.count % 2 ? give_bye(&self) : CC_NOBODY;
    int rematches = 0;
    while (!search(&self, rematches))
        rematches++;
    for (int table = 0; table < round_size(&bracket->settings); table++) {
        int *players = bracket->pairings[first + table].players;
        players[0] = table == self.count / 2 ? resting : CC_NOBODY;
        players[1] = CC_NOBODY;
        if (table < self.count / 2) {
            players[0] = self.field[self.tables[table].top].player;
            players[1] = self.field[self.tables[table].rival].player;
        }
    }
}

static void pair_when_due(cc_bracket *bracket, int index) {
    const cc_pairing *pairing = &bracket->pairings[index];
    if (pairing->position != 0 || pairing->players[0] != CC_UNDECIDED)
        return;
    for (int i = index - 1; i >= 0; i--)
        if (bracket->pairings[i].verdict == CC_OPEN)
            return;
    pair_round(bracket, index);
}

static bool has_result(const cc_pairing *pairing) {
    return pairing->game_count > 0 ||
           (pairing->verdict != CC_OPEN && pairing->verdict != CC_BY_BYE &&
            pairing->verdict != CC_BY_DISQUALIFICATION);
}

static void unpair_unplayed_rounds(cc_bracket *bracket, int index) {
    int kept = bracket->pairings[index].round;
    for (int i = index; i < bracket->pairing_count; i++)
        if (has_result(&bracket->pairings[i]))
            kept = bracket->pairings[i].round;
    for (int i = index; i < bracket->pairing_count; i++)
        if (bracket->pairings[i].round > kept)
            bracket->pairings[i].players[0] = bracket->pairings[i].players[1] = CC_UNDECIDED;
}

static int opponents_points(const cc_placing *own, const cc_placing *opponent, int points) {
    (void)own;
    (void)points;
    return opponent->points;
}

const cc_format CC_SWISS = {
    .name = "swiss",
    .count_pairings = count_pairings,
    .lay_out = lay_out,
    .prepare = pair_when_due,
    .reopening = unpair_unplayed_rounds,
    .tie_break = opponents_points,
};
