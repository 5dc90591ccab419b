/* Writes a whole scene, for encoders and snapshots, and the parts that deltas share with it. */
#pragma once

#include "core/base/buffer.h"
#include "core/board/scene.h"

void cc_put_keyframe(cc_buffer *out, int board, int64_t time_ms, const cc_scene *scene,
                     const cc_event *events, int event_count);
void cc_put_actor(cc_buffer *out, const cc_actor *actor);
void cc_put_events(cc_buffer *out, const cc_event *events, int count);
void cc_put_extras(cc_buffer *out, const int32_t *extras, int count);
/* Gives the value back, and fails `out` if it would spill into the bits beside it. */
uint8_t cc_checked_cell(cc_buffer *out, uint8_t value);
