/* All the tournaments of one server. A finished one is kept as its summary alone, and is read from
 * the store again, off the loop, when it is asked for. */
#pragma once

#include "server/base/erasure.h"
#include "server/room/directory.h"
#include "server/store/store.h"
#include "server/tournament/live/milestones.h"

/* How long a finished tournament stays in memory after its last request or viewer. */
enum { TOURNAMENT_IDLE_MS = 10000 };

/* What it points to must last until tournaments_stop. */
typedef struct {
    const room_host *host;
    directory *rooms;
    store *store;
    int64_t epoch_ms;        /* the wall clock's time, since 1970, at the scheduler's time 0 */
    bool follows_wall_clock; /* `epoch_ms` moves when that is set, or the machine has slept */
    const tournament_observer *observer; /* may be NULL */
    milestone_listener milestones;
} tournaments_config;

/* Embed it in its owner. It runs exactly once for each wait, perhaps at once. */
typedef struct tournament_waiter {
    /* `event` is NULL on failure, and is good only until the return to the loop. */
    void (*run)(struct tournament_waiter *waiter, tournament *event, cc_status status,
                const cc_error *err);
    bool changes; /* it may call tournament_change */
    STAILQ_ENTRY(tournament_waiter) link;
} tournament_waiter;

/* NULL if out of memory. */
tournaments *tournaments_create(const tournaments_config *config);
/* Resumes those in the store, with the rooms of their games, which must have been restored first.
 * Blocks. After a failure it may be called again. */
cc_status tournaments_restore(tournaments *self, cc_error *err);
/* Call it before closing the store and the rooms, and tournaments_destroy after. Both accept NULL.
 */
void tournaments_stop(tournaments *self);
void tournaments_destroy(tournaments *self);

/* Saves a new one from its `create` entry, which it takes over, and then gives it to the waiter. */
void tournaments_open(tournaments *self, cJSON *entry, tournament_waiter *waiter);
/* Takes up one whose first entry somebody else has saved. */
void tournaments_adopt(tournaments *self, const char *id);
/* Does nothing to one that has started. */
void tournaments_call_off(tournaments *self, const char *id, const char *reason);
/* Milliseconds since 1970. Asking is what keeps `epoch_ms` true. */
int64_t tournaments_now(tournaments *self);
/* Fails with CC_NOT_FOUND if there is none, and with CC_IO if it cannot be read. */
void tournaments_await(tournaments *self, const char *id, tournament_waiter *waiter);
bool tournaments_have(const tournaments *self, const char *id);
/* For one that has been deleted from the store. */
void tournaments_forget(tournaments *self, const char *id);
/* For one whose stored log has been rewritten without that player. */
void tournaments_forget_player(tournaments *self, const char *id, erasure gone);
/* The feed with this id, or NULL. With a `caster_token` it is the undelayed one. */
feed *tournaments_find_feed(tournaments *self, const char *id, const char *caster_token);
/* Ends the undelayed feeds of its referees, who must ask for the token again. */
void tournaments_renew_watch_token(tournaments *self, const char *id);

/* Whether one has a delay, waits for no date, and is not yet over as the public sees it. */
bool tournaments_hold_back(const tournaments *self);
/* Whether one is counting tries at the cave with this key, or keeps its runs on it sealed. */
bool tournaments_guard_cave(const tournaments *self, const char *key);
/* Whether a game has ended whose end the public has yet to see. */
bool tournaments_owe_an_ending(const tournaments *self);

typedef struct {
    const char *id;
    const char *state;  /* as the public sees it; NULL if it has yet to be read, or cannot be */
    const char *damage; /* NULL unless its log is damaged */
    bool in_memory;
} tournament_listing;

int tournaments_count(const tournaments *self);
/* Oldest first. Borrowed until the return to the loop. */
tournament_listing tournaments_at(const tournaments *self, int index);
/* Both are NULL unless it is in memory and loaded, as every unfinished one is. */
tournament *tournaments_loaded_at(const tournaments *self, int index);
tournament *tournaments_loaded(const tournaments *self, const char *id);
/* Whether the public sees it as unfinished, with `who` among its entrants. */
bool tournaments_expect_at(const tournaments *self, int index, const player *who);
/* For one that has a `state`, as view_summary_json. The caller frees it. */
cJSON *tournaments_summary_at(const tournaments *self, int index, bool explains);
