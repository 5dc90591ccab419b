/* A tournament's games while they have a room or an audience. */
#pragma once

#include "server/feed/delay.h"
#include "server/room/modes/duel.h"
#include "server/tournament/live/tournament.h"

enum { TAPE_MAX_BYTES = 8 << 20 };

typedef struct live_game {
    tournament_game shown;
    tournament *event;
    duel_referee referee;
    int wins[2]; /* in the match, before this game */
    cJSON *heat; /* likewise, as heat_progress_json gives it; NULL for a pair */
    room *room;  /* NULL once it has closed */

    feed_delay *delay;
    feed_listener taping;
    feed_cursor tape_cursor;
    cc_buffer tape; /* what the public feed has carried, until it passes TAPE_MAX_BYTES */
    TAILQ_ENTRY(live_game) link;
} live_game;

/* Closes the rooms that the ledger has no use for, and opens one for each match that is due. */
void games_reconcile(tournament *event);
/* Takes up the open games whose rooms have come back after a restart. */
void games_claim_restored(tournament *event);
/* Opens the room and the feeds of a game that is only shown, and has no entries of its own. Takes
 * over `game`, which has its `event`, its `referee` and what is `shown`. */
cc_status games_open_unlogged(live_game *game, const room_options *options, cc_error *err);
void games_close_all(tournament *event);

/* Each is NULL if there is none. The public has no feed until it has something in it,
 * or knows of the game already, as after a restart. */
live_game *games_find(const tournament *event, int number);
feed *games_feed(const tournament *event, int number, tournament_audience audience);
