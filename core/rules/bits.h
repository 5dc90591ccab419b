/* Sets of cells, one bit each. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BITS_PER_WORD = 64 };

static inline bool bits_has(const uint64_t *bits, unsigned index) {
    return bits[index / BITS_PER_WORD] >> index % BITS_PER_WORD & 1;
}

/* Without a branch, since the condition is seldom predictable. */
static inline void bits_add_if(uint64_t *bits, unsigned index, bool condition) {
    bits[index / BITS_PER_WORD] |= (uint64_t)condition << index % BITS_PER_WORD;
}

static inline void bits_add(uint64_t *bits, unsigned index) {
    bits_add_if(bits, index, true);
}

static inline void bits_remove(uint64_t *bits, unsigned index) {
    bits[index / BITS_PER_WORD] &= ~((uint64_t)1 << index % BITS_PER_WORD);
}

/* The lowest member from `from` on, or some number from `end` up if there is none below `end`.
 * The word that holds bit `end` must exist. */
static inline int bits_next(const uint64_t *bits, unsigned from, unsigned end) {
    unsigned word = from / BITS_PER_WORD;
    uint64_t rest = bits[word] & ~(uint64_t)0 << from % BITS_PER_WORD;
    while (rest == 0) {
        if (++word > end / BITS_PER_WORD)
            return end;
        rest = bits[word];
    }
    return word * BITS_PER_WORD + __builtin_ctzll(rest);
}

/* The highest member, or -1. */
static inline int bits_last(const uint64_t *bits, int words) {
    for (int word = words - 1; word >= 0; word--)
        if (bits[word])
            return (word + 1) * BITS_PER_WORD - 1 - __builtin_clzll(bits[word]);
    return -1;
}
