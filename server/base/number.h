#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True if all of `text` is a decimal whole number from `min` to `max`. */
bool number_parse(const char *text, int64_t min, int64_t max, int64_t *out);
