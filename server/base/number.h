#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True if all of `text` is a decimal whole number from `min` to `max`. */
bool number_parse(const char *text, int64_t min, int64_t max, int64_t *out);

typedef struct {
    char text[24];
} duration_text;

/* A game's time as the client writes it, such as "1:07.25". */
duration_text number_as_duration(int64_t ms);
