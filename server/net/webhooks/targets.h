/* The file of `--webhook-file`. Its URLs are secrets, so no message quotes any part of a line. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

enum { WEBHOOK_LIMIT = 16, WEBHOOK_URL_SIZE = 2048 };

typedef enum { WEBHOOK_JSON, WEBHOOK_DISCORD, WEBHOOK_SLACK, WEBHOOK_FORMAT_COUNT } webhook_format;

extern const char *const WEBHOOK_FORMAT_NAMES[WEBHOOK_FORMAT_COUNT];

typedef struct {
    char url[WEBHOOK_URL_SIZE];
    webhook_format format;
    int line;      /* from 1 */
    char host[64]; /* all that may be shown: an address, or the last two labels of a name */
} webhook_target;

typedef struct {
    int count;
    webhook_target items[WEBHOOK_LIMIT];
} webhook_targets;

/* A line is a URL, perhaps after the name of a format. A URL that is repeated counts once. */
cc_status webhook_targets_parse(cc_span text, webhook_targets *out, cc_error *err);
/* Blocks. Messages start with the path. */
cc_status webhook_targets_read(const char *path, webhook_targets *out, cc_error *err);
