#include "server/base/name_keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

const char NAME_KEYS_VERSION[] = "ICU " U_ICU_VERSION;

enum {
    LETTERS_SIZE = 2048,
    FIRST_INDIC = 0x900, /* in the scripts before it, a word is still read without its marks */
};

/* ICU's functions do nothing once `failure` is set. */
typedef struct {
    UChar units[LETTERS_SIZE];
    int32_t length;
    UErrorCode failure;
} letters;

static void normalise(letters *text, const UNormalizer2 *form) {
    letters from = *text;
    text->length =
        unorm2_normalize(form, from.units, from.length, text->units, LETTERS_SIZE, &text->failure);
}

static void drop_case(letters *text) {
    normalise(text, unorm2_getNFKCCasefoldInstance(&text->failure));
}

/* Unicode's table of confusable characters (UTS #39). It also splits accents from letters. */
static void merge_look_alikes(letters *text) {
    letters from = *text;
    USpoofChecker *checker = uspoof_open(&text->failure);
    text->length = uspoof_getSkeleton(checker, 0, from.units, from.length, text->units,
                                      LETTERS_SIZE, &text->failure);
    uspoof_close(checker);
}

/* What that table keeps apart: small capitals, and i, whose capital is an l. */
static UChar32 plain_letter(UChar32 letter) {
    static const UChar ODD[] = u"iɪᴀʙᴅᴇꜰɢʜᴊĸʟᴍʍɴᴘʀᴛ";
    static const char PLAIN[] = "llabdefghjklmmnprt";
    const UChar *found = u_strchr32(ODD, letter);
    return found ? PLAIN[found - ODD] : letter;
}

static bool is_spacing_or_punctuation(UChar32 letter) {
    return U_GET_GC_MASK(letter) & (U_GC_Z_MASK | U_GC_P_MASK | U_GC_C_MASK) &&
           u_charType(letter) != U_UNASSIGNED; /* perhaps an emoji newer than the library */
}

/* Appends the code points that a reader goes by. */
static void append_essentials(const letters *text, cc_buffer *out) {
    enum { BRAILLE_BLANK = 0x2800 };
    UChar32 base = 0, letter;
    for (int32_t at = 0; U_SUCCESS(text->failure) && at < text->length;) {
        U16_NEXT(text->units, at, text->length, letter);
        bool is_mark = U_GET_GC_MASK(letter) & U_GC_M_MASK;
        if (is_spacing_or_punctuation(letter) || letter == BRAILLE_BLANK)
            continue;
        if (!is_mark)
            base = letter = plain_letter(letter);
        if (letter == 'm') /* as the table has it */
            cc_buffer_printf(out, "%x %x ", 'r', 'n');
        else if (!is_mark || base >= FIRST_INDIC)
            cc_buffer_printf(out, "%x ", letter);
    }
}

static void make_key(const char *name, bool case_first, char key[NAME_KEY_SIZE]) {
    letters text = {.failure = U_ZERO_ERROR};
    u_strFromUTF8(text.units, LETTERS_SIZE, &text.length, name, -1, &text.failure);
    if (case_first)
        drop_case(&text);
    else
        normalise(&text, unorm2_getNFKCInstance(&text.failure));
    merge_look_alikes(&text);
    drop_case(&text);
    merge_look_alikes(&text);

    cc_buffer essentials = {0};
    char hash[SHA256_HEX_SIZE];
    append_essentials(&text, &essentials);
    /* A name of punctuation alone is like itself only. */
    sha256_hex(essentials.size ? cc_buffer_span(&essentials) : text_span(name), hash);
    text_copy(key, NAME_KEY_SIZE, hash);
    cc_buffer_free(&essentials);
}

name_keys name_keys_of(const char *name) {
    name_keys keys;
    make_key(name, true, keys.key[0]);
    make_key(name, false, keys.key[1]);
    return keys;
}

bool name_keys_meet(name_keys first, name_keys second) {
    for (int i = 0; i < NAME_KEY_COUNT; i++)
        for (int j = 0; j < NAME_KEY_COUNT; j++)
            if (strcmp(first.key[i], second.key[j]) == 0)
                return true;
    return false;
}

bool names_read_alike(const char *one, const char *other) {
    return name_keys_meet(name_keys_of(one), name_keys_of(other));
}

void name_with_number(player *who, const char *wanted, int attempt) {
    int number = 1000 + (int)((strtoull(who->id, NULL, 16) % 9000 + (unsigned)attempt) % 9000);
    char start[sizeof who->name], numbered[sizeof who->name + 16];
    text_copy(start, sizeof start, wanted);
    /* It ends at the latest with the number alone. */
    for (size_t size = strlen(start) + 1; size > 0; size--) {
        text_copy(start, size, wanted);
        snprintf(numbered, sizeof numbered, "%s %d", start, number);
        if (player_set_name(who, numbered, NULL) == CC_OK)
            return;
    }
}
