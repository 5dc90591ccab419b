#include "core/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 64 };

bool cc_buffer_reserve(cc_buffer *buffer, size_t extra) {
    if (extra > SIZE_MAX / 4 - buffer->size)
        buffer->failed = true;
    if (buffer->failed)
        return false;
    size_t needed = buffer->size + extra + 1;
    if (buffer->bytes && needed <= buffer->capacity)
        return true;
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : SMALLEST_CAPACITY;
    if (capacity < needed)
        capacity = needed;
    uint8_t *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    bytes[buffer->size] = 0;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void cc_buffer_append(cc_buffer *buffer, const void *bytes, size_t size) {
    if (size == 0 || !cc_buffer_reserve(buffer, size))
        return;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = 0;
}

void cc_buffer_byte(cc_buffer *buffer, uint8_t byte) {
    cc_buffer_append(buffer, &byte, 1);
}

void cc_buffer_printf(cc_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0 || !cc_buffer_reserve(buffer, (size_t)length))
        return;
    va_start(arguments, format);
    vsnprintf((char *)buffer->bytes + buffer->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
}

const char *cc_buffer_text(const cc_buffer *buffer) {
    return buffer->bytes ? (const char *)buffer->bytes : "";
}

cc_span cc_buffer_span(const cc_buffer *buffer) {
    return (cc_span){(const uint8_t *)cc_buffer_text(buffer), buffer->size};
}

void cc_buffer_clear(cc_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
    if (buffer->bytes)
        buffer->bytes[0] = 0;
}

void cc_buffer_free(cc_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (cc_buffer){0};
}
