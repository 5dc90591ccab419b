/* Who meets whom, and who has won. A bracket is a function of its settings and the rulings applied
 * to it, in order, so a copy, a restart and an audit all come from applying them again. Players are
 * numbered by seed, from 0 for the best. The rules are published in docs/reference/tournaments.md.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/status.h"
#include "core/board/scene.h"

typedef struct cc_bracket cc_bracket;
typedef struct cc_format cc_format;

enum {
    CC_MAX_ENTRANTS = 512,  /* in a cup */
    CC_MAX_DUELLISTS = 128, /* in a format whose matches are between two */
    CC_MIN_HEAT_SIZE = 4,
    CC_MAX_HEAT_GAMES = 9,
    CC_MAX_BEST_OF = 9,
    CC_EXTRA_GAMES = 2, /* to break a tie in a match that needs a winner */
    CC_MAX_SWISS_ROUNDS = 15,
    CC_MAX_PLANNED_GAMES = 25000,
    CC_MIN_GROUP_SIZE = 3,
    CC_MAX_GROUP_SIZE = 16,
    CC_MAX_LAST_ROUNDS = 15,
};

/* Every version stays, since a stored log must always give the same bracket. Version 2 pairs Swiss
 * rounds by matching, and puts off rematches on the losers' side. */
enum { CC_BRACKET_RULES = 2 };

/* In place of a player who is not known yet. CC_NOBODY stands for no player, slot or pairing. */
enum { CC_UNDECIDED = CC_NOBODY - 1 };

/* "single", "double", "round_robin", "swiss", "groups", "cup" or "premiere"; NULL for any other
 * name. */
const cc_format *cc_format_find(const char *name);
const char *cc_format_name(const cc_format *format);
int cc_format_max_players(const cc_format *format);
/* Whether its pairings are the heats of cup.h. */
bool cc_format_has_heats(const cc_format *format);

typedef struct {
    int heat_size, heat_games, final_games;
    bool lower_heats; /* the slower half of an upper heat drops to one, and is not yet out */
} cc_cup_settings;

typedef struct {
    const cc_format *format;
    int player_count, best_of;
    int rounds; /* where the format leaves it open; 0 for its default */
    int rules;  /* 1 to CC_BRACKET_RULES */
    cc_cup_settings cup;
    int group_size, group_advance; /* the largest group, and how many of each go on */
    /* In place of `best_of`: for the last round, the one before it, and so on up to the first 0. */
    int best_of_last[CC_MAX_LAST_ROUNDS];
} cc_bracket_settings;

typedef enum { CC_SIDE_WINNERS, CC_SIDE_LOSERS, CC_SIDE_FINAL, CC_SIDE_TABLE } cc_side;

/* How a pairing was decided. */
typedef enum {
    CC_OPEN,
    CC_BY_PLAY,
    CC_BY_SEED,
    CC_BY_BYE,
    CC_BY_NO_SHOW,
    CC_BY_FORFEIT,
    CC_BY_DISQUALIFICATION,
    CC_BY_CORRECTION,
    CC_UNNEEDED,
} cc_verdict;

/* Where a player goes next. */
typedef struct {
    int pairing; /* or CC_NOBODY */
    int slot;
} cc_onward;

typedef struct {
    int32_t id;
    int8_t place; /* in its match, from 0. A game that is played again keeps its place */
    /* Slots, or CC_NOBODY for a tie. They differ if a correction has overturned the game. */
    int8_t winner, played_winner;
} cc_pairing_game;

/* Both count from 1. */
typedef struct {
    int group, place;
} cc_group_place;

/* Two players' match. (A cc_match is one game of it.) */
typedef struct {
    cc_side side;
    int round, position; /* within the side, from 1; within the round, from 0 */
    int stage;           /* counts the rounds of all sides, from 0 */
    cc_onward winner_to, loser_to;
    int best_of;
    int group;              /* from 1, if it is played in one */
    cc_group_place from[2]; /* in the first round after groups; zeroed for a bye */

    int players[2];        /* or CC_NOBODY, or CC_UNDECIDED */
    int former_players[2]; /* of a Swiss round that has been unpaired */
    bool begun;            /* a game of it has started */
    int game_count;
    cc_pairing_game games[CC_MAX_BEST_OF + CC_EXTRA_GAMES]; /* by place */
    cc_verdict verdict;
    int winner; /* once there is a verdict: a slot, or CC_NOBODY */
} cc_pairing;

