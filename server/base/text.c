#include "server/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/hash.h"

enum { BRAILLE_BLANK = 0x2800, NULL_NOTEHEAD = 0x1D159, VIRAMA_CLASS = 9 };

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

static bool is_control(int32_t code_point) {
    return utf8proc_category(code_point) == UTF8PROC_CATEGORY_CC;
}

static bool is_printable(cc_span text) {
    for (int32_t code_point; (code_point = next_code_point(&text)) >= 0;)
        if (is_control(code_point))
            return false;
    return text.size == 0;
}

/* Unassigned code points count as visible, since they may be emoji newer than the library. */
static bool is_visible(int32_t code_point) {
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    switch (property->category) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_MN:
        return false;
    default:
        return !property->ignorable && code_point != BRAILLE_BLANK && code_point != NULL_NOTEHEAD;
    }
}

/* Leaves out direction controls, and makes Unicode's own line breaks spaces. */
static void append_plain(cc_buffer *out, cc_span text) {
    for (int32_t code_point; (code_point = next_code_point(&text)) >= 0;) {
        utf8proc_category_t category = utf8proc_category(code_point);
        bool breaks_line = category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
        utf8proc_uint8_t bytes[4];
        if (!is_direction_control(code_point))
            cc_buffer_append(out, bytes,
                             (size_t)utf8proc_encode_char(breaks_line ? ' ' : code_point, bytes));
    }
}

/* A virama joins two consonants into one letter, which Unicode has recognised only since 15.1. */
static bool is_conjunct(int32_t previous, int32_t next) {
    return utf8proc_get_property(previous)->combining_class == VIRAMA_CLASS &&
           utf8proc_category(next) == UTF8PROC_CATEGORY_LO;
}

/* Steps over one letter of valid text, and says whether anything of it can be seen. */
static bool next_letter(cc_span *rest) {
    utf8proc_int32_t state = 0;
    int32_t previous = next_code_point(rest);
    bool visible = is_visible(previous);
    for (cc_span ahead = *rest; ahead.size > 0; *rest = ahead) {
        int32_t next = next_code_point(&ahead);
        if (utf8proc_grapheme_break_stateful(previous, next, &state) &&
            !is_conjunct(previous, next))
            break;
        visible |= is_visible(next);
        previous = next;
    }
    return visible;
}

/* From the first letter that can be seen to the last. */
static cc_span visible_part(cc_span rest, int *letters) {
    cc_span part = {rest.bytes, 0};
    *letters = 0;
    for (int count = 1; rest.size > 0; count++) {
        if (next_letter(&rest)) {
            part.size = (size_t)(rest.bytes - part.bytes);
            *letters = count;
        } else if (part.size == 0) {
            part.bytes = rest.bytes;
            count = 0;
        }
    }
    return part;
}

static cc_status wrong_length(int max_letters, const char *what, cc_error *err) {
    return cc_fail(err, CC_INVALID, "%s must be 1 to %d characters long", what, max_letters);
}

static cc_status check_printable(cc_span line, const char *what, cc_error *err) {
    return is_printable(line) ? CC_OK
                              : cc_fail(err, CC_INVALID, "%s must be one line of UTF-8 text", what);
}

static cc_status copy_line(cc_span line, int max_letters, const char *what, char *out,
                           cc_error *err) {
    if (line.size >= TEXT_SIZE((size_t)max_letters))
        return cc_fail(err, CC_INVALID, "%s must be at most %d bytes long", what,
                       TEXT_SIZE(max_letters) - 1);
    memcpy(out, line.bytes, line.size);
    out[line.size] = 0;
    return CC_OK;
}

static cc_status copy_visible(cc_span line, int max_letters, const char *what, char *out,
                              cc_error *err) {
    int letters;
    cc_span part = visible_part(line, &letters);
    if (letters == 0)
        return cc_fail(err, CC_INVALID, "%s must have something in it that can be seen", what);
    return letters > max_letters ? wrong_length(max_letters, what, err)
                                 : copy_line(part, max_letters, what, out, err);
}

