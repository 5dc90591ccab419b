#include "core/base/status.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/utf8.h"

void cc_describe(cc_error *err, const char *format, ...) {
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    cc_utf8_drop_broken(err->message);
}
