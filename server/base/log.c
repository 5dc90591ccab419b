#include "server/base/log.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

/* Belongs to the process, like the stream it filters. */
static log_level lowest_level = LOG_LEVEL_INFO;

void log_set_level(log_level lowest) {
    lowest_level = lowest;
}

void log_line(log_level level, const char *format, ...) {
    static const char *const NAMES[] = {"debug", "info", "warn", "error"};
    if (level < lowest_level)
        return;
    char message[1024], stamp[32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *c = message; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
    time_t now = time(NULL);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &utc));
    fprintf(stderr, "%s %s %s\n", stamp, NAMES[level], message);
}
