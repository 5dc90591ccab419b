/* Takes the dithering out of a winning replay. Wherever the player comes back to a cell with
 * nothing collected, the detour is cut out or else spent standing still, if the replay still wins.
 */
#pragma once

#include "core/rules/sim.h"

typedef struct cc_polish cc_polish;

/* Edits `inputs` in place, so that the first *length of them always win from `start`. Borrows all
 * three. NULL if out of memory. */
cc_polish *cc_polish_create(const cc_sim *start, cc_input *inputs, int *length);
void cc_polish_destroy(cc_polish *polish);
/* Tries one edit, and adds the ticks simulated to *work. False once it is done. */
bool cc_polish_advance(cc_polish *polish, int64_t *work);
