/* Limits on trying passwords, in a fixed amount of memory. They hold back only the attempts
 * themselves: a device that is signed in never notices them. */
#pragma once

#include "core/base/status.h"
#include "server/base/scheduler.h"

typedef struct attempts attempts;

typedef struct {
    const char *address;
    /* What the guess is at: an account's id for a sign-in, and the token's hash for a device that
     * is signed in, which strangers thus cannot hold up. NULL if it guesses at nothing. */
    const char *target;
} attempt;

/* NULL if out of memory. Free it with free. */
attempts *attempts_create(scheduler *clock);
/* Counts it as a wrong guess, so that many at once are held to the limits too. CC_LIMIT, counting
 * nothing, past any of them. */
cc_status attempts_begin(attempts *self, attempt tried, cc_error *err);
/* It was no wrong guess after all. */
void attempts_forgive(attempts *self, attempt tried);
