/* One pass of a beam search through a cave's time. Time is cut into slots. Of the positions that
 * tactics reach in a slot, a promising and varied few go on to run more tactics. Short slots suit
 * caves where much is moving, and long ones leave room for errands. */
#pragma once

#include "core/solver/pass.h"

/* The greatest width at which a pass over this cave stays within the solver's memory. */
int cc_beam_max_width(const cc_scene *scene);
/* Keeps `width` positions a slot. NULL if out of memory. */
cc_pass *cc_beam_create(const cc_pass_setup *setup);
