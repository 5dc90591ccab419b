#include "server/base/shared_bytes.h"

#include <stdatomic.h>
#include <stdlib.h>

struct shared_bytes {
    atomic_int holders;
    uint8_t *bytes; /* NULL if there are none */
    size_t size;
};

shared_bytes *shared_bytes_take(cc_buffer *buffer) {
    shared_bytes *self = buffer->failed ? NULL : malloc(sizeof *self);
    if (!self) {
        cc_buffer_free(buffer);
        return NULL;
    }
    /* A buffer grows by doubling, and these bytes may be kept for long. */
    uint8_t *trimmed = buffer->bytes ? realloc(buffer->bytes, buffer->size + 1) : NULL;
    *self = (shared_bytes){1, trimmed ? trimmed : buffer->bytes, buffer->size};
    *buffer = (cc_buffer){0};
    return self;
}

shared_bytes *shared_bytes_copy(cc_span bytes) {
    cc_buffer copy = {0};
    cc_buffer_append(&copy, bytes.bytes, bytes.size);
    return shared_bytes_take(&copy);
}

shared_bytes *shared_bytes_hold(shared_bytes *self) {
    self->holders++;
    return self;
}

void shared_bytes_release(shared_bytes *self) {
    if (!self || --self->holders > 0)
        return;
    free(self->bytes);
    free(self);
}

cc_span shared_bytes_span(const shared_bytes *self) {
    return (cc_span){self->bytes ? self->bytes : (const uint8_t *)"", self->size};
}
