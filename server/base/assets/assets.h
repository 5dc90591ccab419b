/* Files that the build puts into the binary. */
#pragma once

#include <stddef.h>

#include "core/base/buffer.h"

typedef struct {
    const char *name; /* its path in the bundled site or in caves/, such as "campaign.bd" */
    cc_span plain;    /* followed by a NUL */
    cc_span gzip;     /* web files only */
    const char *hash; /* of the contents, in hex */
} asset;

/* What lets the one script inside index.html run, in a Content-Security-Policy. */
extern const char INLINE_SCRIPT_SOURCE[];

/* Each is sorted by name, and ends with a row whose name is NULL. */
extern const asset WEB_ASSETS[];
extern const asset CAVE_ASSETS[];
