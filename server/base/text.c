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

cc_status text_take_line(const char *text, int max_characters, const char *what, char *out,
                         cc_error *err) {
    if (!cc_utf8_valid(text) || cc_utf8_has_control(text))
        return cc_fail(err, CC_INVALID, "%s must be one line of UTF-8 text", what);
    text += strspn(text, " ");
    size_t length = strlen(text), padding = 0;
    while (padding < length && text[length - padding - 1] == ' ')
        padding++;
    if (length == 0 || cc_utf8_length(text) - padding > (size_t)max_characters)
        return cc_fail(err, CC_INVALID, "%s must be 1 to %d characters long", what, max_characters);
    memcpy(out, text, length - padding);
    out[length - padding] = 0;
    return CC_OK;
}
