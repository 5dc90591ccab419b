#include "core/cave/words.h"

#include <string.h>

/* The length of the space at `text`, or 0. Text pasted from a web page has no-break spaces. */
static size_t space_at(const char *text) {
    if (*text == ' ')
        return 1;
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

bool cc_word_next(const char **rest, cc_word *word) {
    const char *at = *rest;
    size_t length = 0;
    while (space_at(at))
        at += space_at(at);
    for (; *at && !space_at(at); at++) {
        if (length + 1 < sizeof word->text)
            word->text[length++] = *at;
    }
    word->text[length] = '\0';
    *rest = at;
    return length > 0;
}

int cc_word_count(const char *text) {
    int count = 0;
    for (cc_word word; cc_word_next(&text, &word);)
        count++;
    return count;
}

static size_t shared_length(const char *word, const char *other) {
    size_t length = 0;
    while (word[length] && cc_upper(word[length]) == cc_upper(other[length]))
        length++;
    return length;
}

const char *cc_word_after(const char *word, const char *prefix) {
    size_t length = shared_length(word, prefix);
    return prefix[length] ? NULL : word + length;
}

bool cc_word_is(const char *word, const char *other) {
    size_t length = shared_length(word, other);
    return !word[length] && !other[length];
}

int cc_word_choice(const char *word, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (cc_word_is(word, choices[i]))
            return i;
    }
    return -1;
}

bool cc_word_is_near(const char *word, const char *other) {
    size_t length = shared_length(word, other);
    word += length;
    other += length;
    if (*word && cc_word_is(word + 1, other))
        return true;
    if (*other && cc_word_is(word, other + 1))
        return true;
    if (!*word || !*other)
        return false;
    bool swapped =
        cc_upper(word[0]) == cc_upper(other[1]) && cc_upper(word[1]) == cc_upper(other[0]);
    return cc_word_is(word + 1 + swapped, other + 1 + swapped);
}

bool cc_word_flag(const char *word, bool *out) {
    static const char *const NO_THEN_YES[] = {"false", "true", "off", "on", "no",
                                              "yes",   "0",    "1",   NULL};
    int choice = cc_word_choice(word, NO_THEN_YES);
    if (choice >= 0)
        *out = choice % 2;
    return choice >= 0;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool cc_word_integer(const char *word, int64_t min, int64_t max, int64_t *out) {
    bool negative = *word == '-';
    if (negative || *word == '+')
        word++;
    if (!*word)
        return false;
    int64_t value = 0;
    for (; *word; word++) {
        if (!is_digit(*word))
            return false;
        if (value < INT64_MAX / 100)
            value = value * 10 + (*word - '0');
    }
    if (negative)
        value = -value;
    if (value < min || value > max)
        return false;
    *out = value;
    return true;
}

bool cc_word_fraction(const char *word, int32_t scale, int32_t *out) {
    const int64_t one = 1000000000000;
    if (!strpbrk(word, "0123456789"))
        return false;
    int64_t value = 0;
    for (; is_digit(*word) && value <= one; word++)
        value = value * 10 + (*word - '0') * one;
    if (*word == '.') {
        int64_t place = one;
        for (word++; is_digit(*word); word++) {
            place /= 10;
            value += (*word - '0') * place;
        }
    }
    if (*word || value > one)
        return false;
    *out = (int32_t)((value * scale + one / 2) / one);
    return true;
}
