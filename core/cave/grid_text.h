/* A grid as the text of the HTTP API: each cell is the character with code 48 + its value. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

/* Appends UTF-8. Check out->failed. */
void cc_grid_text_write(const uint8_t *cells, size_t count, cc_buffer *out);
/* CC_INVALID unless `text` is exactly `count` elements. */
cc_status cc_grid_text_read(const char *text, uint8_t *cells, size_t count, cc_error *err);
