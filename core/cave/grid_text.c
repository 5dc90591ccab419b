#include "core/cave/grid_text.h"

#include "core/cave/element.h"

/* No cell needs more than the two-byte form of UTF-8: 110xxxxx 10xxxxxx. */
enum { FIRST_CODE = '0', ONE_BYTE_CODES = 0x80, LEAD = 0xc0, TAIL = 0x80, TAIL_CODES = 0x40 };

void cc_grid_text_write(const uint8_t *cells, size_t count, cc_buffer *out) {
    for (size_t i = 0; i < count; i++) {
        int code = FIRST_CODE + cells[i];
        if (code >= ONE_BYTE_CODES)
            cc_buffer_byte(out, LEAD + code / TAIL_CODES);
        cc_buffer_byte(out, code >= ONE_BYTE_CODES ? TAIL + code % TAIL_CODES : code);
    }
}

/* Moves *text past one character, and gives its code, or -1 if it is in neither form. */
static int take_code(const uint8_t **text) {
    int first = *(*text)++;
    if (first < ONE_BYTE_CODES)
        return first;
    if (first < LEAD || **text < TAIL || **text >= TAIL + TAIL_CODES)
        return -1;
    return (first - LEAD) * TAIL_CODES + *(*text)++ - TAIL;
}

cc_status cc_grid_text_read(const char *text, uint8_t *cells, size_t count, cc_error *err) {
    const uint8_t *rest = (const uint8_t *)text;
    size_t i = 0;
    for (; i < count && *rest; i++) {
        int value = take_code(&rest) - FIRST_CODE;
        if (value < 0 || value >= CC_ELEMENT_COUNT)
            return cc_fail(err, CC_INVALID, "cell %zu of \"grid\" is not an element", i);
        cells[i] = value;
    }
    if (i < count || *rest)
        return cc_fail(err, CC_INVALID, "the draft's \"grid\" must have %zu cells", count);
    return CC_OK;
}
