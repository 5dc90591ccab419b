/* Whether some rounds can be played with no rematch is hard to decide in general, but where they
 * can, pairing them at random soon succeeds. The dice depend only on the attempt and on the rounds
 * still to come, so the tail of a plan is found again in the next round. */
#include <string.h>

#include "core/bot/dice.h"
#include "core/tournament/swiss.h"

enum { ATTEMPTS = 100, STEPS_PER_ROUND = 200 };

typedef struct {
    const cc_unmet_pairs *pairs;
    cc_dice dice;
    int steps_left;
    int partners[CC_ROUND_PLAN_LIMIT];
} round_search;

static uint32_t bit(int member) {
    return UINT32_C(1) << member;
}

static int with_fewest_choices(const cc_unmet_pairs *pairs, uint32_t waiting) {
    int chosen = 0, fewest = CC_ROUND_PLAN_LIMIT;
    for (int member = 0; member < pairs->count; member++) {
        int choices = __builtin_popcount(pairs->unmet[member] & waiting);
        if (waiting & bit(member) && choices < fewest) {
            chosen = member;
            fewest = choices;
        }
    }
    return chosen;
}

static int any_of(uint32_t members, cc_dice *dice) {
    for (int skip = cc_dice_below(dice, __builtin_popcount(members)); skip > 0; skip--)
        members &= members - 1;
    return __builtin_ctz(members);
}

static bool pair_off(round_search *self, uint32_t waiting) {
    if (!waiting)
        return true;
    int member = with_fewest_choices(self->pairs, waiting);
    uint32_t choices = self->pairs->unmet[member] & waiting;
    while (choices && self->steps_left-- > 0) {
        int partner = any_of(choices, &self->dice);
        self->partners[member] = partner;
        self->partners[partner] = member;
        if (pair_off(self, waiting & ~bit(member) & ~bit(partner)))
            return true;
        choices &= ~bit(partner);
    }
    return false;
}

static bool attempt_plan(cc_unmet_pairs pairs, int rounds, int attempt, int *first) {
    uint32_t everyone = (uint32_t)((UINT64_C(1) << pairs.count) - 1);
    for (int left = rounds; left > 0; left--) {
        round_search search = {.pairs = &pairs,
                               .dice = {cc_scramble((uint64_t)attempt << 8 | (uint64_t)left)},
                               .steps_left = STEPS_PER_ROUND};
        if (!pair_off(&search, everyone))
            return false;
        if (left == rounds)
            memcpy(first, search.partners, sizeof search.partners);
        for (int member = 0; member < pairs.count; member++)
            pairs.unmet[member] &= ~bit(search.partners[member]);
    }
    return true;
}

bool cc_plan_rounds(const cc_unmet_pairs *pairs, int rounds, int first[CC_ROUND_PLAN_LIMIT]) {
    for (int member = 0; member < pairs->count; member++)
        if (__builtin_popcount(pairs->unmet[member]) < rounds)
            return false;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++)
        if (attempt_plan(*pairs, rounds, attempt, first))
            return true;
    return false;
}
