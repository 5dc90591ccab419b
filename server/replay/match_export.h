/* A stored match in other forms. Each function appends to `out`. */
#pragma once

#include "server/replay/match_file.h"

enum { MATCH_FEED_MAX_BYTES = 64 << 20, MATCH_MAX_SPLITS = 200000 };

/* Is asked now and then whether to go on; a failure ends the work. Zeroed, it always goes on. */
typedef struct {
    cc_status (*check)(const void *context, cc_error *err);
    const void *context;
} export_watch;

/* A BDCFF set of the one cave with one [replay]. CC_UNSUPPORTED unless the match was solo. */
cc_status match_export_bdcff(const match_file *file, cc_buffer *out, cc_error *err);
/* The whole game as wire records, with room time equal to game time. `id` goes into the `room`
 * document. CC_LIMIT past MATCH_FEED_MAX_BYTES. */
cc_status match_export_feed(const match_file *file, const char *id, export_watch watch,
                            cc_buffer *out, cc_error *err);
/* As JSON, when each seat took each diamond and the exit. CC_LIMIT past MATCH_MAX_SPLITS. */
cc_status match_export_splits(const match_file *file, export_watch watch, cc_buffer *out,
                              cc_error *err);
