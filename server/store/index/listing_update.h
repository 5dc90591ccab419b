/* What the loop sends to the search thread. It shares nothing with the catalog. */
#pragma once

#include "server/store/index/listing.h"

typedef struct {
    int number;
    cave_copy cave; /* empty if it was withdrawn */
} cave_change;

typedef struct {
    char name[SET_NAME_SIZE];
    char *folder;
    cave_origin origin;
    bool is_new; /* or else only some of its caves have changed */
    int count;
    int64_t edition;

    cJSON *facts; /* the rest is for a set that has no edition */
    char *other_keys;
    cave_change *caves;
    int change_count;
} set_change;

struct listing_update {
    int count;
    struct {
        char id[SET_ID_SIZE];
        set_change *change; /* NULL if there is none */
    } sets[];
};
