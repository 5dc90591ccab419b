/* What the one-player modes have in common. */
#pragma once

#include "server/room/internal.h"

enum { UNLIMITED_LIVES = -1, OUTCOME_SIZE = 16 };
/* How long a lost game stays, for a player who sets the pace. */
enum { SELF_PACED_LOSS_MS = 150 };

/* The `run` of the room document. */
typedef struct {
    int lives;
    int64_t score, time_ms;
    bool speedrun;
    char ghost[STORED_ID_SIZE], outcome[OUTCOME_SIZE]; /* each may be empty */
} run_summary;

void alone_describe(const run_summary *run, cJSON *document);
/* Adds `pauses` and `self_paced` to the room document. */
void alone_describe_pauses(const room *self, cJSON *document);
/* The `pause` action. Too many leave the game unranked. */
cc_status alone_pause(room *self, seat *sender, const room_message *message, cc_error *err);
/* The `self_paced` action. */
cc_status alone_set_own_pace(room *self, seat *sender, const room_message *message, cc_error *err);
/* Pauses for a player who has dropped, and ends the game of one who has left. True if the player
 * has just arrived and the first game should begin. */
bool alone_follow_seat(room *self);
/* Whether the player has pressed anything in this game. */
bool alone_has_begun(const room *self);
