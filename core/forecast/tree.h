/* A forecast: what the next ticks of one player's board will be, for each likely path of that
 * player's inputs. It stands alone on the board as it is now, so a lost one is never missed.
 * docs/reference/wire.md has the format. */
#pragma once

#include "core/base/buffer.h"
#include "core/forecast/odds.h"
#include "core/match/match.h"

/* Tables and working memory, for any number of players. */
typedef struct cc_forecaster cc_forecaster;

typedef struct {
    const cc_match *match;
    int seat;                                /* one that is still playing */
    cc_input decided[CC_MAX_FORECAST_DEPTH]; /* the seat's next inputs, as far as they are known */
    int decided_count;
    int depth;        /* ticks, up to CC_MAX_FORECAST_DEPTH */
    int max_branches; /* each is one tick simulated */
    size_t max_bytes;
    bool half_speed; /* the player is told that each tick is twice as long */
} cc_forecast_request;

typedef struct {
    bool cut_short; /* by a limit, to less than the depth that was asked for */
    int branches;   /* simulated, even if they were then left out */
    size_t bytes;   /* likewise */
} cc_forecast_cost;

/* NULL if out of memory. */
cc_forecaster *cc_forecaster_create(void);
void cc_forecaster_destroy(cc_forecaster *self);

cc_steering cc_steering_of(const cc_match *match);
/* Appends the tree. One that proves too big, or runs out of memory, is written with no depth. */
cc_forecast_cost cc_forecast_write(cc_forecaster *self, const cc_forecast_request *request,
                                   cc_buffer *out);
