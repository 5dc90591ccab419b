/* A cup's standings count whole rounds only. So a rank, once given, is not moved by a slower heat
 * of the same round, and a table of 512 changes a dozen times and not after every game. */
#include <limits.h>
#include <stdlib.h>

#include "core/tournament/cup_format.h"

/* Less is better in all three. Those still in have zeroes, and so are in seed order. */
typedef struct {
    int rounds_short, place, points_short;
    cc_placing row;
} contender;

static int first_open_round(const cc_bracket *bracket) {
    for (int i = 0; i < bracket->pairing_count; i++)
        if (bracket->pairings[i].verdict == CC_OPEN)
            return bracket->pairings[i].round;
    return INT_MAX;
}

static void add_games(cc_placing *row, const cc_heat *heat, int slot) {
    row->points += cc_heat_points(heat, slot);
    for (int i = 0; i < heat->game_count; i++) {
        row->games_won += heat->games[i].places[slot] == 1;
        row->games_lost += heat->games[i].places[slot] != 1;
    }
}

static void add_heat(const cc_bracket *bracket, int index, contender *field) {
    const cc_heat *heat = &cc_cup_heats(bracket)[index];
    const cc_pairing *pairing = &bracket->pairings[index];
    int last_round = bracket->pairings[bracket->pairing_count - 1].round;
    for (int place = 0; place < heat->size; place++) {
        int slot = heat->order[place];
        contender *own = &field[heat->players[slot]];
        add_games(&own->row, heat, slot);
        own->row.wins += place < heat->advancing;
        own->row.losses += place >= heat->advancing;
        own->row.round = pairing->round;
        if (heat->onward[place] != CC_NOBODY || place < heat->advancing)
            continue;
        own->row.out = true;
        own->row.tie_break = cc_heat_points(heat, slot);
        own->rounds_short = last_round + 1 - pairing->round;
        own->place = place - heat->advancing;
        own->points_short = heat->size * heat->game_count - own->row.tie_break;
    }
}

static int best_first(const void *one, const void *other) {
    const contender *a = one, *b = other;
    const int differences[] = {a->row.disqualified - b->row.disqualified,
                               a->rounds_short - b->rounds_short, a->place - b->place,
                               a->points_short - b->points_short};
    for (size_t i = 0; i < CC_COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i];
    return a->row.player - b->row.player;
}

void cc_cup_standings(const cc_bracket *bracket, cc_placing *rows) {
    int count = bracket->settings.player_count, open_round = first_open_round(bracket);
    contender field[CC_MAX_ENTRANTS];
    for (int player = 0; player < count; player++)
        field[player] = (contender){.row = {.player = player,
                                            .out = bracket->disqualified[player],
                                            .disqualified = bracket->disqualified[player]}};
    for (int i = 0; i < bracket->pairing_count && bracket->pairings[i].round < open_round; i++)
        add_heat(bracket, i, field);
    qsort(field, (size_t)count, sizeof *field, best_first);
    for (int i = 0; i < count; i++) {
        rows[i] = field[i].row;
        rows[i].rank = i + 1;
    }
}
