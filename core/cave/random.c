#include "core/cave/random.h"

enum { TWIST_OFFSET = 397 };

void cc_twister_seed(cc_twister *twister, uint32_t seed) {
    twister->words[0] = seed;
    for (uint32_t i = 1; i < CC_TWISTER_WORDS; i++) {
        seed = 1812433253U * (seed ^ (seed >> 30)) + i;
        twister->words[i] = seed;
    }
    twister->next = 0;
}

/* Twists one word as it is needed rather than all at once, so a short run pays only for its own
 * draws. The outputs are the same. */
uint32_t cc_twister_next(cc_twister *twister) {
    uint32_t *words = twister->words;
    uint32_t at = twister->next;
    uint32_t after = at + 1 == CC_TWISTER_WORDS ? 0 : at + 1;
    uint32_t joined = (words[at] & 0x80000000U) | (words[after] & 0x7fffffffU);
    uint32_t value = words[(at + TWIST_OFFSET) % CC_TWISTER_WORDS] ^ (joined >> 1) ^
                     ((joined & 1) * 0x9908b0dfU);
    words[at] = value;
    twister->next = after;

    value ^= value >> 11;
    value ^= (value << 7) & 0x9d2c5680U;
    value ^= (value << 15) & 0xefc60000U;
    return value ^ (value >> 18);
}

cc_c64_random cc_c64_seeded(uint32_t seed) {
    return (cc_c64_random){.high = (uint8_t)(seed >> 8), .low = (uint8_t)seed};
}

/* Each sum takes in the carry of the one before, as on the 6510. */
static uint8_t c64_step(unsigned high, unsigned low, cc_c64_random *random) {
    unsigned rotated = low + 128 * (low % 2);
    unsigned low_sum = rotated % 256 + rotated / 256 + 19;
    unsigned high_sum = high + 128 * (high % 2) + low_sum / 256;
    random->low = (uint8_t)low_sum;
    random->high = (uint8_t)(high_sum % 256 + high_sum / 256 + low / 2 % 128);
    return random->high;
}

uint8_t cc_c64_next(cc_c64_random *random) {
    return c64_step(random->high, random->low, random);
}

uint8_t cc_c64_first_from_signed(int32_t seed, cc_c64_random *random) {
    return c64_step((unsigned)(seed / 256 % 256), (unsigned)(seed % 256), random);
}
