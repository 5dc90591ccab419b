/* What the journal's files share, and what rooms ask of it. */
#pragma once

#include <sys/queue.h>

#include "server/room/journal/journal.h"
#include "server/room/journal/snapshot.h"

typedef struct pending_result {
    char room_id[ROOM_ID_SIZE];
    int round;
    game_result result;
    int64_t match_id; /* once it is written; 0 if the store will never take it */
    cc_error refusal;
    STAILQ_ENTRY(pending_result) link;
} pending_result;

typedef struct checkpoint {
    room_snapshot snapshot;
    char *summary; /* for the lobby; NULL unless its player could continue it */
    bool parked;
    STAILQ_ENTRY(checkpoint) link;
} checkpoint;

typedef struct listed_id {
    char id[ROOM_ID_SIZE];
    STAILQ_ENTRY(listed_id) link;
} listed_id;

typedef STAILQ_HEAD(, pending_result) result_list;
typedef STAILQ_HEAD(id_list, listed_id) id_list;
typedef STAILQ_HEAD(, journal_waiter) waiter_list;

/* One transaction. It owns all of it. */
typedef struct {
    room_journal *journal;
    cc_buffer inputs; /* lines of "ROOM SEAT MOVES" */
    STAILQ_HEAD(, checkpoint) checkpoints;
    result_list results;
    id_list closed;
    waiter_list waiters;
} journal_batch;

struct room_journal {
    store *store;
    directory *rooms;
    bool stopped, failing;

    result_list results; /* not yet in a batch, like the next */
    id_list closed;
    id_list opened;      /* since the last batch */
    waiter_list waiters; /* for those */
    int result_count;    /* in batches too */

    journal_batch *gathering, *writing; /* at most one of them is not NULL */
    int64_t sweep_number, next_sweep_ms;
    int sweep_position;
    wakeup step;

    int64_t replay_limit_us; /* of CPU time: for all costly games at a start, and for one recall */
    id_list recalling;
    wakeup expiry;
};

/* NULL if out of memory. */
journal_batch *batch_create(room_journal *journal);
/* Runs its waiters. */
void batch_destroy(journal_batch *self);
bool batch_is_empty(const journal_batch *self);
/* Each notes in the room's marks what it has taken. */
void batch_add_checkpoint(journal_batch *self, room *from);
void batch_add_inputs(journal_batch *self, room *from);
/* A store job's work. */
cc_status batch_write(database *db, void *batch, cc_error *err);

/* False if out of memory. */
bool id_list_add(id_list *list, const char *id);
listed_id *id_list_find(const id_list *list, const char *id);
void id_list_free(id_list *list);
void result_list_free(result_list *list);

/* A room as it was read from the store. */
typedef struct {
    char id[ROOM_ID_SIZE]; /* first, as the key */
    int64_t inputs_included;
    bool can_wait;
    room_snapshot snapshot;
} stored_room;

/* Reads the room that `out` has the id of. */
cc_status stored_room_read(database *db, stored_room *out, cc_error *err);
/* Its snapshot must have been replayed. */
cc_status stored_room_open(room_journal *self, stored_room *stored, room **out, cc_error *err);
/* Logs why, and removes it from the store. */
void stored_room_give_up(room_journal *self, const char *id, const cc_error *why);
/* Whether the room has closed, although the disk may not know yet. */
bool room_journal_has_forgotten(const room_journal *self, const char *room_id);

/* These three accept a NULL journal. A new room is stored at once, as its id is being given out. */
void room_journal_add(room_journal *self, const char *room_id);
/* The room has closed for good. */
void room_journal_forget(room_journal *self, const char *room_id);
bool room_journal_is_working(const room_journal *self);
/* Ends some of the parked runs whose time is up, and sets its own wakeup again. */
void room_journal_expire_runs(void *journal);
