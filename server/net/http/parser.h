/* Splits one request's bytes into its head and its body. It keeps http-parser to itself, whose
 * names clash with those of libwebsockets. */
#pragma once

#include "server/net/http/head.h"

typedef struct request_parser request_parser;

/* Each returns false to stop the parser for good. */
typedef struct {
    bool (*on_head)(void *context);
    bool (*on_body)(void *context, cc_span piece); /* with any chunking taken off */
    void *context;
} request_hooks;

/* It fills in `head`, short of head_finish. NULL if out of memory. */
request_parser *parser_create(http_head *head, request_hooks hooks);
/* Accepts NULL. */
void parser_destroy(request_parser *self);
/* Returns how many of the bytes belong to this request. */
size_t parser_feed(request_parser *self, cc_span bytes);
bool parser_is_complete(const request_parser *self);
/* If the bytes are no request, the status that says so and, in `why`, the reason; otherwise 0. */
int parser_fault(const request_parser *self, const char **why);

const char *http_status_phrase(int status);
