/* Turns one board's ticks into records. Running out of memory fails `out`. */
#pragma once

#include "core/base/buffer.h"
#include "core/board/scene.h"

/* Start one as `(cc_encoder){.board = n}`. The other fields are what it last sent. */
typedef struct {
    int board;
    uint32_t tick;
    int32_t next_tick_ms;
    int width, height, subcells;
    cc_buffer actors, counters;
    bool has_details;
    int32_t extras[CC_MAX_EXTRAS];
    int extra_count;
} cc_encoder;

/* Appends the whole scene, and makes it the base of the next delta. */
void cc_encode_keyframe(cc_encoder *encoder, cc_buffer *out, int64_t time_ms,
                        const cc_scene *scene);
/* Appends the tick that led to `scene`: a delta, or a keyframe with the tick's events if the board
 * restarted, changed shape or does not follow on from what was last sent. */
void cc_encode_tick(cc_encoder *encoder, cc_buffer *out, int64_t time_ms, const cc_scene *scene,
                    const cc_delta *delta);
void cc_encoder_free(cc_encoder *encoder);
