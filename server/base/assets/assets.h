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

/* One of WEB_ASSETS, or NULL. */
const asset *asset_named(const char *name);
/* By the last part of its name, such as "style.css". There must be one. */
const asset *asset_in_bundle(const char *name);