typedef enum {
    CC_RULE_BEGIN,      /* pairing, whose game has started */
    CC_RULE_GAME,       /* pairing, game, and the player who won or CC_NOBODY */
    CC_RULE_NO_SHOW,    /* pairing, and the player who came or CC_NOBODY */
    CC_RULE_FORFEIT,    /* pairing, and the player who gives it up */
    CC_RULE_CORRECT,    /* pairing, and the player who won or CC_NOBODY */
    CC_RULE_OVERTURN,   /* the same, and the games change to give that result */
    CC_RULE_UNDO,       /* pairing */
    CC_RULE_REPLAY,     /* pairing, and one of its games */
    CC_RULE_DISQUALIFY, /* player */
    CC_RULE_REINSTATE,  /* player */
} cc_ruling_kind;

typedef struct {
    cc_ruling_kind kind;
    int pairing, player;
    int32_t game; /* the caller's own id for it */
    /* In a heat, these take the place of a winner: as in cc_heat_game, or all different for a
     * correction. */
    int8_t places[CC_MAX_PLAYERS];
} cc_ruling;

/* A row of the standings. */
typedef struct {
    int player, rank;
    int points, wins, draws, losses, games_won, games_lost, tie_break;
    int round; /* in a cup, the latest that they have raced */
    bool out, disqualified;
    int group; /* from 1, if there are groups */
} cc_placing;

cc_status cc_bracket_create(const cc_bracket_settings *settings, cc_bracket **out, cc_error *err);
/* NULL if out of memory. */
cc_bracket *cc_bracket_copy(const cc_bracket *bracket);
void cc_bracket_destroy(cc_bracket *bracket);

/* Whether one more player could join: in Swiss, until over half of the rounds have been paired. */
bool cc_bracket_takes_latecomer(const cc_bracket *bracket);
/* Replaces *bracket with one that has a new last seed, who plays from the first round that is not
 * paired yet. The pairings before that round keep their places. */
cc_status cc_bracket_add_latecomer(cc_bracket **bracket, cc_error *err);

/* A ruling that fails changes nothing. */
cc_status cc_bracket_apply(cc_bracket *bracket, cc_ruling ruling, cc_error *err);

/* Only a latecomer changes the count, and a pairing comes after all those that it depends on. */
int cc_bracket_pairing_count(const cc_bracket *bracket);
const cc_pairing *cc_bracket_pairing(const cc_bracket *bracket, int index);
bool cc_bracket_finished(const cc_bracket *bracket);
bool cc_bracket_is_disqualified(const cc_bracket *bracket, int player);
/* Each player's first open pairing, or CC_NOBODY. One that is next for both is due to be played.
 * Not for a cup. */
void cc_bracket_next_pairings(const cc_bracket *bracket, int next[CC_MAX_ENTRANTS]);
/* One row for each player, best first. */
void cc_bracket_standings(const cc_bracket *bracket, cc_placing rows[CC_MAX_ENTRANTS]);
/* The same from the groups' matches alone, group after group and ranked within each. Returns how
 * many of each go on, or 0 and no rows if there are no groups. */
int cc_bracket_group_tables(const cc_bracket *bracket, cc_placing rows[CC_MAX_ENTRANTS]);

/* Open, and with both players known. */
bool cc_pairing_is_playable(const cc_pairing *pairing);
int cc_pairing_wins(const cc_pairing *pairing, int slot);
/* The place that its next game takes. */
int cc_pairing_next_place(const cc_pairing *pairing);
/* NULL if it has no game with that id. */
const cc_pairing_game *cc_pairing_find_game(const cc_pairing *pairing, int32_t id);
/* The slot that `player` is in, or CC_NOBODY. */
int cc_pairing_slot(const cc_pairing *pairing, int player);
const char *cc_side_name(cc_side side);
/* NULL for CC_OPEN. */
const char *cc_verdict_name(cc_verdict verdict);
