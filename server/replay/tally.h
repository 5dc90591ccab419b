/* The outcome of checking replays. */
#pragma once

#include <stdbool.h>

/* Start one with `on_failure` and `context`; the counts add up over calls. */
typedef struct {
    /* `which` names the replay within its file. */
    void (*on_failure)(void *context, const char *which, const char *why);
    void *context;
    int passed, failed;
    int skipped;     /* recordings that state no result */
    bool unfinished; /* a tournament's archive ends before the tournament does */
} verify_tally;
