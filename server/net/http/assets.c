/* Serves the embedded web client, and gives the pages that handlers make the same caching. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "server/base/assets/assets.h"
#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/net/http/exchange.h"

static const struct {
    const char *extension, *type;
} CONTENT_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".ico", "image/x-icon"},
    {".woff2", "font/woff2"},
};

static const char *content_type_of(const char *name) {
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < CC_COUNT_OF(CONTENT_TYPES); i++) {
        if (strcmp(extension, CONTENT_TYPES[i].extension) == 0)
            return CONTENT_TYPES[i].type;
    }
    return "application/octet-stream";
}

/* Names in this folder begin with a hash of the whole bundle, so their contents never change. */
static const char BUNDLE_FOLDER[] = "app/";

/* What a page that was opened before an upgrade gets for any script that it has yet to load. */
static const char RELOAD_SCRIPT[] = "location.reload();await new Promise(()=>{});";

static bool is_in_bundle(const char *name) {
    return strncmp(name, BUNDLE_FOLDER, strlen(BUNDLE_FOLDER)) == 0;
}

static const asset *find_asset(const char *path) {
    return path[0] == '/' ? asset_named(path[1] ? path + 1 : "index.html") : NULL;
}

bool asset_exists(const char *path) {
    return find_asset(path) != NULL;
}

/* "gzip;q=0" is a refusal. */
static bool accepts_gzip(const char *encodings) {
    const char *gzip = strcasestr(encodings, "gzip");
    if (!gzip)
        return false;
    const char *weight = gzip + strcspn(gzip, ",=");
    return *weight != '=' || strtod(weight + 1, NULL) > 0;
}

/* Version 1.0 had no bundle, and its pages import from these when they need to. */
static bool is_in_unbundled_client(const char *name) {
    static const char *const FOLDERS[] = {"screens/", "games/", "render/", "picker/", "state/"};
    for (size_t i = 0; i < CC_COUNT_OF(FOLDERS); i++) {
        if (strncmp(name, FOLDERS[i], strlen(FOLDERS[i])) == 0)
            return true;
    }
    return false;
}

static bool is_script_of_another_version(const char *path) {
    const char *name = path + 1, *extension = strrchr(path, '.');
    if (path[0] != '/' || !extension || strcmp(extension, ".js") != 0)
        return false;
    if (!is_in_bundle(name))
        return is_in_unbundled_client(name);
    size_t folder_size = strlen(BUNDLE_FOLDER) + strcspn(name + strlen(BUNDLE_FOLDER), "/") + 1;
    for (const asset *file = WEB_ASSETS; file->name; file++) {
        if (strncmp(file->name, name, folder_size) == 0)
            return false;
    }
    return true;
}

static void send_reload_script(http_exchange *self) {
    exchange_begin(self, 200);
    cc_buffer_printf(&self->opening, "Cache-Control: no-store\r\n");
    exchange_send(self, content_type_of(".js"), text_span(RELOAD_SCRIPT));
}

static bool is_cached(const http_exchange *self, const char *hash) {
    const char *known_tags = head_field(&self->head, FIELD_IF_NONE_MATCH);
    return strstr(known_tags, hash) || strcmp(known_tags, "*") == 0;
}

static const char *cache_control_of(const asset *file) {
    if (is_in_bundle(file->name))
        return "max-age=31536000, immutable";
    bool is_picture = strstr(content_type_of(file->name), "image/") != NULL;
    return is_picture ? "max-age=604800" : "no-cache";
}

static void send_asset(http_exchange *self, const asset *file) {
    bool cached = is_cached(self, file->hash);
    bool gzip = accepts_gzip(head_field(&self->head, FIELD_ACCEPT_ENCODING));

    exchange_begin(self, cached ? 304 : 200);
    /* The tag is weak because both encodings share it. */
    cc_buffer_printf(
        &self->opening, "Cache-Control: %s\r\nETag: W/\"%s\"\r\nVary: Accept-Encoding\r\n%s",
        cache_control_of(file), file->hash, gzip && !cached ? "Content-Encoding: gzip\r\n" : "");
    exchange_send(self, cached ? NULL : content_type_of(file->name),
                  gzip ? file->gzip : file->plain);
}

bool exchange_serve_asset(http_exchange *self) {
    const http_request *request = &self->request;
    if (strcmp(request->method, "GET") != 0)
        return false;
    const net_config *config = &self->source->client->server->config;
    if (config->makes_front_page && strcmp(request->path, "/") == 0)
        return false;
    const asset *file = find_asset(request->path);
    if (file)
        send_asset(self, file);
    else if (is_script_of_another_version(request->path))
        send_reload_script(self);
    else
        return false;
    return true;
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
    if (is_cached(self, hash))
        sent.status = 304;
    bool gzip = sent.status == 200 &&
                accepts_gzip(head_field(&self->head, FIELD_ACCEPT_ENCODING)) &&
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
