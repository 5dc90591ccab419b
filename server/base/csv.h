#pragma once

#include "core/base/buffer.h"

/* Excel reads UTF-8 only after a byte order mark. */
#define CSV_START "\xEF\xBB\xBF"

/* Appends one cell that a spreadsheet takes as text. */
void csv_write_text(const char *text, cc_buffer *out);
