/* Sparing a browser bytes: tags, by which it knows what it has already, and gzip. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "server/base/secret.h"
#include "server/net/http/exchange.h"

/* "gzip;q=0" is a refusal. */
static bool accepts_gzip(const char *encodings) {
    const char *gzip = strcasestr(encodings, "gzip");
    if (!gzip)
        return false;
    const char *weight = gzip + strcspn(gzip, ",=");
    return *weight != '=' || strtod(weight + 1, NULL) > 0;
}

bool exchange_accepts_gzip(const http_exchange *self) {
    return accepts_gzip(head_field(&self->head, FIELD_ACCEPT_ENCODING));
}

bool exchange_is_cached(const http_exchange *self, const char *hash) {
    const char *known_tags = head_field(&self->head, FIELD_IF_NONE_MATCH);
    return strstr(known_tags, hash) || strcmp(known_tags, "*") == 0;
}

/* A page is a few kilobytes, so a small window does. */
static bool write_gzip(cc_span plain, cc_buffer *out) {
    enum { WINDOW_BITS = 12, GZIP_WRAPPER = 16, MEMORY_LEVEL = 5 };
    z_stream packer = {.next_in = plain.bytes, .avail_in = (uInt)plain.size};
    if (deflateInit2(&packer, Z_BEST_SPEED, Z_DEFLATED, WINDOW_BITS + GZIP_WRAPPER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    packer.avail_out = (uInt)deflateBound(&packer, plain.size);
    bool has_room = cc_buffer_reserve(out, packer.avail_out);
    packer.next_out = out->bytes;
    bool is_whole = has_room && deflate(&packer, Z_FINISH) == Z_STREAM_END;
    out->size = packer.total_out;
    deflateEnd(&packer);
    return is_whole;
}

void exchange_respond_with_tag(http_exchange *self, const http_response *response) {
    enum { TAG_LENGTH = 12 };
    char hash[SHA256_HEX_SIZE], lines[128];
    http_response sent = *response;
    cc_buffer packed = {0};
    sha256_hex(http_response_body(response), hash);
    hash[TAG_LENGTH] = 0;
    if (exchange_is_cached(self, hash))
        sent.status = 304;
    bool gzip = sent.status == 200 && exchange_accepts_gzip(self) &&
                write_gzip(http_response_body(response), &packed);
    if (gzip) {
        sent.body = cc_buffer_span(&packed);
        sent.shared = NULL;
    }
    snprintf(lines, sizeof lines, "ETag: W/\"%s\"\r\nVary: Accept-Encoding\r\n%s", hash,
             gzip ? "Content-Encoding: gzip\r\n" : "");
    exchange_respond(self, &sent, lines);
    cc_buffer_free(&packed);
}
