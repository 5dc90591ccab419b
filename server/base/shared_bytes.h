/* Bytes that never change and have several holders, on any threads. The last to let go frees them.
 */
#pragma once

#include "core/base/buffer.h"

typedef struct shared_bytes shared_bytes;

/* Takes the buffer's memory and leaves it empty, also on failure. The caller is the one holder.
 * NULL if out of memory, or if the buffer had failed. */
shared_bytes *shared_bytes_take(cc_buffer *buffer);
shared_bytes *shared_bytes_copy(cc_span bytes);
/* Adds a holder, and returns `self`. */
shared_bytes *shared_bytes_hold(shared_bytes *self);
/* Accepts NULL. */
void shared_bytes_release(shared_bytes *self);
/* Followed by a NUL. */
cc_span shared_bytes_span(const shared_bytes *self);
