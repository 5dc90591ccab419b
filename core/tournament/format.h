/* What makes one kind of tournament differ from another. Each is a file, and a row in formats.c. */
#pragma once

#include <stddef.h>

#include "core/tournament/bracket.h"

struct cc_bracket {
    cc_bracket_settings settings;
    bool disqualified[CC_MAX_ENTRANTS];
    uint8_t rounds_missed[CC_MAX_DUELLISTS]; /* by a latecomer */
    int pairing_count;
    cc_pairing pairings[];
};

struct cc_format {
    const char *name;
    bool knockout; /* rank is by how far a player got */
    int (*count_pairings)(const cc_bracket_settings *settings);
    /* Adds them all, with cc_bracket_add_round. */
    void (*lay_out)(cc_bracket *bracket);

    /* The rest may be NULL. */
    /* Pairing `index` is open, and all before it are as settled as they can be. May fill it in. */
    void (*prepare)(cc_bracket *bracket, int index);
    /* The result of pairing `index` is about to be withdrawn. */
    void (*reopening)(cc_bracket *bracket, int index);
    /* What a pairing adds to the tie-break of `own`, who got `points` from it. */
    int (*tie_break)(const cc_placing *own, const cc_placing *opponent, int points);

    /* The rest is for a format whose pairings are not between two players. */
    int max_players;
    size_t detail_size; /* it has this much for each pairing, after the last of them */
    cc_status (*check_settings)(const cc_bracket_settings *settings, cc_error *err);
    cc_status (*apply)(cc_bracket *bracket, cc_ruling ruling, cc_error *err);
    void (*standings)(const cc_bracket *bracket, cc_placing *rows);
};

extern const cc_format CC_SINGLE_ELIMINATION, CC_DOUBLE_ELIMINATION, CC_ROUND_ROBIN, CC_SWISS,
    CC_GROUPS, CC_CUP, CC_PREMIERE;

/* Appends `size` empty pairings, and returns the index of the first. */
int cc_bracket_add_round(cc_bracket *bracket, cc_side side, int round, int size);
/* Gives the verdict, and sends the players on. */
void cc_bracket_decide(cc_bracket *bracket, cc_pairing *pairing, int winner, cc_verdict verdict);
/* Only sets the flag. Fails if there is no such player, or it is so already. */
cc_status cc_bracket_set_disqualified(cc_bracket *bracket, int player, bool disqualified,
                                      cc_error *err);
/* The rows of the standings in seed order, without ranks. */
void cc_bracket_tally(const cc_bracket *bracket, cc_placing *rows);
/* The smallest k with 2^k >= count. */
int cc_halvings(int count);
/* Appends the rounds of a single elimination among the seeds below `field`. */
void cc_lay_out_knockout(cc_bracket *bracket, int field);

int cc_round_robin_rounds(int count);
/* Fills `count` / 2 pairs, each with the better seed first. Rounds count from 1. */
void cc_round_robin_pair(int count, int round, int pairs[][2]);
int cc_points_against_equals(const cc_placing *own, const cc_placing *opponent, int points);

/* These three are for CC_GROUPS alone. */
int cc_group_of(const cc_bracket_settings *settings, int player);
/* How many of each group go on. */
int cc_group_places(const cc_bracket_settings *settings);
bool cc_group_is_finished(const cc_bracket *bracket, int group);
