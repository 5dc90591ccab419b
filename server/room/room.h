/* A room as code outside this folder sees it: seats, a mode and its boards. Rooms are opened and
 * found through directory.h. */
#pragma once

#include "server/base/lateness.h"
#include "server/base/worker.h"
#include "server/caves/catalog.h"
#include "server/people/accounts.h"
#include "server/people/bans.h"
#include "server/people/chat_log.h"
#include "server/people/quotas.h"
#include "server/people/sanctions.h"
#include "server/room/forecast/queue.h"
#include "server/room/link.h"
#include "server/room/mode.h"
#include "server/room/tick_budget.h"

enum { ROOM_ID_SIZE = 11, ROOM_WATCH_ID_SIZE = 2 * ROOM_ID_SIZE - 1, NO_SEAT = -1 };

typedef struct room_journal room_journal;
typedef struct pars pars;

/* What rooms share. It outlives them. */
typedef struct {
    scheduler *clock;
    const catalog *catalog;
    const bans *banned;         /* may be NULL */
    const accounts *accounts;   /* likewise */
    const sanctions *sanctions; /* may be NULL */
    chat_log *chat_log;         /* may be NULL */
    game_recorder recorder;
    room_journal *journal; /* these three may be NULL */
    quotas *quotas;
    tick_budget *budget;
    savings_service savings;
    forecast_queue *forecasts;
    worker *hint_thread;
    lateness *ticks; /* may be NULL */
    pars *pars;      /* may be NULL */
    bool chat;
    bool draining; /* the server is about to stop, so no game may begin */
} room_host;

const char *room_id(const room *self);
/* It closes with the room. */
feed *room_feed(const room *self);
/* NULL in a game without caves. */
const cave_ref *room_cave(const room *self);
bool room_is_hidden(const room *self);
bool room_is_secret(const room *self);
/* Whether anyone who has this id may watch it. That is its own id until a kick; see audience.h. */
bool room_is_watched_by(const room *self, const char *watch_id);
bool room_has_seat_for(const room *self, const player *who);
/* NULL if nobody has that seat, which must be below CC_MAX_PLAYERS. */
const player *room_player_at(const room *self, int seat_number);
bool room_is_closing(const room *self);
/* Not while it is paused, nor for a lone player who has made no input yet. */
bool room_game_is_running(const room *self);
/* The `room` document with its `viewers`. The caller frees it. */
cJSON *room_listing(const room *self);
/* The same for the host's eyes, with each seat's `address`. */
cJSON *room_listing_with_addresses(const room *self);

/* Checks a message from `link` and acts on it. It must be a `join` if the link has no seat yet. */
void room_receive(room *self, player_link *link, const char *type, const cJSON *json);
/* The set that must be loaded before that message is received, or NULL. It is borrowed. */
const char *room_set_chosen_by(const room *self, const char *type, const cJSON *json);
/* The link's connection has ended. Does nothing if it has no seat. */
void room_drop_link(player_link *link);

/* Empties a seat, and keeps its player out. CC_CONFLICT if nobody has it. */
cc_status room_kick(room *self, int seat_number, const char *reason, cc_error *err);
/* Closes the room once the caller has returned to the loop. */
void room_close(room *self);
