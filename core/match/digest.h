/* The hash that a stored match is verified by. Stored digests must go on matching, so this never
 * changes, and its numbers are its own: they do not follow the limits of a scene or of the wire. */
#pragma once

#include "core/board/input.h"
#include "core/board/scene.h"

uint64_t cc_digest_begin(int level, uint32_t seed);
uint64_t cc_digest_input(uint64_t digest, cc_input input);
/* Covers the scene's `cells` and its first `counter_count` counters, and nothing else in it. */
uint64_t cc_digest_tick(uint64_t digest, int32_t time_ms, const cc_scene *scene, int counter_count,
                        const cc_delta *delta);
