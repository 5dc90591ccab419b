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

static inline void twist_word(uint32_t *words, int at, int after, int far) {
    uint32_t joined = (words[at] & 0x80000000U) | (words[after] & 0x7fffffffU);
    words[at] = words[far] ^ (joined >> 1) ^ (-(joined & 1) & 0x9908b0dfU);
}

void cc_twister_twist(cc_twister *twister) {
    enum { LAST = CC_TWISTER_WORDS - 1, WRAPPED = CC_TWISTER_WORDS - TWIST_OFFSET };
    uint32_t *words = twister->words;
    for (int at = 0; at < WRAPPED; at++)
        twist_word(words, at, at + 1, at + TWIST_OFFSET);
    for (int at = WRAPPED; at < LAST; at++)
        twist_word(words, at, at + 1, at - WRAPPED);
    twist_word(words, LAST, 0, LAST - WRAPPED);
}

cc_c64_random cc_c64_seeded(uint32_t seed) {
    return (cc_c64_random){.high = (uint8_t)(seed >> 8), .low = (uint8_t)seed};
}

uint8_t cc_c64_first_from_signed(int32_t seed, cc_c64_random *random) {
    return cc_c64_step((unsigned)(seed / 256 % 256), (unsigned)(seed % 256), random);
}
