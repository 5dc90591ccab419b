/* The room of one tournament game, for a pair or a heat. It keeps their seats for their tokens,
 * starts when they are there, and reports to a referee, so it need know nothing of tournaments. */
#pragma once

#include "server/room/directory.h"

enum { DUEL_ID_SIZE = 32 };

typedef struct {
    int no_show_s, countdown_s, rest_s;
} duel_timing;

/* What a heat does about one of its players. At the deadline it races without the absent. */
typedef enum { DUEL_WAIT_IN_FULL, DUEL_WAIT_BRIEFLY, DUEL_LEAVE_OUT } duel_wait;

/* A duel's `details`. Embed it in its owner, which must last until `closed` or duel_disown. The
 * room closes if one of the three reports fails, as when a ruling has just overtaken the game. */
typedef struct duel_referee {
    char game_id[DUEL_ID_SIZE]; /* by which it finds its room again after a restart */
    int player_count;           /* the room's capacity */
    player players[CC_MAX_PLAYERS];
    void *context;
    duel_timing (*timing)(void *context);
    duel_wait (*wait_for)(void *context, int slot);
    cc_status (*started)(void *context);
    cc_status (*no_show)(void *context, int present_slot); /* CC_NOBODY if nobody came */
    cc_status (*finished)(void *context, const game_record *record);
    void (*describe)(void *context, cJSON *document);
    void (*closed)(void *context);
} duel_referee;

extern const room_mode HEAT_MODE;
/* A pair's, for "race" or "versus"; NULL for any other name. */
const room_mode *duel_mode(const char *name);
/* A restored duel has no referee until it is claimed. This gives the room that has the referee's
 * game and players, or NULL. */
room *duel_find_restored(const directory *rooms, const duel_referee *referee);
/* A game that had ended is reported again, as the report may not have reached the disk. */
void duel_claim(room *self, const duel_referee *referee);
/* Closes the duels and tries that are left once the tournaments have claimed theirs. */
void refereed_close_unclaimed(const directory *rooms);
/* The game is to go on: pauses, resumes or starts it. */
void duel_continue(room *self, bool paused);
/* The game is no longer wanted: closes the room, unless it is showing its result. */
void duel_call_off(room *self);
/* Closes it; it no longer refers to its referee. */
void duel_disown(room *self);

bool duel_is_present(const room *self, int slot);
/* How long it will still wait for a missing player, or -1 if no such time is running. */
int64_t duel_no_show_in_ms(const room *self);
