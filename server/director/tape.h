/* The last few seconds of a feed, from which a slow-motion clip can be cut. */
#pragma once

#include "core/wire/mirror.h"

enum { TAPE_MS = 2500, TAPE_SLOWDOWN = 2 };

typedef struct {
    cc_mirror *start; /* the state before the first of `records` */
    cc_buffer records;
    int64_t end_ms;
} tape;

/* False if out of memory. */
bool tape_open(tape *self);
/* Accepts one that is zeroed. */
void tape_close(tape *self);
void tape_add(tape *self, const cc_record *record);
/* Replaces `clip` with a snapshot at time 0 and the records after it, slowed down. Out of memory,
 * the clip is left empty. */
void tape_cut(const tape *self, cc_buffer *clip);
/* The same at full speed, for what follows `from_ms` in a whole recording. */
void tape_cut_recording(cc_span records, int64_t from_ms, cc_buffer *clip);
