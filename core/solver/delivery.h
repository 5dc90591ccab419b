/* Takes one boulder along a path from a haulage map: digs the lanes and shafts, goes round behind
 * it, and pushes. It looks afresh before each move, so it copes with being put out. */
#pragma once

#include "core/solver/runner.h"

enum { CC_LONGEST_DELIVERY = 64 };

typedef struct {
    uint16_t path[CC_LONGEST_DELIVERY];
    int length;
    /* The rest is set by cc_delivery_plan. */
    int top;                              /* the place in `path` where the last fall starts */
    int plug;                             /* the cell left to hold it up there, or -1 */
    uint16_t floors[CC_LONGEST_DELIVERY]; /* that it is to rest on */
    int floor_count;
} cc_delivery;

/* Call it once `path` is filled in. */
void cc_delivery_plan(cc_delivery *self, cc_runner *run);
/* Does everything but the last push or dig. Like the next two, false if that fails. */
bool cc_delivery_prepare(const cc_delivery *self, cc_runner *run);
/* Empties a cell without disturbing the boulder, by a grab if `from_beside`. */
bool cc_delivery_dig(const cc_delivery *self, cc_runner *run, int cell, bool from_beside);
/* Lets it go. The runner's last input is the one that did. */
bool cc_delivery_release(const cc_delivery *self, cc_runner *run);
