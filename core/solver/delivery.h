/* Takes one boulder along a path from a haulage map: digs the lanes and shafts, goes round behind
 * it, and pushes. It looks afresh before each move, so it copes with being put out. */
#pragma once

#include "core/solver/runner.h"

enum { CC_LONGEST_DELIVERY = 128 };

typedef struct {
    uint16_t path[CC_LONGEST_DELIVERY];
    int length;
    /* The rest is set by cc_delivery_plan. A place is an index into `path`. */
    uint8_t moves[CC_LONGEST_DELIVERY]; /* by which it leaves each place */
    int last_rest;                      /* the place where it waits to be let go */
    int plug;                           /* the cell that holds it there; -1 if it needs a push */
    uint16_t spared[CC_LONGEST_DELIVERY + 2]; /* the plug, and the floors that it is to rest on */
    int spared_count;
} cc_delivery;

/* Call it once `path` is filled in. False if nothing holds the boulder back. */
bool cc_delivery_plan(cc_delivery *self, cc_runner *run);
/* Does everything but the last push or dig. Like the next two, false if that fails. */
bool cc_delivery_prepare(const cc_delivery *self, cc_runner *run);
/* Empties a cell without disturbing the boulder, by a grab if `from_beside`. */
bool cc_delivery_dig(const cc_delivery *self, cc_runner *run, int cell, bool from_beside);
/* Lets it go. The runner's last input is the one that did. */
bool cc_delivery_release(const cc_delivery *self, cc_runner *run);
