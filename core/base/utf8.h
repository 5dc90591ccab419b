/* Text from outside, made safe for JSON and WebSocket text frames. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/base/buffer.h"

/* Well-formed UTF-8: no overlong forms, surrogates or code points past U+10FFFF. */
bool cc_utf8_valid(const char *text);
/* The number of code points in valid text. */
size_t cc_utf8_length(const char *text);
/* Whether valid text holds a control character (C0, DEL or C1), line breaks included. */
bool cc_utf8_has_control(const char *text);

/* Takes out each byte that is not part of a whole character, as a cut at a byte count leaves. */
void cc_utf8_drop_broken(char *text);

/* Appends at most `max_bytes` of `text`, cut between characters. Each byte that is not UTF-8
 * becomes U+FFFD, and each control character but the line feed becomes a space. */
void cc_utf8_append_clean(cc_buffer *out, const char *text, size_t max_bytes);
