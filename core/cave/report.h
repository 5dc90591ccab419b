/* A reader's way to its caller: warnings, and the error that ends the reading. */
#pragma once

#include "core/cave/set.h"
#include "core/cave/words.h"

typedef struct {
    const cc_warnings *warnings; /* may be NULL */
    int warning_count;
    cc_error *err;
    cc_word mentioned[64];
    int mentioned_count;
} cc_report;

/* The message may quote the file: it is cleaned here. */
void cc_warn(cc_report *report, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* For a warning that is worth giving once a file. Past the room in `mentioned`, always true. */
bool cc_is_first_mention(cc_report *report, const char *name);
/* The refusal of a file that passes CC_MAX_FILE_DRAWING. */
cc_status cc_too_much_drawing(cc_error *err);
