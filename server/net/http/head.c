#include "server/net/http/head.h"

#include <ctype.h>
#include <http_parser.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/status.h"

static const char *const NAMES[FIELD_COUNT] = {
    [FIELD_ACCEPT_ENCODING] = "Accept-Encoding",
    [FIELD_AUTHORIZATION] = "Authorization",
    [FIELD_CONTENT_ENCODING] = "Content-Encoding",
    [FIELD_COOKIE] = "Cookie",
    [FIELD_EXPECT] = "Expect",
    [FIELD_FORWARDED_FOR] = "X-Forwarded-For",
    [FIELD_FORWARDED_HOST] = "X-Forwarded-Host",
    [FIELD_FORWARDED_PREFIX] = "X-Forwarded-Prefix",
    [FIELD_FORWARDED_PROTO] = "X-Forwarded-Proto",
    [FIELD_HOST] = "Host",
    [FIELD_IF_NONE_MATCH] = "If-None-Match",
    [FIELD_ORIGIN] = "Origin",
    [FIELD_SOCKET_KEY] = "Sec-WebSocket-Key",
    [FIELD_SOCKET_PROTOCOL] = "Sec-WebSocket-Protocol",
    [FIELD_TRANSFER_ENCODING] = "Transfer-Encoding",
    [FIELD_UPGRADE] = "Upgrade",
};

static void cut(cc_buffer *text, size_t size) {
    text->size = size;
    if (text->bytes)
        text->bytes[size] = 0;
}

/* The comma is what an empty repeat of a header leaves. */
static void end_value(http_head *self) {
    cc_buffer *value = self->value;
    while (value && value->size > 0 && strchr(" \t,", value->bytes[value->size - 1]))
        cut(value, value->size - 1);
    self->value = NULL;
    self->in_value = false;
    cut(&self->name, 0);
}

void head_add_name(http_head *self, cc_span piece) {
    if (self->in_value)
        end_value(self);
    cc_buffer_append(&self->name, piece.bytes, piece.size);
}

static void begin_value(http_head *self) {
    self->in_value = true;
    self->has_bad_name |= strchr(cc_buffer_text(&self->name), ' ') != NULL;
    for (int field = 0; field < FIELD_COUNT; field++) {
        if (strcasecmp(cc_buffer_text(&self->name), NAMES[field]) == 0)
            self->value = &self->fields[field];
    }
    if (self->value && self->value->size > 0)
        cc_buffer_byte(self->value, ',');
}

void head_add_value(http_head *self, cc_span piece) {
    if (!self->in_value)
        begin_value(self);
    if (self->value)
        cc_buffer_append(self->value, piece.bytes, piece.size);
}

static bool ends_with(const cc_buffer *text, const char *end) {
    size_t size = strlen(end);
    return text->size >= size && memcmp(text->bytes + text->size - size, end, size) == 0;
}

/* Resolves a last segment of "." or "..", and leaves the slash before it. */
static void drop_dots(cc_buffer *path) {
    if (ends_with(path, "/.")) {
        cut(path, path->size - 1);
    } else if (ends_with(path, "/..")) {
        cut(path, path->size - strlen("/.."));
        const char *slash = strrchr(cc_buffer_text(path), '/');
        cut(path, slash ? (size_t)(slash - cc_buffer_text(path)) : 0);
        cc_buffer_byte(path, '/');
    }
}

static bool decode_path(cc_span rest, cc_buffer *path) {
    cc_buffer_byte(path, '/');
    while (rest.size > 0) {
        uint8_t byte = url_take_decoded(&rest);
        if (iscntrl(byte))
            return false;
        if (byte == '/')
            drop_dots(path);
        if (byte != '/' || !ends_with(path, "/"))
            cc_buffer_byte(path, byte);
    }
    drop_dots(path);
    return true;
}

static cc_span part_of(const http_head *self, const struct http_parser_url *url, int part) {
    return (cc_span){self->target.bytes + url->field_data[part].off, url->field_data[part].len};
}

/* A whole URL as the target overrides the Host header. */
static void take_host_from_target(http_head *self) {
    const char *host = strstr(cc_buffer_text(&self->target), "://") + strlen("://");
    cut(&self->fields[FIELD_HOST], 0);
    cc_buffer_append(&self->fields[FIELD_HOST], host, strcspn(host, "/?#"));
}

static const char *decode_target(http_head *self) {
    const char *target = cc_buffer_text(&self->target);
    struct http_parser_url url = {0};
    if (strcmp(target, "*") == 0) {
        cc_buffer_byte(&self->path, '*');
        return NULL;
    }
    if (http_parser_parse_url(target, self->target.size, false, &url) != 0)
        return "the request's target is not a URL";
    if (url.field_set & 1 << UF_SCHEMA)
        take_host_from_target(self);
    if (!decode_path(part_of(self, &url, UF_PATH), &self->path))
        return "the path holds a control character";
    return net_query_decode(part_of(self, &url, UF_QUERY), &self->query)
               ? NULL
               : "the query holds a NUL character";
}

static bool lacked_memory(const http_head *self) {
    bool failed =
        self->target.failed || self->path.failed || self->query.pairs.failed || self->name.failed;
    for (int field = 0; field < FIELD_COUNT; field++)
        failed |= self->fields[field].failed;
    return failed;
}

const char *head_finish(http_head *self) {
    end_value(self);
    if (self->has_bad_name)
        return "a header's name holds a space";
    if (strchr(head_field(self, FIELD_HOST), ','))
        return "the request names more than one Host";
    const char *fault = decode_target(self);
    return lacked_memory(self) ? "out of memory" : fault;
}

void head_free(http_head *self) {
    cc_buffer_free(&self->target);
    cc_buffer_free(&self->path);
    cc_buffer_free(&self->query.pairs);
    cc_buffer_free(&self->name);
    for (int field = 0; field < FIELD_COUNT; field++)
        cc_buffer_free(&self->fields[field]);
}

bool head_has_method(const http_head *self, const char *method) {
    return self->method && strcmp(self->method, method) == 0;
}

const char *head_field(const http_head *self, http_field field) {
    return cc_buffer_text(&self->fields[field]);
}
