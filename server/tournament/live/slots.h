/* The table behind tournaments.h: a slot for each tournament, which is read into memory when it is
 * asked for. Open to the files that implement that header. */
#pragma once

#include "server/tournament/live/tournament.h"

enum { SLOTS_SWEEP_MS = 1000 };

extern const cc_error NO_SUCH_TOURNAMENT;

typedef struct {
    char id[TOURNAMENT_ID_SIZE];
    tournament *event; /* NULL while it is only in the store */
    int64_t used_ms;
    bool is_news;  /* it has been made, and is announced once it has been read */
    char *summary; /* as of `summarised_count` entries, with which it was at rest; may be NULL */
    int summarised_count;
    struct {
        int saved; /* see outcome_version; 0 until one has been */
        bool saving;
        int64_t retry_ms;
    } outcome;
    cc_error damage; /* empty if none is known */
} slot;

struct tournaments {
    tournaments_config config;
    bool stopped;
    wakeup sweep;
    int count;
    slot slots[TOURNAMENT_LIMIT];
};

int64_t slots_now_ms(const tournaments *self);
/* -1 if there is none. */
int slots_index_of(const tournaments *self, const char *id);
slot *slots_find(tournaments *self, const char *id);
/* Makes it the newest, adding it if need be. NULL if the table is full: the store rules that out.
 */
slot *slots_append(tournaments *self, const char *id);

/* Finds it, and starts reading it if it is not in memory. */
cc_status slots_use(tournaments *self, const char *id, tournament **out, cc_error *err);
/* Reads it into memory. Blocks. */
cc_status slots_read_now(tournaments *self, slot *place, cc_error *err);
/* Those who wait for it fail with `status` and `why`. */
void slot_unload(slot *place, cc_status status, const cc_error *why);
