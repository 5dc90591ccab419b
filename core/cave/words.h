/* The words and numbers of BDCFF values. Nothing here depends on the locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[64];
} cc_word;

/* Copies the next space-separated word, cut to fit, and moves *rest past it. False if none. */
bool cc_word_next(const char **rest, cc_word *word);
int cc_word_count(const char *text);

static inline char cc_upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? (char)(letter - 'a' + 'A') : letter;
}

/* All comparisons ignore letter case. */
bool cc_word_is(const char *word, const char *other);
/* What follows `prefix`, or NULL if the word does not start with it. */
const char *cc_word_after(const char *word, const char *prefix);
/* The index in `choices`, which ends with NULL, or -1. */
int cc_word_choice(const char *word, const char *const *choices);
/* True if one letter was added, left out, changed or swapped with its neighbour. */
bool cc_word_is_near(const char *word, const char *other);

/* These leave *out alone when they return false. */
bool cc_word_flag(const char *word, bool *out);
/* Very large numbers saturate, so that they are out of range rather than malformed. */
bool cc_word_integer(const char *word, int64_t min, int64_t max, int64_t *out);
/* A decimal from 0 to 1, times `scale` (at most a million), rounded half up. */
bool cc_word_fraction(const char *word, int32_t scale, int32_t *out);
