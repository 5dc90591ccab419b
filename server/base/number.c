#include "server/base/number.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool number_parse(const char *text, int64_t min, int64_t max, int64_t *out) {
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < min || number > max)
        return false;
    *out = number;
    return true;
}

duration_text number_as_duration(int64_t ms) {
    duration_text out;
    snprintf(out.text, sizeof out.text, "%d:%02d.%02d", (int)(ms / 60000), (int)(ms / 1000 % 60),
             (int)(ms % 1000 / 10));
    return out;
}
