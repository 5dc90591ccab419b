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
uint32_t cc_twister_next(cc_twister *twister);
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
uint8_t cc_c64_next(cc_c64_random *random);
/* Seeds `random` and takes its first byte as GDash does for an object. It splits a negative seed
 * into two negative halves, whose signs spill into the first sums. */
uint8_t cc_c64_first_from_signed(int32_t seed, cc_c64_random *random);

typedef struct {
    cc_twister main;
    cc_c64_random c64;
} cc_generators;
