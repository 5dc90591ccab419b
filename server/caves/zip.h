/* Unpacking a zip in memory. Nothing is written to disk, so a name is only ever text. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

enum { ZIP_MAX_ENTRIES = 20000, ZIP_MAX_UNPACKED_BYTES = 128 << 20, ZIP_MAX_NAME_BYTES = 512 };

typedef struct {
    char *name;      /* with its folders; one line of valid UTF-8 */
    cc_buffer bytes; /* empty unless it was wanted */
    char *problem;   /* why it could not be unpacked, or NULL */
} zip_member;

/* Everything but the folders, in name order. */
typedef struct {
    zip_member *members;
    int count;
} zip_contents;

typedef struct {
    bool (*wants)(const char *name, const void *context); /* NULL to read only the names */
    const void *context;
    size_t member_limit_bytes;
} zip_request;

bool zip_recognise(cc_span bytes);
/* A bad member fails alone; a bad directory, or too much in all, fails the whole zip. Free *out
 * even on failure. */
cc_status zip_unpack(cc_span zip, zip_request request, zip_contents *out, cc_error *err);
void zip_contents_free(zip_contents *contents);
