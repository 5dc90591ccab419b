/* A tournament read back from the store. It touches nothing else, so it can run off the loop. */
#pragma once

#include "server/store/tournaments/tournaments.h"
#include "server/tournament/ledger/ledger.h"

/* Zero it and set the first three fields. */
typedef struct {
    char id[TOURNAMENT_ID_SIZE];
    int64_t now_ms, wall_ms; /* on the scheduler's clock, and since 1970 */

    log_marks marks;
    ledger state, public_state;
    cc_buffer delayed; /* the journal_lines that are not public yet */
    cJSON *pinned;     /* see pool.h */
    bool damaged;      /* of a failure: trying again would not help */
} stored_tournament;

/* A store's job, on a stored_tournament. */
cc_status stored_tournament_read(database *db, void *context, cc_error *err);
/* Frees what has not been taken out of it. */
void stored_tournament_free(stored_tournament *self);

/* How long after it was made the public sees the entry that led to `state`. */
int entry_delay_ms(const ledger *state);
