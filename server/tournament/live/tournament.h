/* One tournament. Everything that happens to it is an entry in its log, which reaches the casters'
 * view once it is saved, and the public's after the delay. The struct is open to the files of this
 * folder and to its routes.
 *
 * What happens in a game is recorded: it is in `state` at once. What a person asks for is a change:
 * it is tried on a copy of `state`, which replaces it only when the entry is on disk. Changes take
 * turns, and during one no game opens and the games' reports wait, so the copy stays true. */
#pragma once

#include "server/tournament/live/caster_feeds.h"
#include "server/tournament/live/insiders.h"
#include "server/tournament/live/journal.h"
#include "server/tournament/live/pool.h"
#include "server/tournament/live/sign_ups.h"
#include "server/tournament/live/stored.h"
#include "server/tournament/live/timetable.h"
#include "server/tournament/live/tournaments.h"
#include "server/tournament/live/view.h"
#include "server/tournament/live/window.h"

enum { TOURNAMENT_WAITER_LIMIT = 1000, WATCH_TOKEN_SIZE = 33 };

struct tournament {
    char id[TOURNAMENT_ID_SIZE];
    const tournaments_config *config;
    bool loaded; /* until then it has only its feeds, which are empty */
    ledger state;
    journal log;
    cJSON *pinned; /* see pool.h */
    tournament_view views[AUDIENCE_COUNT];
    TAILQ_HEAD(, live_game) games;
    live_window window;
    timetable timetable;
    caster_feed_list caster_feeds;
    char watch_token[WATCH_TOKEN_SIZE]; /* the referee's, for the undelayed feeds; never stored */
    insider_networks insiders;
    sign_up_limits sign_ups;
    wakeup step;
    void *observer_state;

    struct {
        tournament_waiter *asker; /* NULL unless one is being saved */
        ledger outcome;
        cc_buffer held_reports; /* of journal_lines */
    } change;
    STAILQ_HEAD(, tournament_waiter) waiters;
    int waiter_count;
};

/* It is not loaded. NULL if out of memory. */
tournament *tournament_create(const tournaments_config *config, const char *id);
/* Takes what it needs out of `stored`. */
cc_status tournament_load(tournament *self, stored_tournament *stored, cc_error *err);
/* Those who wait for it fail with `status` and `why`. */
void tournament_destroy(tournament *self, cc_status status, const cc_error *why);

/* Runs the waiter once it is loaded and, if the waiter `changes` it, has its turn. */
void tournament_await(tournament *self, tournament_waiter *waiter);
/* For a waiter that has its turn: saves `entry`, which it takes over, and applies it. Then runs the
 * waiter again. A failure has changed nothing. */
void tournament_change(tournament *self, cJSON *entry, tournament_waiter *asker);

/* Applies `entry` to the ledger and logs it. What follows from it happens once the caller has
 * returned to the loop. Takes over `entry`, even on failure. During a change it cannot tell yet
 * whether the entry will apply, and succeeds. */
cc_status tournament_record(tournament *self, cJSON *entry, cc_error *err);
/* The same with a game's match file, which it takes over too. */
cc_status tournament_record_game(tournament *self, cJSON *entry, cc_buffer file, cc_error *err);
/* Gives an entry its place in the log, and its time. */
void entry_stamp(cJSON *entry, int seq, const tournaments_config *config);
/* Milliseconds since 1970. */
int64_t tournament_now(const tournament *self);
pool_source tournament_pool_source(const tournament *self);
/* Has the rooms brought into line with the ledger, once the caller has returned to the loop. */
void tournament_wake(tournament *self);

/* Over for everyone, and all in the store: it needs no memory until it is asked for. */
bool tournament_is_at_rest(const tournament *self);
bool tournament_is_watched(const tournament *self);
