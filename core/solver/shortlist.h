/* The positions that compete for a place in one slot of the beam. */
#pragma once

#include "core/solver/appraise.h"
#include "core/solver/tactic.h"

/* The limit of a tactic in the longest slots. In shorter ones it is less in proportion. */
enum { CC_BEAM_TACTIC_TICKS = 240 };

typedef struct {
    uint8_t length;
    cc_input inputs[CC_BEAM_TACTIC_TICKS];
} cc_tactic;

typedef struct {
    cc_appraisal appraisal;
    uint8_t x, y;    /* of the player */
    int32_t parent;  /* the beam's number for the position it came from */
    int32_t history; /* and for the tactics that led there */
    cc_tactic tactic;
} cc_candidate;

typedef struct {
    cc_candidate *candidates;
    int count, capacity;
} cc_shortlist;

/* Working memory for choosing from lists of up to `capacity`. */
typedef struct cc_selector cc_selector;

/* `variety` is how much value the last place in a beam gives up to be of another phase. */
cc_selector *cc_selector_create(int capacity, int variety);
void cc_selector_destroy(cc_selector *selector);

/* Cuts the list down to at most `places`, best first. A candidate loses value for each better one
 * that resembles it, so that one idea cannot fill the beam. */
void cc_shortlist_cut(cc_shortlist *list, int places, cc_selector *selector);
