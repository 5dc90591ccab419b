/* Rate limits by name, such as a speaker's or a network's. One that is full again gives up its
 * place, so the table is only as long as the list of those who were active just now. */
#pragma once

#include "core/base/buffer.h"

enum { PACE_NAME_LIMIT = 4096 };

/* Zeroed, it is empty. */
typedef struct {
    cc_buffer places;
} pace_table;

typedef struct {
    const char *name; /* an empty one has no limit */
    int burst, interval_ms;
} pace_limit;

/* How long it is until pace_take may be called; 0 if it may now. */
int64_t pace_wait_ms(const pace_table *self, pace_limit limit, int64_t now_ms);
/* False if the table is full. */
bool pace_take(pace_table *self, pace_limit limit, int64_t now_ms);
void pace_clear(pace_table *self);
