/* Names, as people paste them from a spreadsheet or a message (docs/tournament-api.md). */
#pragma once

#include "core/base/status.h"

enum { ROSTER_MAX_LINES = 2000, ROSTER_MAX_LINE_BYTES = 4000 };

/* Lines count from 1. */
typedef struct {
    void (*on_name)(void *context, int line, const char *name);
    void (*on_skipped)(void *context, int line, const char *text, const char *why);
    void *context;
} roster_listener;

/* Each name is fit for a player, and comes once. A failure names its line; forget what the listener
 * was told before it. */
cc_status roster_read(const char *text, roster_listener listener, cc_error *err);
