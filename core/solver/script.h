/* An attempt as a list of steps that say where they were taken. Unlike its inputs, these can be
 * followed after something earlier in the cave has been done differently. */
#pragma once

#include "core/solver/runner.h"

enum { CC_LONGEST_DRAFT = 4096 }; /* ticks */

typedef enum {
    CC_STEP_WAITS,
    CC_STEP_WALKS,  /* through space */
    CC_STEP_DIGS,   /* or takes a diamond, by walking there */
    CC_STEP_GRABS,  /* the same from the next cell */
    CC_STEP_SHIFTS, /* pushes a boulder, or steps from under one */
    CC_STEP_LEANS,  /* on a boulder that did not give */
    CC_STEP_OTHER,  /* only its input can repeat it */
} cc_step_kind;

typedef struct {
    cc_input input;
    uint8_t kind;
    bool is_daring;
    uint32_t tick;
    uint16_t cell;    /* where the player stood */
    int16_t diamonds; /* in hand by then */
} cc_script_step;

/* Plays the input, and says what it did. */
cc_script_step cc_script_note(cc_runner *run, cc_input input);
/* Follows the steps as well as it can: it walks to where each was taken, skips what it cannot get
 * to, and takes back a fatal move to try it a little later. False if it stopped short because it
 * kept dying, ran out of time or fell well behind in diamonds. */
bool cc_script_follow(cc_runner *run, const cc_script_step *steps, int count);
