/* One tournament. Everything that happens to it is an entry in its log, which reaches, in turn: its
 * own ledger, the disk, the casters' view, and after the delay the public's view. The struct is
 * open to the files of this folder and to its routes. */
#pragma once

#include "server/tournament/live/caster_feeds.h"
#include "server/tournament/live/journal.h"
#include "server/tournament/live/pool.h"
#include "server/tournament/live/tournaments.h"
#include "server/tournament/live/view.h"

struct tournament {
    char id[TOURNAMENT_ID_SIZE];
    const tournaments_config *config;
    ledger state;
    journal log;
    tournament_view views[AUDIENCE_COUNT];
    TAILQ_HEAD(, live_game) games;
    caster_feed_list caster_feeds;
    wakeup step;
    void *observer_state;
};

/* `log` is an array of entries, which it empties. `stored` says that they are on disk already. */
cc_status tournament_create(const tournaments_config *config, const char *id, cJSON *log,
                            bool stored, tournament **out, cc_error *err);
void tournament_destroy(tournament *self);

/* Applies `entry` to the ledger and logs it. What follows from it happens once the caller has
 * returned to the loop. Takes over `entry`, even on failure. */
cc_status tournament_record(tournament *self, cJSON *entry, cc_error *err);
/* The same with a game's match file, which it takes over too. */
cc_status tournament_record_game(tournament *self, cJSON *entry, cc_buffer file, cc_error *err);
pool_source tournament_pool_source(const tournament *self);
/* Has the rooms brought into line with the ledger, once the caller has returned to the loop. */
void tournament_wake(tournament *self);
