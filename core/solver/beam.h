/* One pass of a beam search through a cave's time. Time is cut into slots of a few ticks. Of the
 * positions that tactics reach in a slot, a promising and varied few go on to run more tactics. */
#pragma once

#include "core/base/buffer.h"
#include "core/rules/sim.h"
#include "core/solver/temper.h"

typedef struct cc_beam cc_beam;

typedef enum { CC_BEAM_RUNNING, CC_BEAM_WON, CC_BEAM_LOST, CC_BEAM_NO_MEMORY } cc_beam_state;

/* The greatest width at which a pass over this cave stays within the solver's memory. */
int cc_beam_max_width(const cc_scene *scene);
/* Keeps `width` positions a slot. Borrows `start`. NULL if out of memory. */
cc_beam *cc_beam_create(const cc_sim *start, bool line_shift, int width, const cc_temper *temper,
                        uint64_t seed);
void cc_beam_destroy(cc_beam *beam);

/* Runs the tactics of one position, and adds the ticks simulated to *work. */
cc_beam_state cc_beam_advance(cc_beam *beam, int64_t *work);
/* The most diamonds that any position has had. */
int cc_beam_diamonds(const cc_beam *beam);
/* The quota, which some caves settle only when the player hatches. */
int cc_beam_required(const cc_beam *beam);
/* Appends a cc_input for every tick from the start to the win, or failing that to the first
 * position with the most diamonds. */
void cc_beam_replay(const cc_beam *beam, cc_buffer *inputs);
