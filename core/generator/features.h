/* What a chamber of a generated cave can hold. */
#pragma once

#include "core/layout/layout.h"

typedef struct {
    int difficulty; /* the pool of features grows with it */
    int budget;
    uint32_t used; /* a bit for each feature that the cave already has */
} cc_feature_pool;

/* Stamps one feature from the pool, and takes its cost from the budget. Some cost nothing. */
void cc_stamp_feature(cc_feature_pool *pool, cc_plot plot, cc_spot centre, cc_dice *dice);
