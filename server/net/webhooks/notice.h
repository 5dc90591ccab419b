/* Something to tell, and its body in each format. */
#pragma once

#include <cjson/cJSON.h>

#include "server/net/webhooks/targets.h"

enum { NOTICE_VERSION = 1, NOTICE_NAME_LIMIT = 2 };

typedef struct {
    const char *type;
    /* Our own words. Each {} stands for the next of `names`, and {time} for `time`. */
    const char *words;
    const char *names[NOTICE_NAME_LIMIT]; /* users' text */
    int64_t time;                         /* ms since 1970 */
    const char *path;                     /* of its page, with no leading slash */
    const cJSON *details;                 /* further fields of the plain JSON; may be NULL */
    int untold;                           /* how many others were left out before it */
} webhook_notice;

typedef struct {
    const char *site_url; /* with no slash at the end */
    const char *id;
    int64_t at;
} notice_stamp;

/* The caller frees it with cJSON_free. NULL if out of memory. */
char *notice_body(const webhook_notice *self, notice_stamp stamp, webhook_format format);
