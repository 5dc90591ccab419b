/* Where good attempts keep leaving boulders, and which walls they keep blowing up. They all failed,
 * so the fault is probably among what they have in common, and passes pay for doing the same. */
#pragma once

#include "core/solver/survey.h"

typedef struct {
    int32_t boulder, breach; /* how deep each kind of rut is */
} cc_rut;

typedef struct {
    uint8_t *first; /* the cells before the player's first move */
    cc_rut *of_cells;
    uint16_t *deep; /* the cells with a rut that is worth counting */
    int deep_count;
} cc_ruts;

/* The survey is of the cave as the player hatches. False if out of memory; free them either way. */
bool cc_ruts_init(cc_ruts *self, const cc_survey *survey);
void cc_ruts_free(cc_ruts *self);
/* The survey is of the end of an attempt. */
void cc_ruts_note(cc_ruts *self, const cc_survey *survey);
/* About `cost` for a boulder that is where the only one that was moved always ended. */
int cc_ruts_cost(const cc_ruts *self, const cc_survey *survey, int cost);
