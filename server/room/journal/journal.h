/* Keeps every room on disk, so that it outlives the process.
 *
 * Just under once a second, one transaction takes what has changed in all rooms. A room whose
 * document changed is stored whole, as a checkpoint. One that only played on adds its new inputs to
 * a row that all rooms share, so a quiet second costs one small append. Those rows are soon
 * dropped, since such a room gets a checkpoint each minute as well.
 *
 * A new room is stored at once. So is a finished game, in the same transaction as its room's
 * checkpoint. After a crash there is thus either the result and a room that has moved on, or
 * neither: never a second result. What fails to be written is kept, and tried again. */
#pragma once

#include <sys/queue.h>

#include "server/room/directory.h"
#include "server/store/store.h"

/* NULL if out of memory. It writes nothing until it is started. */
room_journal *room_journal_create(scheduler *clock);
/* `rooms` must have been made with this journal in its host. */
void room_journal_start(room_journal *self, store *to, directory *rooms);
/* Writes every room as it is now, and nothing later. Call it while the store is open, and before
 * the players' sockets close. Accepts NULL. */
void room_journal_stop(room_journal *self);
/* Call it once the store has closed. Accepts NULL. */
void room_journal_destroy(room_journal *self);

/* For room_host.recorder. */
game_recorder room_journal_recorder(room_journal *self);

/* Embed it in its owner. */
typedef struct journal_waiter {
    void (*done)(void *context);
    void *context;
    STAILQ_ENTRY(journal_waiter) link;
} journal_waiter;

/* Runs the waiter, perhaps at once, when the rooms opened so far are on disk or that write has
 * failed: play goes on without a disk. Accepts a NULL journal. */
void room_journal_await_opened(room_journal *self, journal_waiter *waiter);

/* Opens the rooms that were open when the process ended. Blocks. If the store cannot be read it
 * fails, and may be called again.
 *
 * Games are played again from their inputs, and visitors could make that take many minutes. So
 * expeditions and games on visitors' caves share 5 s of CPU time, cheapest first. Beyond that a run
 * is parked, and any other room is dropped. A tournament's game always comes back. */
cc_status room_journal_restore(room_journal *self, cc_error *err);

/* A solo run or an expedition whose player stays away is parked: its room closes, and it waits on
 * disk for a day. This opens it again, unless it is open. `done` runs exactly once. */
typedef struct {
    const char *room_id;
    const player *who;
    bool to_end; /* ends it as if the player had left */
    void (*done)(void *context, cc_status status, const cc_error *err);
    void *context;
} run_recall;

void room_journal_recall(room_journal *self, run_recall recall);
