/* Short texts that users type. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

/* The size of an array that holds `characters` of UTF-8 and a NUL. */
#define TEXT_SIZE(characters) ((characters)*4 + 1)

/* Copies one line into `out`, of TEXT_SIZE(max_characters), without the spaces around it or marks
 * that override the direction of writing. Fails, calling it `what`, if it is empty, too long, not
 * UTF-8 or has control characters. */
cc_status text_take_line(const char *text, int max_characters, const char *what, char *out,
                         cc_error *err);
/* Copies as much as fits, cutting between characters. */
void text_copy(char *out, size_t size, const char *text);
/* The text without a byte order mark and the white space around it. */
cc_span text_trim(const char *text);
cc_span text_span(const char *text);
bool text_is_utf8(cc_span text);

/* Composed and without letter case, for comparing. The caller frees it. NULL if the text is not
 * UTF-8, or memory ran out. */
char *text_fold(const char *text);
bool text_equal_folded(const char *one, const char *other);
