#include "core/match/digest.h"

#include <assert.h>

#include "core/base/hash.h"

enum { CELL_INDEX_FACTOR = 64 };

uint64_t cc_digest_begin(int level, uint32_t seed) {
    return cc_hash_word(level, seed);
}

uint64_t cc_digest_input(uint64_t digest, cc_input input) {
    return cc_hash_word(digest, input.aim << 16 | input.direction << 8 | input.buttons);
}

uint64_t cc_digest_tick(uint64_t digest, int32_t time_ms, const cc_scene *scene, int counter_count,
                        const cc_delta *delta) {
    assert(counter_count <= scene->counter_count);
    digest = cc_hash_numbers(digest, scene->counters, counter_count);
    digest = cc_hash_word(digest, time_ms);
    if (delta->restarted)
        digest = cc_hash_bytes(digest, scene->cells, (size_t)scene->width * scene->height);
    for (int i = 0; i < delta->change_count; i++) {
        uint32_t cell = delta->changes[i].index;
        digest = cc_hash_word(digest, cell * CELL_INDEX_FACTOR + scene->cells[cell]);
    }
    return digest;
}
