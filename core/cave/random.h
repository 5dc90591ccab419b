/* The two generators of the classic rules. Both are plain values: copy one to fork it. */
#pragma once

#include <stdint.h>

enum { CC_TWISTER_WORDS = 624 };

/* MT19937. */
typedef struct {
    uint32_t words[CC_TWISTER_WORDS];
    uint32_t next;
} cc_twister;

void cc_twister_seed(cc_twister *twister, uint32_t seed);
/* For cc_twister_next alone. */
void cc_twister_twist(cc_twister *twister);

/* It is inline because every cell of an amoeba draws in every tick. */
static inline uint32_t cc_twister_next(cc_twister *twister) {
    uint32_t at = twister->next;
    if (at == 0)
        cc_twister_twist(twister);
    twister->next = at + 1 == CC_TWISTER_WORDS ? 0 : at + 1;
    uint32_t value = twister->words[at];
    value ^= value >> 11;
    value ^= (value << 7) & 0x9d2c5680U;
    value ^= (value << 15) & 0xefc60000U;
    return value ^ (value >> 18);
}

/* Uniform from 0 to bound - 1. Takes at least one output. It is inline so that a constant bound
 * costs no division. */
static inline uint32_t cc_twister_below(cc_twister *twister, uint32_t bound) {
    for (;;) {
        uint32_t value = cc_twister_next(twister);
        uint32_t remainder = value % bound;
        /* The last, incomplete block of `bound` values would favour small results. */
        if (value - remainder <= UINT32_MAX - (bound - 1))
            return remainder;
    }
}

typedef struct {
    uint8_t high, low;
} cc_c64_random;

/* Uses the low 16 bits of `seed`. */
cc_c64_random cc_c64_seeded(uint32_t seed);

/* Each sum takes in the carry of the one before, as on the 6510. */
static inline uint8_t cc_c64_step(unsigned high, unsigned low, cc_c64_random *random) {
    unsigned rotated = low + 128 * (low % 2);
    unsigned low_sum = rotated % 256 + rotated / 256 + 19;
    unsigned high_sum = high + 128 * (high % 2) + low_sum / 256;
    random->low = (uint8_t)low_sum;
    random->high = (uint8_t)(high_sum % 256 + high_sum / 256 + low / 2 % 128);
    return random->high;
}

static inline uint8_t cc_c64_next(cc_c64_random *random) {
    return cc_c64_step(random->high, random->low, random);
}

/* Seeds `random` and takes its first byte as GDash does for an object. It splits a negative seed
 * into two negative halves, whose signs spill into the first sums. */
uint8_t cc_c64_first_from_signed(int32_t seed, cc_c64_random *random);

typedef struct {
    cc_twister main;
    cc_c64_random c64;
} cc_generators;
