#include <string.h>

#include "core/tournament/format.h"

static const cc_format *const FORMATS[] = {
    &CC_SINGLE_ELIMINATION, &CC_DOUBLE_ELIMINATION, &CC_ROUND_ROBIN, &CC_SWISS, &CC_GROUPS, &CC_CUP,
    &CC_PREMIERE,
};

const cc_format *cc_format_find(const char *name) {
    for (size_t i = 0; i < CC_COUNT_OF(FORMATS); i++)
        if (strcmp(FORMATS[i]->name, name) == 0)
            return FORMATS[i];
    return NULL;
}

const char *cc_format_name(const cc_format *format) {
    return format->name;
}

int cc_format_max_players(const cc_format *format) {
    return format->max_players ? format->max_players : CC_MAX_DUELLISTS;
}

bool cc_format_has_heats(const cc_format *format) {
    return format == &CC_CUP;
}

int cc_halvings(int count) {
    int halvings = 0;
    while (1 << halvings < count)
        halvings++;
    return halvings;
}

int cc_bracket_add_round(cc_bracket *bracket, cc_side side, int round, int size) {
    int first = bracket->pairing_count;
    int stage = first ? bracket->pairings[first - 1].stage + 1 : 0;
    for (int position = 0; position < size; position++)
        bracket->pairings[bracket->pairing_count++] = (cc_pairing){
            .side = side,
            .round = round,
            .position = position,
            .stage = stage,
            .winner_to = {.pairing = CC_NOBODY},
            .loser_to = {.pairing = CC_NOBODY},
            .players = {CC_UNDECIDED, CC_UNDECIDED},
            .former_players = {CC_UNDECIDED, CC_UNDECIDED},
            .winner = CC_NOBODY,
        };
    return first;
}
