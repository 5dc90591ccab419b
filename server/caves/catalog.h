/* The cave sets that a server offers, in the order they were added. */
#pragma once

#include "core/cave/set.h"
#include "server/caves/cave_ref.h"

typedef struct catalog catalog;

typedef struct {
    char text[CAVE_KEY_SIZE];
} catalog_key;

typedef struct catalog_set {
    char id[SET_ID_SIZE], name[SET_NAME_SIZE];
    cave_origin origin;
    cc_cave_set *caves;
    catalog_key *cave_keys;    /* one for each cave */
    char key[CAVE_KEY_SIZE];   /* their hash, which names the set's speedruns */
    char *path;                /* NULL unless it is from one of the host's files */
    struct catalog_set *older; /* these two are an old edition's */
    int64_t replaced_ms;
} catalog_set;

/* NULL if out of memory. */
catalog *catalog_create(void);
void catalog_destroy(catalog *self);

/* Takes over `caves`, even on failure. The id is made from the file's name, with a number added if
 * it is taken or belongs to a built-in set. */
cc_status catalog_add(catalog *self, const char *path, cc_cave_set *caves, bool builtin,
                      cc_error *err);

/* Records that a file, zip or folder is there but could not be read, for catalog_take_files. */
void catalog_note_unreadable(catalog *self, const char *path);

typedef struct {
    int added, changed, removed, kept;
} catalog_changes;

/* Replaces the sets from the host's files with those of `fresh`, which has no others and is left
 * empty. A set that `fresh` could not read is kept. Pointers to the others become invalid. On
 * failure, nothing changes. */
cc_status catalog_take_files(catalog *self, catalog *fresh, int64_t now_ms,
                             catalog_changes *changes, cc_error *err);
/* The set as it was when its key was `key`, if that is still kept; otherwise as catalog_find. */
const catalog_set *catalog_find_edition(const catalog *self, const char *id, const char *key);

/* Moves *cave to place `number` of one of the server's own sets, which is made if need be. NULL
 * withdraws the cave there. Pointers to that set's caves become invalid. */
cc_status catalog_put_cave(catalog *self, const char *set_id, int number, cc_cave *cave,
                           cc_error *err);
/* An empty place, kept so that the caves after it keep their numbers. */
bool catalog_is_withdrawn(const cc_cave *cave);
/* Whether `cave` was published, and has since been taken down. */
bool catalog_has_removed(const catalog *self, const cave_ref *cave);

/* Hands out a cave, borrowed until the next, whenever FRESH_SET_ID is picked. */
typedef cc_status catalog_fresh_source(void *context, cave_ref *out, cc_error *err);
void catalog_set_fresh_source(catalog *self, catalog_fresh_source *take, void *context);

int catalog_count(const catalog *self);
catalog_set *catalog_at(const catalog *self, int index);
/* By id, or else by name in any letter case. NULL if there is none. */
catalog_set *catalog_find(const catalog *self, const char *id);

/* The same, as a failure if there is none. */
cc_status catalog_require(const catalog *self, const char *id, const catalog_set **out,
                          cc_error *err);

/* Appends the keys of its caves as a JSON array. */
void catalog_write_key_list(const catalog_set *set, cc_buffer *out);
/* `number` counts from 1 and must exist. */
cave_ref catalog_cave(const catalog_set *set, int number);
/* The first playable cave after number `after`, or 0. */
int catalog_next_playable(const catalog_set *set, int after);
/* A cave to play, or why not. A NULL `set_id` means the first set with a playable cave, and number
 * 0 its first playable cave. */
cc_status catalog_pick(const catalog *self, const char *set_id, int number, cave_ref *out,
                       cc_error *err);
cc_status catalog_pick_in(const catalog_set *set, int number, cave_ref *out, cc_error *err);
