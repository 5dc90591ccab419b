/* The solver's moves: short tactics such as "fetch that diamond" or "dig a shaft under that
 * boulder", chosen at random and played on a simulation. */
#pragma once

#include "core/solver/runner.h"

enum { CC_TACTIC_KINDS = 35 };

/* Where tactics start, and what they may do. */
typedef struct {
    const cc_sim *start;
    const cc_survey *survey; /* of `start` */
    int obstacle;            /* a cell that deserves attention, or -1 */
    int dodging;             /* as in cc_temper */
    int focus;               /* a cell near which it must choose its targets, or -1 */
    int limit;               /* of ticks, up to CC_LONGEST_TACTIC */
    const uint8_t *weights;  /* how often each kind is drawn; see cc_tactic_weights */
    uint64_t barren;         /* a bit for each kind that has been found to have no target or plan */
    bool is_plain;           /* as in cc_temper */
    cc_survey *spare, *router; /* these and the next are working memory */
    cc_sim *preview, *saved[2];
    cc_sim *const *trail;
    cc_setbacks *setbacks;
    cc_dice *dice;
} cc_tactic_setup;

/* With no dice, those of a plain pass. */
void cc_tactic_weights(const cc_scene *scene, cc_dice *dice, uint8_t weights[CC_TACTIC_KINDS]);
/* A runner on `sim` as it now is, with no target in mind. Unless the setup is plain, how carefully
 * it walks is left to chance. */
cc_runner cc_tactic_runner(const cc_tactic_setup *setup, cc_sim *sim, cc_input *inputs);
/* Plays one tactic, leaves the outcome in `sim`, and returns how many `inputs` it took. One that
 * proves fatal is cut short, to nothing if none of it was any good. Adds the ticks simulated to
 * *work. */
int cc_tactic_play(cc_tactic_setup *setup, cc_sim *sim, cc_input *inputs, int64_t *work);
/* Lets ticks go by until the player has hatched, but not for ever. */
void cc_await_hatching(cc_sim *sim);
/* Puts `sim` where the inputs lead from `start`. */
void cc_tactic_repeat(const cc_input *inputs, int length, const cc_sim *start, cc_sim *sim);
