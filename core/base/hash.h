/* A quick 64-bit hash that is the same on every machine. It detects differences, not forgeries. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t cc_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15 + 1;
    return hash ^ hash >> 29;
}

static inline uint64_t cc_hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (; size >= 8; bytes += 8, size -= 8) {
        uint64_t word = 0;
#pragma GCC unroll 8 /* so that it becomes one load */
        for (int i = 0; i < 8; i++)
            word |= (uint64_t)bytes[i] << 8 * i;
        hash = cc_hash_word(hash, word);
    }
    for (size_t i = 0; i < size; i++)
        hash = cc_hash_word(hash, bytes[i]);
    return hash;
}

static inline uint64_t cc_hash_numbers(uint64_t hash, const int32_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = cc_hash_word(hash, (uint32_t)numbers[i]);
    return hash;
}
