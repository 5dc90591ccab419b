#include "core/cave/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/utf8.h"
#include "core/cave/limits.h"

void cc_warn(cc_report *report, int line, const char *format, ...) {
    if (!report->warnings || report->warning_count > CC_MAX_WARNINGS)
        return;
    cc_error text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    cc_utf8_drop_broken(text.message);
    if (report->warning_count++ == CC_MAX_WARNINGS) {
        cc_describe(&text, "further warnings are left out, past the limit of %d", CC_MAX_WARNINGS);
    }
    cc_buffer clean = {0};
    cc_utf8_append_clean(&clean, text.message, SIZE_MAX);
    report->warnings->warn(report->warnings->context, line, cc_buffer_text(&clean));
    cc_buffer_free(&clean);
}

bool cc_is_first_mention(cc_report *report, const char *name) {
    for (int i = 0; i < report->mentioned_count; i++)
        if (cc_word_is(name, report->mentioned[i].text))
            return false;
    if (report->mentioned_count < (int)CC_COUNT_OF(report->mentioned))
        snprintf(report->mentioned[report->mentioned_count++].text, sizeof(cc_word), "%s", name);
    return true;
}

cc_status cc_too_much_drawing(cc_error *err) {
    return cc_fail(err, CC_LIMIT, "drawing its caves passes the limit of %d cells visited",
                   CC_MAX_FILE_DRAWING);
}
