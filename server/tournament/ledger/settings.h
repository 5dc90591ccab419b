/* What an organiser chooses. docs/reference/tournaments.md lists the fields. */
#pragma once

#include <cjson/cJSON.h>

#include "core/tournament/qualifier.h"
#include "server/base/text.h"
#include "server/caves/cave_ref.h"

enum { TOURNAMENT_NAME_LIMIT = 60, POOL_LIMIT = 64, POOL_NAME_SIZE = 128 };
enum { WINDOW_MAX_S = 14 * 24 * 3600, TRIES_PER_CAVE_LIMIT = 500 };
enum { DESCRIPTION_LIMIT = 2000 };
#define LATEST_START_MS INT64_C(7258118400000) /* the year 2200 */

typedef struct {
    char set[SET_ID_SIZE], name[POOL_NAME_SIZE];
    int number;
    char key[CAVE_KEY_SIZE]; /* empty for a fresh cave, and in logs of version 1.0 */
} pool_cave;

typedef struct {
    char name[TEXT_SIZE(TOURNAMENT_NAME_LIMIT)];
    const cc_format *format;
    const struct room_mode *mode;
    int best_of, rounds, level;
    int best_of_last[CC_MAX_LAST_ROUNDS], group_size, group_advance;
    int qualifier_s, qualifier_tries, qualifier_caves, qualifier_cut, air_after_s;
    int delay_s, no_show_s, countdown_s, rest_s, sign_ups_per_address;
    bool sign_up, check_in, claimed_only;
    cc_cup_settings cup;
    char description[4 * DESCRIPTION_LIMIT + 1];
    int64_t starts_at; /* 0 if the organiser starts it */
    int check_in_s, min_players;
    bool late_entry;
    int cave_count;
    pool_cave caves[POOL_LIMIT];
} tournament_settings;

/* With an empty pool. */
tournament_settings settings_default(void);
/* Changes the fields that `json` has, but for the name and the pool. On failure some may have
 * changed. */
cc_status settings_read(tournament_settings *self, const cJSON *json, cc_error *err);
/* Reads all that settings_json wrote. */
cc_status settings_restore(tournament_settings *out, const cJSON *json, cc_error *err);
bool settings_have_check_in_window(const tournament_settings *self);
bool settings_are_premiere(const tournament_settings *self);
cJSON *settings_json(const tournament_settings *self);
/* How many may enter. */
int settings_entrant_limit(const tournament_settings *self);
/* CC_CONFLICT if they differ in something that the start has fixed. */
cc_status settings_check_fixed(const tournament_settings *before, const tournament_settings *after,
                               cc_error *err);

pool_cave pool_cave_fresh(void);
pool_cave pool_cave_of(const cave_ref *ref);
/* Leaves the number 0 if there is none. */
cc_status pool_cave_read(pool_cave *self, const cJSON *json, cc_error *err);
cJSON *pool_cave_json(const pool_cave *self);
