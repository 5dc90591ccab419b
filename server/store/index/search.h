/* The questions that are put to a listing, on its thread. docs/reference/api.md describes the
 * answers. */
#pragma once

#include "server/base/player.h"
#include "server/store/index/listing.h"

enum { SEARCH_WORD_LIMIT = 10, SEARCH_TEXT_SIZE = 603, SEARCH_ANY = -1 };

typedef enum { CLEARED_BY_ME, CLEARED_NOT_BY_ME, CLEARED_BY_ANYONE, CLEARED_BY_NOBODY } cleared_by;
typedef enum { SORT_BY_NAME, SORT_BY_DATE, SORT_BY_PLAYS, SORT_BY_LIKES } search_order;

/* An empty text, or a number that is SEARCH_ANY, asks nothing. */
typedef struct {
    char words[SEARCH_TEXT_SIZE]; /* folded, each followed by a NUL */
    int word_count;
    char set_id[SET_ID_SIZE], key[CAVE_KEY_SIZE];
    char author[AUTHOR_SIZE], part_of_author[AUTHOR_SIZE]; /* folded */
    int year, levels;
    int difficulty, solver, cleared; /* a cave_difficulty, a solver_result and a cleared_by */
    uint64_t elements[ELEMENT_WORDS];
    bool liked, playable, distinct;
    char player_id[PLAYER_ID_SIZE];

    int order; /* a search_order */
    bool descending;
    int offset, limit;
} search_terms;

#define SEARCH_EVERYTHING                                                                          \
    ((search_terms){.year = SEARCH_ANY,                                                            \
                    .levels = SEARCH_ANY,                                                          \
                    .difficulty = SEARCH_ANY,                                                      \
                    .solver = SEARCH_ANY,                                                          \
                    .cleared = SEARCH_ANY,                                                         \
                    .order = SEARCH_ANY})

/* The caller frees *out, even on failure. */
typedef cc_status search_question(cave_listing *self, search_terms terms, cJSON **out,
                                  cc_error *err);

search_question search_sets, search_caves, search_random_cave;
search_question search_authors, search_years, search_elements, search_difficulties;
/* The set `set_id`. */
search_question search_one_set;
/* The cave `key` with the `sets` that hold it, as it is in `set_id`. */
search_question search_one_cave;

/* For the cave `key`, which is in no set: completes *out, which is from cave_json_with_facts. */
search_question search_complete_cave;