cc_status text_take_line(const char *text, int max_letters, const char *what, char *out,
                         cc_error *err) {
    cc_span line = text_trim(text);
    *out = 0;
    /* Composing costs more than linear time in a long run of accents, so a flood stops here. */
    if (line.size == 0 || line.size > 2 * TEXT_SIZE((size_t)max_letters))
        return wrong_length(max_letters, what, err);
    if (check_printable(line, what, err))
        return CC_INVALID;
    cc_buffer plain = {0};
    append_plain(&plain, line);
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)cc_buffer_text(&plain));
    cc_status status = composed && !plain.failed
                           ? copy_visible(text_span(composed), max_letters, what, out, err)
                           : cc_out_of_memory(err);
    free(composed);
    cc_buffer_free(&plain);
    return status;
}

cc_status text_restore_line(const char *text, int max_letters, const char *what, char *out,
                            cc_error *err) {
    if (!*text)
        return wrong_length(max_letters, what, err);
    return check_printable(text_span(text), what, err)
               ? CC_INVALID
               : copy_line(text_span(text), max_letters, what, out, err);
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

static void drop_repeated_spaces(char *text) {
    char *kept = text;
    for (const char *at = text; *at; at++)
        if (at[0] != ' ' || at[1] != ' ')
            *kept++ = *at;
    *kept = 0;
}

char *text_normalise(const char *text) {
    return (char *)utf8proc_NFKC((const utf8proc_uint8_t *)text);
}

char *text_fold(const char *text) {
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
    if (folded)
        drop_repeated_spaces(folded);
    return folded;
}

/* Unicode gives these no parts, though people type them as if they had. */
static utf8proc_int32_t drop_stroke(utf8proc_int32_t code_point, void *unused) {
    static const struct {
        int32_t letter, plain;
    } STROKED[] = {{U'ø', 'o'}, {U'ł', 'l'}, {U'đ', 'd'}, {U'ħ', 'h'}, {U'ı', 'i'}};
    (void)unused;
    for (size_t i = 0; code_point > 0x7F && i < CC_COUNT_OF(STROKED); i++)
        if (utf8proc_tolower(code_point) == STROKED[i].letter)
            return STROKED[i].plain;
    return code_point;
}

/* NULL if it is not all ASCII. Most names are, and this is far quicker for them. */
static char *fold_ascii(const char *text) {
    for (const char *at = text; *at; at++)
        if ((uint8_t)*at > 0x7F)
            return NULL;
    char *folded = strdup(text);
    for (char *at = folded; at && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return folded;
}

char *text_fold_plain(const char *text) {
    utf8proc_uint8_t *folded = (utf8proc_uint8_t *)fold_ascii(text);
    if (!folded)
        utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &folded,
                            UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE |
                                UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE |
                                UTF8PROC_STRIPMARK,
                            drop_stroke, NULL);
    if (folded)
        drop_repeated_spaces((char *)folded);
    return (char *)folded;
}

bool text_equal_folded(const char *one, const char *other) {
    char *first = text_fold(one), *second = text_fold(other);
    bool equal = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return equal;
}

uint64_t text_folded_hash(const char *text) {
    char *folded = text_fold(text);
    uint64_t hash = folded ? cc_hash_bytes(1, (const uint8_t *)folded, strlen(folded)) : 0;
    free(folded);
    return hash;
}

cc_status text_take_paragraphs(const char *text, int max_characters, const char *what, char *out,
                               cc_error *err) {
    cc_span rest = text_trim(text);
    if (!text_is_utf8(rest))
        return cc_fail(err, CC_INVALID, "%s must be UTF-8", what);
    int count = 0;
    for (const uint8_t *at = rest.bytes; at < rest.bytes + rest.size; at++) {
        if (at[0] == '\r' && at[1] == '\n')
            continue;
        uint8_t byte = *at == '\r' ? '\n' : *at == '\t' ? ' ' : *at;
        if ((byte < ' ' && byte != '\n') || byte == 0x7F)
            return cc_fail(err, CC_INVALID, "%s cannot have control characters", what);
        count += (byte & 0xC0) != 0x80;
        if (count > max_characters)
            return cc_fail(err, CC_INVALID, "%s has at most %d characters", what, max_characters);
        *out++ = (char)byte;
    }
    *out = 0;
    return CC_OK;
}
