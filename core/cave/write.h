/* Writing BDCFF. Each function appends to `out`. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "core/cave/set.h"

/* Fails, rather than lose anything, if a cave is `truncated`. */
cc_status cc_cave_set_write(const cc_cave_set *set, bool with_replays, cc_buffer *out,
                            cc_error *err);
/* A whole file that holds just this cave. */
cc_status cc_cave_write(const cc_cave *cave, bool with_replays, cc_buffer *out, cc_error *err);

/* Everything that affects play, and nothing else: no texts, colours, window or replays. Leaderboard
 * keys are hashes of it, so its form must never change. Check out->failed. */
void cc_cave_write_canonical(const cc_cave *cave, cc_buffer *out);
