/* The cave sets that a server offers. It belongs to the loop.
 *
 * Every set's outline is in memory. The caves of a set that is in the index are loaded on another
 * thread when they are asked for, and dropped when others need the room. So a pointer to a set or a
 * cave lasts only until the caller returns to the loop. */
#pragma once

#include <sys/queue.h>

#include "core/cave/set.h"
#include "server/caves/cave_ref.h"

typedef struct catalog catalog;

/* What is known of a cave without loading it. */
typedef struct {
    char key[CAVE_KEY_SIZE];
    bool playable, classic;
    bool has_replay;
    bool has_win;     /* a replay that claims success */
    bool withdrawn;   /* an empty place, kept so that the caves after it keep their numbers */
    uint32_t version; /* the catalog's, when this cave was put in place of another */
} cave_outline;

typedef struct catalog_set {
    char id[SET_ID_SIZE], name[SET_NAME_SIZE]; /* the id is first, for a key_tree */
    cave_origin origin;
    int cave_count;
    cave_outline *outlines;  /* one for each cave */
    char key[CAVE_KEY_SIZE]; /* the hash of their keys, which names the set's speedruns */
    int32_t lives, max_lives, bonus_life_score;
    cc_cave_set *caves; /* NULL while it is not loaded */

    char *path, *folder; /* NULL unless it is from one of the host's files */
    int64_t edition;     /* its row in the index, or 0 if its caves always stay in memory */
    int64_t position;    /* the catalog is in this order */
    bool named;          /* the host named its file, which holds no other set */

    /* The rest is the catalog's own. */
    char *folded_name;
    uint32_t version; /* the catalog's, when this set was added */
    bool stale;       /* the reading under way has not met it yet */
    struct {
        bool loading;
        size_t bytes;
        int64_t used_ms, failed_ms;
    } cache;
    struct catalog_set *older; /* these two are an old edition's */
    int64_t replaced_ms;
} catalog_set;

/* NULL if out of memory. */
catalog *catalog_create(void);
void catalog_destroy(catalog *self);

/* Adds a set that stays in memory. Takes over `caves`, even on failure. The id is made from the
 * file's name, with a number added if it is taken or belongs to a built-in set. */
cc_status catalog_add(catalog *self, const char *path, cc_cave_set *caves, bool builtin,
                      cc_error *err);

/* Moves *cave to place `number` of one of the server's own sets, which is made if need be. NULL
 * withdraws the cave there. Pointers to that set's caves become invalid. */
cc_status catalog_put_cave(catalog *self, const char *set_id, int number, cc_cave *cave,
                           cc_error *err);
/* Whether `cave` was published, and has since been taken down. */
bool catalog_has_removed(const catalog *self, const cave_ref *cave);

/* Hands out a cave, borrowed until the next, whenever FRESH_SET_ID is picked. */
typedef cc_status catalog_fresh_source(void *context, cave_ref *out, cc_error *err);
void catalog_set_fresh_source(catalog *self, catalog_fresh_source *take, void *context);
/* The sets of `unlisted`, which is borrowed and may be NULL, are found only by id or by key. */
void catalog_set_unlisted(catalog *self, const catalog *unlisted);
bool catalog_lists(const catalog *self, const char *id);

/* It rises whenever a set or a cave comes, goes or changes. */
uint32_t catalog_version(const catalog *self);
/* Whether the host's files are being read, so that more sets may come. */
bool catalog_is_indexing(const catalog *self);

/* The host's sets come first. */
int catalog_count(const catalog *self);
catalog_set *catalog_at(const catalog *self, int index);
/* By id, or else by name in any letter case. NULL if there is none. */
catalog_set *catalog_find(const catalog *self, const char *id);
/* The set as it was when its key was `key`, if that is still kept; otherwise as catalog_find. */
const catalog_set *catalog_find_edition(const catalog *self, const char *id, const char *key);
/* The first set that offers the cave, and its number there. NULL if none does. */
const catalog_set *catalog_find_key(const catalog *self, const char *key, int *number);
/* The cave's number in this set, or 0. */
int catalog_number_of(const catalog_set *set, const char *key);

/* Makes that set the default whenever it is there and playable. NULL or "" features none. */
void catalog_feature(catalog *self, const char *set_id);
/* The set of a room that names none: the featured one, or else the host's first unless it is merely
 * the first of an archive, or else the first built-in one. NULL if nothing is playable. */
const catalog_set *catalog_default(const catalog *self);
/* What the front page's Play starts: the same, but never merely the first of several in a folder.
 */
const catalog_set *catalog_play_set(const catalog *self);

/* Appends the keys of its caves as a JSON array. */
void catalog_write_key_list(const catalog_set *set, cc_buffer *out);
/* The set must be loaded. `number` counts from 1 and must exist. */
cave_ref catalog_cave(const catalog_set *set, int number);
/* The first playable cave after number `after`, or 0. */
int catalog_next_playable(const catalog_set *set, int after);
/* A cave to play, or why not; CC_IO if the set is not loaded. Number 0 is its first playable. */
cc_status catalog_pick_in(const catalog_set *set, int number, cave_ref *out, cc_error *err);

/* The next four may miss: they fail with CC_IO because a set is still to be indexed or loaded, and
 * see to it that it will be. An API step that misses is run again then. Others wait first. */

/* As catalog_find, with a failure if there is none. */
cc_status catalog_require(const catalog *self, const char *id, const catalog_set **out,
                          cc_error *err);
/* Succeeds if the set is loaded. */
cc_status catalog_require_caves(const catalog *self, const catalog_set *set, cc_error *err);
/* As catalog_pick_in. A NULL `set_id` means the default set. */
cc_status catalog_pick(const catalog *self, const char *set_id, int number, cave_ref *out,
                       cc_error *err);
/* The cave with that key, playable or not. */
cc_status catalog_pick_key(const catalog *self, const char *key, cave_ref *out, cc_error *err);

/* Embed it in its owner, zeroed, and set the first two fields. */
typedef struct catalog_waiter {
    void (*done)(void *context); /* on the loop; a pick that fails now has failed for good */
    void *context;

    const catalog *waits_in; /* NULL while it is not waiting */
    char set_id[SET_NAME_SIZE];
    TAILQ_ENTRY(catalog_waiter) link;
} catalog_waiter;

/* Whether a pick in that edition (`key` may be "") would miss. It counts as asking for it. */
bool catalog_would_miss(const catalog *self, const char *set_id, const char *key);
/* False if there is nothing to wait for. Otherwise `done` runs later, unless it is cancelled. */
bool catalog_await(const catalog *self, const char *set_id, catalog_waiter *waiter);
/* The same for the latest miss since catalog_forget_miss. */
bool catalog_await_miss(const catalog *self, catalog_waiter *waiter);
void catalog_forget_miss(const catalog *self);
/* Does nothing if it is not waiting. */
void catalog_cancel(catalog_waiter *waiter);

/* Starts loading an edition. It answers later, through catalog_take_caves. */
typedef cc_status catalog_loader(void *context, int64_t edition, cc_error *err);
/* NULL, for a server that is stopping, ends every wait. */
void catalog_set_loader(catalog *self, catalog_loader *load, void *context);
/* Takes over `caves`, which is NULL if they could not be read. `bytes` is about what they take. */
void catalog_take_caves(catalog *self, int64_t edition, cc_cave_set *caves, size_t bytes);
