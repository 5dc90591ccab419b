/* A growing run of bytes. Zero-initialise it. A failed allocation sets `failed` and makes later
 * writes do nothing, so a writer checks once, at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes; /* followed by a NUL once anything has been written */
    size_t size, capacity;
    bool failed;
} cc_buffer;

/* Borrowed bytes. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} cc_span;

/* Makes room for `extra` more bytes. */
bool cc_buffer_reserve(cc_buffer *buffer, size_t extra);
void cc_buffer_append(cc_buffer *buffer, const void *bytes, size_t size);
void cc_buffer_byte(cc_buffer *buffer, uint8_t byte);
void cc_buffer_printf(cc_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* The contents as a string, never NULL. */
const char *cc_buffer_text(const cc_buffer *buffer);
/* Its `bytes` are never NULL either: adding even zero to NULL is undefined. */
cc_span cc_buffer_span(const cc_buffer *buffer);
/* Empties the buffer and keeps its memory. */
void cc_buffer_clear(cc_buffer *buffer);
void cc_buffer_free(cc_buffer *buffer);
