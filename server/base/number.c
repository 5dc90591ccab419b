#include "server/base/number.h"

#include <errno.h>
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
