/* One player's inputs, a tick each, stored as runs. The text form is BDCFF's Movements, such as
 * ".22 r7 D ur2", plus `!` for CC_BUTTON_RETIRE. Aimed games add `*` for CC_BUTTON_DASH, and
 * put an aim in front, as in "64@R*". Zero-initialise a cc_moves. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "core/board/input.h"

typedef struct {
    cc_input input;
    uint32_t ticks;
} cc_move_run;

typedef struct {
    cc_move_run *runs;
    uint32_t run_count, capacity;
    uint32_t ticks; /* in all; at most CC_MAX_REPLAY_TICKS */
} cc_moves;

/* Zero-initialise it to start at the first tick. It stays valid as the moves grow. */
typedef struct {
    uint32_t run, used;
} cc_moves_cursor;

cc_status cc_moves_append(cc_moves *moves, cc_input input, uint32_t ticks, cc_error *err);
/* Appends the movements in `text`. On failure, those before the bad word have been added. */
cc_status cc_moves_parse(cc_moves *moves, const char *text, cc_error *err);
/* The same, and accepts aims and dashes. */
cc_status cc_moves_parse_aimed(cc_moves *moves, const char *text, cc_error *err);
/* False, with *input still, once the moves have run out. */
bool cc_moves_next(const cc_moves *moves, cc_moves_cursor *cursor, cc_input *input);
/* Appends the text form, on one line. */
void cc_moves_write(const cc_moves *moves, cc_buffer *out);
/* Overwrites *copy, which is empty on failure. */
cc_status cc_moves_copy(cc_moves *copy, const cc_moves *moves, cc_error *err);
void cc_moves_free(cc_moves *moves);
