/* Posts JSON with libcurl, one request at a time, on a thread of its own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/status.h"

typedef struct poster poster;
struct uv_loop_s;

typedef struct {
    int http_status;        /* 0 if there was no answer */
    const char *failure;    /* then why: a constant, which has nothing of the URL */
    int64_t retry_after_ms; /* -1 unless the answer asks for a wait */
} post_outcome;

/* On the loop. */
typedef void post_listener(void *context, post_outcome outcome);

cc_status poster_create(struct uv_loop_s *loop, const char *url, post_listener *on_posted,
                        void *context, poster **out, cc_error *err);
/* `body` must last until the listener has run. Only then may another be posted. */
void poster_post(poster *self, const char *body);
/* Gives a request that is under way until `deadline_ms`, by monotonic_ms, and blocks for no longer.
 * The listener is not called again. Accepts NULL. */
void poster_destroy(poster *self, int64_t deadline_ms);

/* The wait that an answer asks for, or -1. `header` is its Retry-After, or NULL; Discord's `body`
 * has a `retry_after` too. `now_s` is in seconds since 1970. */
int64_t retry_after_ms(const char *header, const char *body, int64_t now_s);
