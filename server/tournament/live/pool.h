/* A tournament's caves. The pool names each by its content key, and the log entry that first names
 * one carries its text, in `pinned`. So the cave stays the same when its author publishes a new
 * version, the host edits a file or the day ends. */
#pragma once

#include "server/caves/catalog.h"
#include "server/tournament/ledger/settings.h"

/* Where caves are looked for: first among those that the log has pinned. */
typedef struct {
    const catalog *sets;
    const cJSON *pinned; /* NULL for a tournament that is being created */
} pool_source;

/* Fills the pool from `wanted`, a list of caves and whole sets, or if that is NULL from the mode's
 * usual set. Every cave is tried in the mode and at the level of `settings`. */
cc_status pool_choose(tournament_settings *settings, pool_source source, const cJSON *wanted,
                      cc_error *err);
/* Fails if a cave in the pool cannot be played at the settings' level. */
cc_status pool_recheck(tournament_settings *settings, pool_source source, cc_error *err);
/* Adds to `entry` the text of each cave in the pool that the log has not pinned yet. */
cc_status pool_pin(const tournament_settings *settings, pool_source source, cJSON *entry,
                   cc_error *err);
/* Appends that cave to the entry's `caves`. A fresh one is used up for it, and pinned. */
cc_status pool_deal(pool_source source, const pool_cave *choice, cJSON *entry, cc_error *err);
/* After pool_pin, for an entry that begins another log: adds those that it left out. */
void pool_carry_over(const tournament_settings *settings, const cJSON *pinned, cJSON *entry);
/* Adds the caves that `entry` pins to the object `pinned`. */
void pool_keep_pinned(cJSON *pinned, const cJSON *entry);
/* Release *out with cave_copy_free. */
cc_status pool_load_cave(pool_source source, const pool_cave *choice, cave_copy *out,
                         cc_error *err);
