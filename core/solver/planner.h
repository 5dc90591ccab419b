/* Decides what each pass of a search is to be: its kind, its temper, its width and where it starts,
 * from how the earlier ones went. */
#pragma once

#include "core/solver/pass.h"

typedef struct cc_planner cc_planner;

/* Borrows `start`. `level` counts from 1. Each `number` rolls its own dice. NULL if out of memory.
 */
cc_planner *cc_planner_create(const cc_sim *start, const cc_cave_settings *settings, int level,
                              int number);
void cc_planner_destroy(cc_planner *self);
/* Frees the memory that it keeps for the next pass, as that is not due for a while. */
void cc_planner_rest(cc_planner *self);
/* Whether the player can hardly move once he has hatched. */
bool cc_planner_is_hemmed_in(const cc_planner *self);
/* The appraisal of its best attempt; INT32_MIN if it has none. */
int cc_planner_best_value(const cc_planner *self);

/* Replaces `inputs` with those that lead to the pass's start, and adds their ticks to *work, the
 * search's total. Destroy the pass before asking for another. NULL if out of memory. */
cc_pass *cc_planner_next(cc_planner *self, cc_buffer *inputs, int64_t *work);
/* Learns from a pass that did not win. `inputs` are its best attempt, from the very start. */
void cc_planner_review(cc_planner *self, const cc_pass *pass, const cc_buffer *inputs,
                       int64_t work);
