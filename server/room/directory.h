/* All the rooms of one server. */
#pragma once

#include "server/room/room.h"

typedef struct directory directory;

enum {
    DIRECTORY_DEFAULT_ROOM_LIMIT = 2000,
    /* Past the limit, so that visitors who fill the server cannot stall a tournament. */
    DIRECTORY_HIDDEN_RESERVE = 256,
    /* Rooms that await an owner who was at one address; see absence.h. */
    DIRECTORY_AWAITED_PER_ADDRESS = 32,
};

/* Copies `host`. NULL if out of memory. */
directory *directory_create(const room_host *host, int room_limit);
/* Destroys the rooms too. */
void directory_destroy(directory *self);

/* The room is the directory's, and goes when it closes: keep its id, not the pointer. */
cc_status directory_open(directory *self, const room_options *options, room **out, cc_error *err);
/* Reserves a seat for `options->owner` in the fullest public room of that mode which is waiting
 * for players and whose owner is there, or else opens one. */
cc_status directory_quick_match(directory *self, const room_options *options, room **out,
                                cc_error *err);
/* Two people can wait in a room each, if one was not connected when the other came. If `who` is
 * alone in `waiting`, this reserves them a seat as quick match would and gives that room. Otherwise
 * it gives `waiting`. */
room *directory_find_company(directory *self, room *waiting, const player *who,
                             const char *address);

/* For the journal, whose rooms passed the door when they first opened. */
const room_host *directory_host(const directory *self);
/* Fails if no ordinary room could open now. */
cc_status directory_check_space(directory *self, cc_error *err);
/* Takes over a room of that host, whatever the limit, and destroys it on failure. */
cc_status directory_adopt(directory *self, room *opened, cc_error *err);

/* From now on no room opens and no game begins, and every room says so. */
void directory_drain(directory *self);
bool directory_is_draining(const directory *self);

/* NULL if there is none. Hidden rooms are found too. */
room *directory_find(const directory *self, const char *id);
/* The room that a spectator may watch by this id, or NULL. */
room *directory_find_watched(const directory *self, const char *watch_id);
int directory_count(const directory *self);
room *directory_at(const directory *self, int index);
/* The public rooms that someone is in, best first and then NULL. The caller frees the array, which
 * is NULL if out of memory. */
room **directory_list_public(const directory *self);
int directory_count_running_games(const directory *self);
/* How much there is to see in a room; higher is better, and 0 means no game is running. */
int directory_appeal(const room *candidate);

/* Empties every seat that the ban covers. */
void directory_expel(directory *self, const ban *imposed);
/* After a cave was removed: rooms that are on it leave the lists and the TV. */
void directory_renew_permits(directory *self);

/* The outcome of savings_service.ask. */
void directory_report_savings(directory *self, const char *room_id, const savings_answer *answer);
/* The outcome of game_recorder.save. Either `match_id` or `error` is NULL. */
void directory_report_saved(directory *self, const char *room_id, int round, const char *match_id,
                            const char *error);
