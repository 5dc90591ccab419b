/* For each thing in each cell at each part of the quota, and for each of a few counts, the best
 * score with which a position has had it, and which position that was. */
#pragma once

#include "core/solver/appraise.h"

typedef struct {
    int32_t score;
    uint32_t holder; /* whatever the caller knows a position by; 0 for none */
} cc_record;

typedef struct {
    cc_record *of_cells, *of_facts;
    cc_record **beaten; /* by the position last compared */
} cc_records;

/* False if out of memory. Free them either way. */
bool cc_records_init(cc_records *self, int cells);
void cc_records_free(cc_records *self);
/* Lists in `beaten` those that a position with this score would take, and returns how many. */
int cc_records_compare(cc_records *self, const cc_survey *survey, const cc_scene *scene,
                       uint32_t phase, int score);
