/* The search thread's copy of the catalog: the few fields of each cave that are filtered and sorted
 * by, which is far quicker here than in SQL. Whole cave objects stay in the index. Sets that the
 * file on disk does not have, such as the published caves, are in a second index in memory. */
#pragma once

#include <limits.h>

#include "server/caves/catalog.h"
#include "server/store/index/marks.h"

enum { ELEMENT_WORDS = (CC_ELEMENT_COUNT + 63) / 64, AUTHOR_SIZE = 208 };

typedef struct {
    char folded[AUTHOR_SIZE]; /* first, for a key_tree */
    char name[AUTHOR_SIZE];   /* as it was first spelt */
    uint32_t met;             /* the latest search that counted it */
    int count;
} listed_author;

typedef struct {
    cave_marks *marks;     /* NULL for an empty place */
    listed_author *credit; /* NULL if nobody is named */
    char *words;           /* its name and author, folded */
    const char *sort_name; /* in the same allocation */
    uint64_t elements[ELEMENT_WORDS];
    int32_t date; /* see date_as_number */
    uint8_t levels, stated_difficulty;
    bool playable;
} listed_cave;

typedef struct {
    char id[SET_ID_SIZE], name[SET_NAME_SIZE]; /* the id is first, for a key_tree */
    char *folder;
    char *words; /* its name, author and folder, folded */
    const char *sort_name;
    listed_author *credit;
    int32_t date;
    cave_origin origin;
    bool in_memory;
    int64_t edition;
    listed_cave *caves;
    int count;
} listed_set;

typedef struct {
    char index_path[PATH_MAX];
    database *on_disk, *in_memory; /* each is NULL until it is needed */
    listed_set **sets;             /* in the catalog's order */
    int count;
    key_tree by_id, authors;
    mark_table marks;
    uint32_t search_number;
} cave_listing;

void listing_free(cave_listing *self);
static inline database *listing_index_of(const cave_listing *self, const listed_set *set) {
    return set->in_memory ? self->in_memory : self->on_disk;
}

typedef struct listing_update listing_update;

/* On the loop: all that has changed since that version of the catalog. NULL if out of memory. */
listing_update *listing_update_create(const catalog *sets, uint32_t since_version);
/* A set that cannot be read is logged, and left out. */
void listing_apply(cave_listing *self, const listing_update *update);
/* Accepts NULL. */
void listing_update_destroy(listing_update *update);
