#include "core/base/utf8.h"

#include <stdint.h>
#include <string.h>

static const char REPLACEMENT[] = "\xef\xbf\xbd";

/* The length of the character at `text`, or 0 if it is malformed. */
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    size_t length = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    *code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < SMALLEST[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f);
}

bool cc_utf8_valid(const char *text) {
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        if (length == 0)
            return false;
        text += length;
    }
    return true;
}

size_t cc_utf8_length(const char *text) {
    size_t length = 0;
    for (; *text; text++)
        length += ((uint8_t)*text & 0xc0) != 0x80;
    return length;
}

bool cc_utf8_has_control(const char *text) {
    for (; *text; text++) {
        uint32_t code;
        if (decode(text, &code) && is_control(code))
            return true;
    }
    return false;
}

void cc_utf8_drop_broken(char *text) {
    char *kept = text;
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        memmove(kept, text, length);
        kept += length;
        text += length ? length : 1;
    }
    *kept = 0;
}

void cc_utf8_append_clean(cc_buffer *out, const char *text, size_t max_bytes) {
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        const char *piece = text;
        size_t size = length;
        if (length == 0) {
            piece = REPLACEMENT;
            size = sizeof REPLACEMENT - 1;
        } else if (is_control(code) && code != '\n') {
            piece = " ";
            size = 1;
        }
        if (size > max_bytes)
            return;
        cc_buffer_append(out, piece, size);
        max_bytes -= size;
        text += length ? length : 1;
    }
}
