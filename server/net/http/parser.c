#include "server/net/http/parser.h"

#include <http_parser.h>
#include <stdlib.h>
#include <string.h>

/* What a callback returns. */
enum { GO_ON = 0, STOP = -1, NO_BODY_AND_NO_MORE = 2 };

struct request_parser {
    http_parser state; /* first, so that it leads back here */
    http_head *head;
    request_hooks hooks;
    bool has_head; /* headers that follow a chunked body must not change it */
};

static cc_span span_of(const char *bytes, size_t size) {
    return (cc_span){(const uint8_t *)bytes, size};
}

static int on_target(http_parser *state, const char *bytes, size_t size) {
    cc_buffer_append(&((request_parser *)state)->head->target, bytes, size);
    return GO_ON;
}

static int on_header_name(http_parser *state, const char *bytes, size_t size) {
    request_parser *self = (request_parser *)state;
    if (!self->has_head)
        head_add_name(self->head, span_of(bytes, size));
    return GO_ON;
}

static int on_header_value(http_parser *state, const char *bytes, size_t size) {
    request_parser *self = (request_parser *)state;
    if (!self->has_head)
        head_add_value(self->head, span_of(bytes, size));
    return GO_ON;
}

/* An offer of any protocol but WebSocket is passed over, and the request is read as it stands. */
static int on_head_complete(http_parser *state) {
    request_parser *self = (request_parser *)state;
    http_head *head = self->head;
    self->has_head = true;
    head->method = http_method_str(state->method);
    head->major_version = state->http_major;
    head->minor_version = state->http_minor;
    head->keep_alive = http_should_keep_alive(state);
    head->chunked = state->flags & F_CHUNKED;
    head->content_length = state->flags & F_CONTENTLENGTH ? state->content_length : 0;
    head->asks_for_socket = state->upgrade && state->method == HTTP_GET &&
                            strcasestr(head_field(head, FIELD_UPGRADE), "websocket");
    if (!self->hooks.on_head(self->hooks.context))
        return STOP;
    return head->asks_for_socket ? NO_BODY_AND_NO_MORE : GO_ON;
}

static int on_body(http_parser *state, const char *bytes, size_t size) {
    request_parser *self = (request_parser *)state;
    return self->hooks.on_body(self->hooks.context, span_of(bytes, size)) ? GO_ON : STOP;
}

static int on_complete(http_parser *state) {
    http_parser_pause(state, true);
    return GO_ON;
}

request_parser *parser_create(http_head *head, request_hooks hooks) {
    request_parser *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (request_parser){.head = head, .hooks = hooks};
    http_parser_init(&self->state, HTTP_REQUEST);
    return self;
}

void parser_destroy(request_parser *self) {
    free(self);
}

size_t parser_feed(request_parser *self, cc_span bytes) {
    static const http_parser_settings CALLBACKS = {
        .on_url = on_target,
        .on_header_field = on_header_name,
        .on_header_value = on_header_value,
        .on_headers_complete = on_head_complete,
        .on_body = on_body,
        .on_message_complete = on_complete,
    };
    size_t used =
        http_parser_execute(&self->state, &CALLBACKS, (const char *)bytes.bytes, bytes.size);
    self->head->method = http_method_str(self->state.method);
    return used;
}

bool parser_is_complete(const request_parser *self) {
    return HTTP_PARSER_ERRNO(&self->state) == HPE_PAUSED;
}

int parser_fault(const request_parser *self, const char **why) {
    enum http_errno fault = HTTP_PARSER_ERRNO(&self->state);
    *why = http_errno_description(fault);
    if (fault == HPE_OK || fault == HPE_PAUSED)
        return 0;
    return fault == HPE_INVALID_METHOD ? HTTP_STATUS_NOT_IMPLEMENTED : HTTP_STATUS_BAD_REQUEST;
}

const char *http_status_phrase(int status) {
    return http_status_str(status);
}
