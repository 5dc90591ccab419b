/* The random choices of bots and of the solver, apart from any cave's own generators. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} cc_dice;

/* Spreads every bit of `value` over the result (the SplitMix64 finaliser). */
static inline uint64_t cc_scramble(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

/* From 0 to `count` - 1. */
static inline int cc_dice_below(cc_dice *dice, int count) {
    dice->state += 0x9E3779B97F4A7C15U;
    return (int)((cc_scramble(dice->state) >> 32) * (uint64_t)count >> 32);
}

static inline bool cc_dice_one_in(cc_dice *dice, int count) {
    return cc_dice_below(dice, count) == 0;
}
