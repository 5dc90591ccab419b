/* A cave together with where it came from. */
#pragma once

#include "core/cave/cave.h"

enum { SET_ID_SIZE = 64, SET_NAME_SIZE = 208, CAVE_KEY_SIZE = 33 };

/* Sets that the server makes itself. No file gets one of these ids. */
#define COMMUNITY_SET_ID "community"
#define DAILY_SET_ID "daily"
#define FRESH_SET_ID "fresh"
#define DRAFT_SET_ID "draft"

typedef struct {
    const cc_cave *cave; /* borrowed */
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
void cave_copy_free(cave_copy *copy);

/* A hash of everything that affects play. Empty if out of memory. */
void cave_key(const cc_cave *cave, char out[CAVE_KEY_SIZE]);
