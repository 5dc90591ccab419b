/* A guess at how near a position is to a win. */
#pragma once

#include "core/solver/survey.h"
#include "core/solver/temper.h"

typedef struct {
    int32_t value;    /* higher is better; a collected diamond is worth 100 */
    uint32_t phase;   /* equal for positions with the same irreversible events behind them */
    uint32_t stage;   /* likewise, and with the same diamonds collected and in reach */
    int32_t obstacle; /* the cell that bars the way to what is needed next, or -1 */
    bool is_doomed;   /* it seems that the quota or the exit can no longer be had */
    bool is_lost;     /* that is certain, unless the cave has effects that make one or the other */
} cc_appraisal;

/* A cost that outweighs the whole quota. */
static inline int cc_ruin(const cc_scene *scene) {
    enum { LEAST = 2000, PER_DIAMOND = 200, MOST_REQUIRED = 999 };
    return LEAST + PER_DIAMOND * cc_least(scene->counters[CC_COUNTER_REQUIRED], MOST_REQUIRED);
}

/* `survey` must have been taken of `scene`. */
cc_appraisal cc_appraise(cc_survey *survey, const cc_scene *scene, const cc_temper *temper);
