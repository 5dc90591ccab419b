#include "server/base/csv.h"

#include <string.h>

/* A spreadsheet would run text that starts like a formula, even in quotes. */
void csv_write_text(const char *text, cc_buffer *out) {
    cc_buffer_printf(out, "\"%s", strchr("=+-@", *text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            cc_buffer_byte(out, '"');
        cc_buffer_byte(out, (uint8_t)*text);
    }
    cc_buffer_byte(out, '"');
}
