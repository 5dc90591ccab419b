/* Whole files, read and written at once. These block. Error messages start with the path. */
#pragma once

#include <stddef.h>

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "core/cave/set.h"

/* Appends the file to `out`, which the caller frees even on failure. */
cc_status file_read(const char *path, size_t limit_bytes, cc_buffer *out, cc_error *err);
/* Replaces the file in one step: on failure, whatever was there is untouched. */
cc_status file_write(const char *path, cc_span bytes, cc_error *err);

/* As cc_cave_set_read, from a file of at most CC_MAX_FILE_BYTES. */
cc_status file_load_cave_set(const char *path, const cc_warnings *warnings, cc_cave_set **out,
                             cc_error *err);
/* Warnings that go to standard error as "PATH:LINE: warning: MESSAGE". Borrows `path`. */
cc_warnings file_warning_printer(const char *path);
