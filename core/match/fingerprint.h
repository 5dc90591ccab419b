/* Tells whether two wins of a cave were played with the same inputs. Idle ticks are left out, as
 * are the inputs before the miner is born, so padding a copy does not disguise it. */
#pragma once

#include "core/cave/cave.h"

/* A leg is a stretch of one input. With fewer, honest runs coincide. */
enum { CC_FINGERPRINT_MIN_LEGS = 16 };

typedef struct {
    int64_t hash; /* 0 with too few legs */
    int legs;
} cc_fingerprint;

/* How many ticks pass before the miner heeds an input. */
cc_status cc_unborn_ticks(const cc_cave *cave, int level, uint32_t seed, uint32_t *out,
                          cc_error *err);
cc_fingerprint cc_fingerprint_of(const cc_moves *moves, uint32_t unborn_ticks);
