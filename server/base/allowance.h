/* A rate limit: a burst at once, then one more each interval. Zeroed, it is full. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t full_again_ms;
} allowance;

/* False, taking nothing, if it is used up. */
static inline bool allowance_take(allowance *self, int64_t now_ms, int burst, int interval_ms) {
    int64_t from_ms = self->full_again_ms > now_ms ? self->full_again_ms : now_ms;
    if (from_ms + interval_ms - now_ms > (int64_t)burst * interval_ms)
        return false;
    self->full_again_ms = from_ms + interval_ms;
    return true;
}
