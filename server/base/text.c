#include "server/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Steps over one code point. Returns -1 at the end, and where the text is not UTF-8. */
static int32_t next_code_point(cc_span *rest) {
    utf8proc_int32_t code_point;
    utf8proc_ssize_t size =
        utf8proc_iterate(rest->bytes, (utf8proc_ssize_t)rest->size, &code_point);
    if (size <= 0)
        return -1;
    *rest = (cc_span){rest->bytes + size, rest->size - (size_t)size};
    return code_point;
}

cc_span text_span(const char *text) {
    return (cc_span){(const uint8_t *)text, strlen(text)};
}

bool text_is_utf8(cc_span text) {
    while (next_code_point(&text) >= 0)
        continue;
    return text.size == 0;
}

void text_copy(char *out, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while (length > 0 && ((uint8_t)text[length] & 0xC0) == 0x80) /* a continuation byte */
        length--;
    memcpy(out, text, length);
    out[length] = 0;
}

/* Left open, one turns round whatever a page prints after the text. Closed pairs come unseen with
 * pasted text, so they are no reason to refuse it. */
static bool is_direction_control(int32_t code_point) {
    switch (utf8proc_get_property(code_point)->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return false;
    }
}

/* Leaves out direction controls. False if `line` is not UTF-8 or has a control character. */
static bool copy_printable(cc_span line, char *out) {
    for (int32_t code_point; (code_point = next_code_point(&line)) >= 0;) {
        if (utf8proc_category(code_point) == UTF8PROC_CATEGORY_CC)
            return false;
        if (!is_direction_control(code_point))
            out += utf8proc_encode_char(code_point, (utf8proc_uint8_t *)out);
    }
    *out = 0;
    return line.size == 0;
}

static int count_code_points(cc_span text) {
    int count = 0;
    while (next_code_point(&text) >= 0)
        count++;
    return count;
}

cc_status text_take_line(const char *text, int max_characters, const char *what, char *out,
                         cc_error *err) {
    cc_span line = text_trim(text);
    bool fits = line.size < TEXT_SIZE((size_t)max_characters);
    if (!copy_printable(fits ? line : text_span(""), out)) {
        *out = 0;
        return cc_fail(err, CC_INVALID, "%s must be one line of UTF-8 text", what);
    }
    line = text_trim(out);
    memmove(out, line.bytes, line.size);
    out[line.size] = 0;
    if (!*out || count_code_points(text_span(out)) > max_characters)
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

char *text_fold(const char *text) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    return (char *)folded;
}

bool text_equal_folded(const char *one, const char *other) {
    char *first = text_fold(one), *second = text_fold(other);
    bool equal = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return equal;
}
