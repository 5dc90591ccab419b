/* The attempt that a revision is working on, with checkpoints along it to start changes from and to
 * compare them with. */
#pragma once

#include "core/solver/pass.h"
#include "core/solver/script.h"

enum { CC_MOST_CHECKPOINTS = 128 };

typedef struct {
    cc_sim *sim; /* made when first needed */
    int32_t value;
    bool is_appraised;
} cc_checkpoint;

typedef struct {
    cc_pass *pass; /* borrowed; its `trial` is where the inputs are played */
    int length, limit;
    int spacing; /* of the checkpoints, in ticks */
    cc_script_step steps[CC_LONGEST_DRAFT];
    cc_checkpoint checkpoints[CC_MOST_CHECKPOINTS];
} cc_draft;

/* It must be zeroed, and `trial` at the pass's start. It begins empty, with room for `length` ticks
 * and some more. False if out of memory. Free it either way. */
bool cc_draft_init(cc_draft *self, cc_pass *pass, int length);
void cc_draft_free(cc_draft *self);
/* Takes over the inputs, which differ from its own only from `first` on. False if out of memory. */
bool cc_draft_adopt(cc_draft *self, cc_input *inputs, int first, int length, int64_t *work);
/* Puts `trial` where the draft is after so many ticks, and copies their inputs. */
void cc_draft_go_to(const cc_draft *self, int tick, cc_input *inputs, int64_t *work);
/* The first tick with a checkpoint after this one, were the draft long enough. */
int cc_draft_checkpoint_after(const cc_draft *self, int tick);
/* The appraisal of the checkpoint at that tick. */
int cc_draft_value_at(cc_draft *self, int tick);
