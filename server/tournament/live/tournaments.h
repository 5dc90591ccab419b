/* All the tournaments of one server. */
#pragma once

#include "server/room/directory.h"
#include "server/store/store.h"
#include "server/tournament/live/observer.h"

enum { TOURNAMENT_LIMIT = 200 };

/* What it points to must last until tournaments_stop. */
typedef struct {
    const room_host *host;
    directory *rooms;
    store *store;
    int64_t epoch_ms; /* the wall clock's time, since 1970, at the scheduler's time 0 */
    const tournament_observer *observer; /* may be NULL */
} tournaments_config;

/* NULL if out of memory. */
tournaments *tournaments_create(const tournaments_config *config);
/* Resumes those in the store, with the rooms of their games, which must have been restored first.
 * Blocks. After a failure it may be called again. */
cc_status tournaments_restore(tournaments *self, cc_error *err);
/* Call it before closing the store and the rooms, and tournaments_destroy after. Both accept NULL.
 */
void tournaments_stop(tournaments *self);
void tournaments_destroy(tournaments *self);

/* NULL if there is none. */
tournament *tournaments_find(const tournaments *self, const char *id);
/* The feed with this id, or NULL. With a `caster_token` it is the undelayed one. */
feed *tournaments_find_feed(const tournaments *self, const char *id, const char *caster_token);

/* Whether one has a delay and is not yet finished as the public sees it. */
bool tournaments_hold_back(const tournaments *self);
/* Whether a game has ended whose end the public has yet to see. */
bool tournaments_owe_an_ending(const tournaments *self);

/* Makes one from its `create` entry, which it takes over. */
cc_status tournaments_open(tournaments *self, cJSON *entry, tournament **out, cc_error *err);
/* Closes it, and leaves what is stored. */
void tournaments_remove(tournaments *self, tournament *event);
int tournaments_count(const tournaments *self);
/* Oldest first. */
tournament *tournaments_at(const tournaments *self, int index);
