/* Values what passes have made by one standard, whatever their tempers, and keeps the best. */
#pragma once

#include "core/solver/attempts.h"

typedef struct {
    cc_attempts attempts;
    cc_attempts openings; /* the starts of attempts, ranked as by a pass that only prepares */
    cc_temper neutral, preparing;
    const cc_sim *start;
    cc_sim *sim;
    cc_survey survey;
    cc_sketcher *sketcher;
} cc_judge;

/* Borrows `start`. False if out of memory. Free it either way. */
bool cc_judge_init(cc_judge *self, const cc_sim *start, const cc_cave_settings *settings,
                   int level);
void cc_judge_free(cc_judge *self);
/* Plays an attempt that a pass of this temper made. `parent` and the result are as for
 * cc_attempts_add. */
cc_attempt *cc_judge_rank(cc_judge *self, const cc_buffer *inputs, const cc_temper *temper,
                          cc_attempt *parent);
