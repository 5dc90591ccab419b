/* Short texts that users type. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

/* The size of an array for that many letters and a NUL. A letter is what a reader counts as one,
 * and may be several code points: this is the average that the most demanding scripts need. */
enum { TEXT_BYTES_PER_LETTER = 10 };
#define TEXT_SIZE(letters) ((letters)*TEXT_BYTES_PER_LETTER + 1)

/* Copies one line into `out`, of TEXT_SIZE(max_letters): composed, without what is blank around it
 * or marks that override the direction of writing. Fails, calling it `what`, if it is too long, not
 * UTF-8, has control characters or shows as nothing. */
cc_status text_take_line(const char *text, int max_letters, const char *what, char *out,
                         cc_error *err);
/* The same for a line that was stored, perhaps under earlier rules. It is copied as it is, and need
 * only be printable and fit. */
cc_status text_restore_line(const char *text, int max_letters, const char *what, char *out,
                            cc_error *err);
/* Copies as much as fits, cutting between characters. */
void text_copy(char *out, size_t size, const char *text);
/* The text without a byte order mark and the white space around it. */
cc_span text_trim(const char *text);
cc_span text_span(const char *text);
bool text_is_utf8(cc_span text);

/* In Unicode's form NFKC. The caller frees it. NULL as for text_fold. */
char *text_normalise(const char *text);
/* For comparing as a reader would: without letter case, variant forms such as full-width letters,
 * invisible characters or repeated spaces. The caller frees it. NULL if the text is not UTF-8, or
 * memory ran out. */
char *text_fold(const char *text);
/* The same, for searching: without accents too. */
char *text_fold_plain(const char *text);
bool text_equal_folded(const char *one, const char *other);
/* The same for texts that are so equal. Folding is slow, so a long list compares these first. */
uint64_t text_folded_hash(const char *text);
/* Copies plain paragraphs, perhaps none, into `out`, of 4 * `max_characters` + 1 bytes: trimmed,
 * and with line feeds for line ends. Fails as text_take_line does. */
cc_status text_take_paragraphs(const char *text, int max_characters, const char *what, char *out,
                               cc_error *err);
