/* Finding the caves that fit a search's terms, and putting a page of them in order. */
#pragma once

#include "server/store/index/search.h"

typedef struct {
    const listed_set *set;
    const listed_cave *cave; /* NULL in a list of sets */
    int32_t rank;            /* what it is sorted by, unless that is its name */
    int32_t position;        /* in the catalog's order, which settles ties */
} hit;

typedef struct {
    hit *items;
    int count;
} hit_list;

/* In the catalog's order. Each starts a new `search_number`. Free out->items even on failure. */
cc_status hits_find_caves(cave_listing *self, const search_terms *terms, hit_list *out,
                          cc_error *err);
cc_status hits_find_sets(cave_listing *self, const search_terms *terms, hit_list *out,
                         cc_error *err);
/* The part of the list that the terms ask for, in their order. The rest is left in any order. */
hit_list hits_page(hit_list all, const search_terms *terms);

/* The file's word goes before the solver's. */
static inline int difficulty_of(const listed_cave *cave) {
    return cave->stated_difficulty ? cave->stated_difficulty : cave->marks->difficulty;
}
