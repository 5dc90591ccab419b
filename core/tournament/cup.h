/* The cup: heats race at once, and the faster half of each goes on, until one final is left. It is
 * a bracket whose pairings are heats. A heat's players are here, and not in its cc_pairing. */
#pragma once

#include "core/tournament/bracket.h"

/* Where a player of a heat comes from. */
typedef struct {
    int heat;  /* CC_NOBODY in the first round, */
    int place; /* where this is their seed */
} cc_heat_source;

typedef struct {
    int32_t id;
    int8_t turn;                   /* in its heat, from 0. One that is played again keeps it */
    int8_t places[CC_MAX_PLAYERS]; /* by slot, from 1, and shared in a tie; 0 for the absent */
} cc_heat_game;

typedef struct {
    int size;
    int advancing; /* the first so many stay on their side; 1 in the final */
    int planned_games;
    cc_heat_source sources[CC_MAX_PLAYERS];
    int onward[CC_MAX_PLAYERS]; /* by place, from 0: a heat, or CC_NOBODY */

    int players[CC_MAX_PLAYERS]; /* by slot: in seed order, and then any that are CC_UNDECIDED */
    bool forfeited[CC_MAX_PLAYERS];
    int game_count;
    cc_heat_game games[CC_MAX_HEAT_GAMES]; /* by turn */
    uint8_t order[CC_MAX_PLAYERS];         /* slots, best first; final once there is a verdict */
    bool stale; /* only within a ruling: something that it depends on has changed */
} cc_heat;

/* NULL if the bracket is not a cup. */
const cc_heat *cc_bracket_heat(const cc_bracket *bracket, int index);
/* Whether it is open, with all its players known. */
bool cc_cup_is_playable(const cc_bracket *bracket, int index);
/* Whether the player in that slot is still to race: neither disqualified nor forfeited. */
bool cc_cup_is_racing(const cc_bracket *bracket, int index, int slot);
/* The last heat that `player` has reached. They are out if it has a verdict. */
int cc_cup_latest_heat(const cc_bracket *bracket, int player);
/* Whether they stayed away from the latest game that they were called to. */
bool cc_cup_was_absent(const cc_bracket *bracket, int player);

/* Last place in a game is worth a point, and each place above it one more. */
int cc_heat_points(const cc_heat *heat, int slot);
/* The slot that `player` is in, or CC_NOBODY. */
int cc_heat_slot(const cc_heat *heat, int player);
/* The turn that its next game takes. */
int cc_heat_next_turn(const cc_heat *heat);
/* NULL if it has no game with that id. */
const cc_heat_game *cc_heat_find_game(const cc_heat *heat, int32_t id);
/* The slot that came first alone, or CC_NOBODY. */
int cc_heat_game_winner(const cc_heat_game *game);
