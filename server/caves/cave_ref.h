/* A cave together with where it came from. */
#pragma once

#include <stddef.h>

#include "core/cave/cave.h"
#include "core/match/match.h"

enum { SET_ID_SIZE = 64, SET_NAME_SIZE = 208, CAVE_KEY_SIZE = 33 };

/* Sets that the server makes itself. No file gets one of these ids. */
#define COMMUNITY_SET_ID "community"
#define DAILY_SET_ID "daily"
#define FRESH_SET_ID "fresh"
#define DRAFT_SET_ID "draft"

/* It decides who may play a cave, and in what sort of room: see room/permit.h. */
typedef enum {
    CAVE_HOSTS,     /* from a file that the host named */
    CAVE_SHIPPED,   /* built into the binary, or the daily cave */
    CAVE_PUBLISHED, /* by a player, who may replace or withdraw it */
    CAVE_DRAFT,     /* someone's unpublished work */
    CAVE_FRESH,     /* generated for one room */
} cave_origin;

typedef struct {
    const cc_cave *cave; /* borrowed */
    cave_origin origin;
    char set_id[SET_ID_SIZE], set_name[SET_NAME_SIZE];
    int number, count;       /* its number in the set, from 1, and how many the set has */
    char key[CAVE_KEY_SIZE]; /* its cave_key, which is too slow to work out for each use */
    bool sealed;             /* nobody may see its cells before a game on it begins */
} cave_ref;

/* The same, owning its cave, so that it outlives changes to the catalog. Zeroed, it is empty. */
typedef struct {
    cave_ref ref;
    cc_cave *owned;
} cave_copy;

/* Replaces what `copy` held; on failure it is unchanged. Replays are left out, and a missing
 * key is filled in. */
cc_status cave_copy_set(cave_copy *copy, const cave_ref *from, cc_error *err);
/* The same for the one cave in `bdcff`; `from` says only where it came from. */
cc_status cave_copy_read(cave_copy *copy, const cave_ref *from, const char *bdcff, cc_error *err);
void cave_copy_free(cave_copy *copy);

/* Stored games name only the set. No file can take the id of another kind of set, so that tells. */
cave_origin cave_origin_of_set(const char *set_id);
/* A cave that belongs to no set of the catalog: a draft or a fresh one. */
cave_ref cave_ref_alone(const cc_cave *cave, const char *set_id, const char *set_name);
/* "My Caves (2).bd" becomes "my-caves-2". */
void set_id_from_file_name(const char *file_name, char *out, size_t size);
/* A new built-in set needs an underscore in its name. No host's id has one, so none is taken. */
void set_id_of_shipped_file(const char *file_name, char out[SET_ID_SIZE]);

/* CC_UNSUPPORTED, with the reason, unless a match under these rules can start on `cave`. */
cc_status cave_check_start(const cc_cave *cave, const cc_mode *rules, int level, int seat_count,
                           cc_error *err);

/* CC_NOT_FOUND unless `text` has the form of a key. */
cc_status cave_key_check(const char *text, cc_error *err);
/* A hash of everything that affects play. Empty if out of memory. */
void cave_key(const cc_cave *cave, char out[CAVE_KEY_SIZE]);
