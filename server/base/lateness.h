/* A histogram of how long after their deadlines things ran. Zeroed, it is empty. */
#pragma once

#include <stdint.h>

static const int LATENESS_BOUNDS_MS[] = {0, 1, 2, 5, 10, 20, 50, 100, 300};

enum { LATENESS_BOUND_COUNT = sizeof LATENESS_BOUNDS_MS / sizeof *LATENESS_BOUNDS_MS };

typedef struct {
    /* Each is up to its bound and above the one before. The last has no bound. */
    int64_t counts[LATENESS_BOUND_COUNT + 1];
    int64_t sum_ms, worst_ms;
} lateness;

static inline void lateness_add(lateness *self, int64_t late_ms) {
    int bucket = 0;
    while (bucket < LATENESS_BOUND_COUNT && late_ms > LATENESS_BOUNDS_MS[bucket])
        bucket++;
    self->counts[bucket]++;
    self->sum_ms += late_ms;
    if (late_ms > self->worst_ms)
        self->worst_ms = late_ms;
}
