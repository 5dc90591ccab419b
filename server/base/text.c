#include "server/base/text.h"

#include <string.h>

#include "core/base/utf8.h"

void text_copy(char *out, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    memcpy(out, text, length);
    out[length] = 0;
}

/* U+202A to U+202E and U+2066 to U+2069. Left open, one turns round whatever a page prints after
 * the text; closed pairs come unseen with pasted text, so they are no reason to refuse it. */
static bool is_direction_control(const uint8_t *at) {
    return at[0] == 0xE2 && ((at[1] == 0x80 && at[2] >= 0xAA && at[2] <= 0xAE) ||
                             (at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9));
}

static void drop_direction_controls(char *text) {
    char *kept = text;
    for (const char *at = text; *at;) {
        if (is_direction_control((const uint8_t *)at))
            at += 3;
        else
            *kept++ = *at++;
    }
    *kept = 0;
    cc_span rest = text_trim(text);
    memmove(text, rest.bytes, rest.size);
    text[rest.size] = 0;
}

cc_status text_take_line(const char *text, int max_characters, const char *what, char *out,
                         cc_error *err) {
    cc_span line = text_trim(text);
    bool fits = line.size < TEXT_SIZE((size_t)max_characters);
    memcpy(out, line.bytes, fits ? line.size : 0);
    out[fits ? line.size : 0] = 0;
    if (!cc_utf8_valid(out) || cc_utf8_has_control(out))
        return cc_fail(err, CC_INVALID, "%s must be one line of UTF-8 text", what);
    drop_direction_controls(out);
    if (!*out || cc_utf8_length(out) > (size_t)max_characters)
        return cc_fail(err, CC_INVALID, "%s must be 1 to %d characters long", what, max_characters);
    return CC_OK;
}

cc_span text_trim(const char *text) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF", SPACES[] = " \t\r\n";
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]))
        length--;
    return (cc_span){(const uint8_t *)text, length};
}
