/* Whole files, read and written at once. These block. Error messages start with the path. */
#pragma once

#include <stddef.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

/* Appends the file to `out`, which the caller frees even on failure. */
cc_status file_read(const char *path, size_t limit_bytes, cc_buffer *out, cc_error *err);
/* Replaces the file in one step: on failure, whatever was there is untouched. */
cc_status file_write(const char *path, cc_span bytes, cc_error *err);
