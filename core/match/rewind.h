/* Makes a match as it was earlier, by playing its inputs again, in slices. On the way it keeps a
 * copy from a little before the goal, so that going back step by step does not start from the first
 * tick every time. */
#pragma once

#include "core/match/playback.h"

/* Zero-initialise it. It serves one match and those that it makes from it; free it to start on
 * another. */
typedef struct {
    struct cc_rewind_point {
        cc_match *match;
        cc_playback playback;
    } kept, current;
    int32_t until_ms;
} cc_rewind;

/* Sets out for the last tick of `match` that is due by `until_ms`, in place of any earlier goal. */
cc_status cc_rewind_begin(cc_rewind *self, const cc_match *match, int32_t until_ms, cc_error *err);
/* Plays about `*cells` cells' worth of ticks, and leaves there what it used. `match` must be as it
 * was at the beginning. Gives the earlier match, which the caller takes over, or NULL if there is
 * more to do. */
cc_match *cc_rewind_run(cc_rewind *self, const cc_match *match, int64_t *cells);
bool cc_rewind_is_under_way(const cc_rewind *self);
/* Gives up the goal. */
void cc_rewind_cancel(cc_rewind *self);
void cc_rewind_free(cc_rewind *self);
