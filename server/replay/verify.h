/* Checks the replays in a file of any kind that holds some. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

enum { VERIFY_MAX_FILE_BYTES = 256 << 20 };

/* Start one with `on_failure` and `context`; the counts add up over calls. */
typedef struct {
    /* `which` names the replay within its file. */
    void (*on_failure)(void *context, const char *which, const char *why);
    void *context;
    int passed, failed;
    int skipped; /* recordings that state no result */
} verify_tally;

/* Fails only if the file cannot be read as any kind. A wrong replay goes into the tally. */
cc_status verify_bytes(cc_span bytes, verify_tally *tally, cc_error *err);
