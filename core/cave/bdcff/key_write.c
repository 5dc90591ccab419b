#include <string.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/edit.h"

static void write_fraction(int64_t value, int64_t scale, cc_buffer *out) {
    /* An amoeba threshold past the whole cave is never reached, and nor is one of the whole cave.
     */
    int millionths = value >= scale ? CC_CERTAIN : (int)((value * CC_CERTAIN + scale / 2) / scale);
    cc_buffer_printf(out, "%d", millionths / CC_CERTAIN);
    int decimals = millionths % CC_CERTAIN, digits = 6;
    if (decimals == 0)
        return;
    for (; decimals % 10 == 0; digits--)
        decimals /= 10;
    cc_buffer_printf(out, ".%0*d", digits, decimals);
}

static void write_text(const char *text, bool escaped, cc_buffer *out) {
    for (; text && *text; text++) {
        bool line_break = *text == '\n' || *text == '\r';
        if (escaped && (line_break || *text == '\\'))
            cc_buffer_byte(out, '\\');
        char stand_in = escaped ? 'n' : ' ';
        cc_buffer_byte(out, (uint8_t)(line_break ? stand_in : *text));
    }
}

static void write_field(const cc_key *key, cc_value_type type, const void *field,
                        const cc_cave *cave, cc_buffer *out) {
    const int32_t *number = field;
    const uint32_t *bits = field;
    const uint8_t *byte = field;
    switch (type) {
    case CC_VALUE_FLAG:
        cc_buffer_printf(out, "%s", *(const bool *)field ? "true" : "false");
        break;
    case CC_VALUE_BITS:
        cc_buffer_printf(out, "%u", (unsigned)*bits);
        break;
    case CC_VALUE_BYTE:
        cc_buffer_printf(out, "%d", *byte);
        break;
    case CC_VALUE_PROBABILITY:
        write_fraction(*number, CC_CERTAIN, out);
        break;
    case CC_VALUE_RATIO:
        write_fraction(*number, (int64_t)cave->width * cave->height, out);
        break;
    case CC_VALUE_CHOICE:
        cc_buffer_printf(out, "%s", key->choices[*number]);
        break;
    case CC_VALUE_COLORS:
        for (int i = 0; i < CC_COLOR_COUNT; i++) {
            cc_buffer_printf(out, "%s#%06x", i ? " " : "", (unsigned)bits[i]);
        }
        break;
    case CC_VALUE_NAME:
    case CC_VALUE_LINE:
    case CC_VALUE_PROSE:
        write_text(*(char *const *)field, type == CC_VALUE_PROSE, out);
        break;
    default:
        cc_buffer_printf(out, "%d", (int)*number);
    }
}

/* Levels that repeat the one before them, up to the last, go without saying. */
static int levels_to_write(const void *field) {
    const int32_t *values = field;
    int count = CC_LEVELS;
    while (count > 1 && values[count - 1] == values[count - 2])
        count--;
    return count;
}

static void write_value(const cc_key *key, const char *source, const cc_cave *cave,
                        cc_buffer *out) {
    for (const cc_key_field *field = key->fields; field->type; field++) {
        const char *place = source + field->offset;
        int count = key->flags & CC_KEY_PER_LEVEL ? levels_to_write(place) : 1;
        /* Ratios that differ as cells may be equal once written. */
        if (field->type == CC_VALUE_RATIO)
            count = CC_LEVELS;
        for (int level = 0; level < count; level++) {
            if (field > key->fields || level > 0)
                cc_buffer_byte(out, ' ');
            if (field->type == CC_VALUE_ELEMENT)
                cc_buffer_printf(out, "%s",
                                 cc_cave_spelling((const cc_cave *)source, field->offset,
                                                  *(const uint8_t *)place));
            else
                write_field(key, field->type, place + level * sizeof(int32_t), cave, out);
        }
    }
}

void cc_key_write(const cc_key *key, const void *source, const void *defaults, const cc_cave *cave,
                  cc_buffer *out) {
    cc_buffer value = {0}, usual = {0};
    write_value(key, source, cave, &value);
    if (defaults)
        write_value(key, defaults, cave, &usual);
    if (strcmp(cc_buffer_text(&value), cc_buffer_text(&usual)) != 0) {
        cc_buffer_printf(out, key->flags & CC_KEY_EFFECT ? "Effect=%s %s\n" : "%s=%s\n", key->name,
                         cc_buffer_text(&value));
    }
    out->failed |= value.failed || usual.failed;
    cc_buffer_free(&value);
    cc_buffer_free(&usual);
}
