/* What a cave is browsed by, as far as its file says. Safe on any thread. */
#pragma once

#include <cjson/cJSON.h>

#include "core/cave/set.h"
#include "server/caves/cave_ref.h"

typedef enum {
    DIFFICULTY_UNRATED,
    DIFFICULTY_EASY,
    DIFFICULTY_MEDIUM,
    DIFFICULTY_HARD
} cave_difficulty;
enum { DIFFICULTY_COUNT = DIFFICULTY_HARD + 1 };
/* By cave_difficulty, and then NULL. */
extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT + 1];

/* The cave object with `date`, `year`, `elements`, `levels` and `difficulty`. `set_keys` are the
 * set's `other_keys`, which speak for a cave that does not; they may be NULL. */
cJSON *cave_json_with_facts(const cave_ref *ref, const char *set_keys);
/* {"author", "description", "story", "date", "year"} */
cJSON *set_facts_json(const cc_cave_set *set);

/* YYYYMMDD for a date as people write it, with zeros for what it lacks; 0 if it has no year. */
int date_as_number(const char *text);
/* The element that stands for its kind in `elements`, such as one way that a firefly can face. */
int element_family(int element);
