/* "Could you have saved it?": the moment at which a lost game went wrong, and how an attempt to
 * play on from there is judged. */
#pragma once

#include "core/match/playback.h"

typedef enum {
    CC_LOSS_DEATH,
    CC_LOSS_OVERTAKEN, /* the winner went ahead, and stayed there */
    CC_LOSS_STALLED,   /* no diamond was taken after this */
} cc_loss_cause;

/* "death", "overtaken" or "stalled". */
const char *cc_loss_cause_name(cc_loss_cause cause);

typedef struct {
    int seat;
    int32_t from_ms; /* where an attempt begins, a few seconds before it went wrong */
    cc_loss_cause cause;
} cc_deciding_moment;

/* Plays a recorded game in a cave, which ended with `standings`. The seat is the runner-up's, or
 * without rivals that of the last to die. CC_NOT_FOUND if nobody lost, other than by leaving. */
cc_status cc_find_deciding_moment(const cc_match_setup *setup, cc_playback playback,
                                  const cc_standing *standings, cc_deciding_moment *out,
                                  cc_error *err);

typedef struct {
    bool saved;       /* the seat won outright, or without rivals the cave was cleared */
    bool exited;      /* the seat, or in co-op anyone */
    int32_t time_ms;  /* of that exit, or else of the seat's end */
    int32_t diamonds; /* the seat's, or in co-op the team's */
    int32_t margin;   /* in diamonds, over the best of the others */
    /* Lower is better. Saves come first; then in versus the margin counts, and elsewhere the
     * earliest exit, and without one the most diamonds. */
    int64_t cost;
} cc_rescue_result;

/* For a match that is over. */
cc_rescue_result cc_judge_rescue(const cc_match *match, int seat);
