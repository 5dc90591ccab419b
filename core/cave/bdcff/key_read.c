#include <string.h>

#include "core/base/utf8.h"
#include "core/cave/bdcff/keys.h"
#include "core/cave/colors.h"
#include "core/cave/edit.h"
#include "core/cave/limits.h"
#include "core/cave/words.h"

static bool is_octal(char character) {
    return character >= '0' && character <= '7';
}

/* Decodes what follows a backslash, and moves *rest past it. */
static uint8_t read_escape(const char **rest) {
    static const char LETTERS[] = "ntrbfv", MEANINGS[] = "\n\t\r\b\f\v";
    if (is_octal(**rest)) {
        unsigned code = 0;
        for (int i = 0; i < 3 && is_octal(**rest); i++)
            code = code * 8 + (*(*rest)++ - '0');
        return (uint8_t)code ? (uint8_t)code : ' ';
    }
    char letter = *(*rest)++;
    const char *known = strchr(LETTERS, letter);
    return (uint8_t)(known ? MEANINGS[known - LETTERS] : letter);
}

static cc_status read_text(cc_value_type type, const char *value, char **field, cc_error *err) {
    cc_buffer plain = {0}, clean = {0};
    while (*value) {
        uint8_t byte = (uint8_t)*value++;
        bool escape = type == CC_VALUE_PROSE && byte == '\\' && *value;
        cc_buffer_byte(&plain, escape ? read_escape(&value) : byte);
    }
    size_t limit = type == CC_VALUE_NAME ? CC_MAX_NAME_BYTES : CC_MAX_TEXT_BYTES;
    cc_utf8_append_clean(&clean, cc_buffer_text(&plain), limit);
    cc_status status = plain.failed || clean.failed
                           ? cc_out_of_memory(err)
                           : cc_text_replace(field, cc_buffer_text(&clean), err);
    if (!status && !cc_utf8_valid(cc_buffer_text(&plain))) {
        status =
            cc_fail(err, CC_INVALID, "replaced bytes that are not UTF-8; save the file as UTF-8");
    } else if (!status && plain.size > limit) {
        status = cc_fail(err, CC_INVALID, "cut at the limit of %zu bytes", limit);
    }
    cc_buffer_free(&plain);
    cc_buffer_free(&clean);
    return status;
}

static cc_status not_a(const char *word, const char *expected, cc_error *err) {
    return cc_fail(err, CC_INVALID, "ignored \"%s\", which is not %s", word, expected);
}

static cc_status read_integer(const cc_key *key, cc_value_type type, const char *word, void *field,
                              cc_error *err) {
    int64_t min = type == CC_VALUE_BYTE ? 0 : INT32_MIN;
    int64_t max = type == CC_VALUE_BYTE ? UINT8_MAX : UINT32_MAX, number;
    if (type == CC_VALUE_INTEGER) {
        min = key->min;
        max = key->max;
    }
    if (!cc_word_integer(word, min, max, &number)) {
        return cc_fail(err, CC_INVALID,
                       "ignored \"%s\", which is not a whole number from %lld to %lld", word,
                       (long long)min, (long long)max);
    }
    if (type == CC_VALUE_BYTE) {
        *(uint8_t *)field = (uint8_t)number;
    } else {
        *(uint32_t *)field = (uint32_t)number;
    }
    return CC_OK;
}

static cc_status read_word(const cc_key *key, cc_value_type type, const char *word, void *field,
                           cc_cave *cave, cc_error *err) {
    switch (type) {
    case CC_VALUE_FLAG:
        return cc_word_flag(word, field) ? CC_OK : not_a(word, "true or false", err);
    case CC_VALUE_ELEMENT: {
        cc_status status = cc_cave_element(cave, word, field, err);
        return status ? status
                      : cc_cave_note_spelling(cave, (char *)field - (char *)cave, word, err);
    }
    case CC_VALUE_PROBABILITY:
    case CC_VALUE_RATIO: {
        int64_t scale = type == CC_VALUE_RATIO ? (int64_t)cave->width * cave->height : CC_CERTAIN;
        /* A cave with more cells than that is about to be refused for its size. */
        if (scale > CC_CERTAIN)
            scale = CC_CERTAIN;
        return cc_word_fraction(word, (int32_t)scale, field)
                   ? CC_OK
                   : not_a(word, "a decimal from 0 to 1, such as 0.25", err);
    }
    case CC_VALUE_CHOICE: {
        int choice = cc_word_choice(word, key->choices);
        if (choice < 0)
            return not_a(word, "one of its values", err);
        *(int32_t *)field = choice;
        return CC_OK;
    }
    default:
        return read_integer(key, type, word, field, err);
    }
}

static cc_status read_words(const cc_key *key, const char *value, char *target, cc_cave *cave,
                            cc_error *err) {
    bool per_level = key->flags & CC_KEY_PER_LEVEL;
    cc_word word;
    int index = 0;
    for (; cc_word_next(&value, &word); index++) {
        cc_key_field field = key->fields[per_level ? 0 : index];
        if (per_level ? index == CC_LEVELS : field.type == CC_VALUE_END) {
            return cc_fail(err, CC_INVALID, "ignored the extra value \"%s\"", word.text);
        }
        /* A level's value stands for the later levels too, until they give their own. */
        int first = per_level ? index : 0, last = per_level ? CC_LEVELS - 1 : 0;
        for (int level = first; level <= last; level++) {
            void *place = target + field.offset + level * sizeof(int32_t);
            cc_status status = read_word(key, field.type, word.text, place, cave, err);
            if (status)
                return status;
        }
    }
    return index > 0 ? CC_OK : cc_fail(err, CC_INVALID, "ignored, as it has no value");
}

cc_status cc_key_read(const cc_key *key, const char *value, void *target, cc_cave *cave,
                      cc_error *err) {
    cc_value_type type = key->fields[0].type;
    void *field = (char *)target + key->fields[0].offset;
    if (type >= CC_VALUE_NAME)
        return read_text(type, value, field, err);
    if (type != CC_VALUE_COLORS)
        return read_words(key, value, target, cave, err);
    if (cc_colors_parse(value, field))
        return CC_OK;
    return cc_fail(err, CC_INVALID, "ignored, as it is not 3, 4, 5 or 7 colours");
}
