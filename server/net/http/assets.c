/* Serves the embedded web client. */
#include <stdlib.h>
#include <string.h>

#include "server/base/assets/assets.h"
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

static const char *content_type_of(const asset *file) {
    const char *extension = strrchr(file->name, '.');
    for (size_t i = 0; extension && i < CC_COUNT_OF(CONTENT_TYPES); i++) {
        if (strcmp(extension, CONTENT_TYPES[i].extension) == 0)
            return CONTENT_TYPES[i].type;
    }
    return "application/octet-stream";
}

static const asset *find_asset(const char *path) {
    if (path[0] != '/')
        return NULL;
    const char *name = path[1] ? path + 1 : "index.html";
    for (const asset *file = WEB_ASSETS; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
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

bool exchange_serve_asset(http_exchange *self) {
    const http_request *request = &self->request;
    const asset *file = strcmp(request->method, "GET") == 0 ? find_asset(request->path) : NULL;
    if (!file)
        return false;
    const char *known_tags = head_field(&self->head, FIELD_IF_NONE_MATCH);
    bool cached = strstr(known_tags, file->hash) || strcmp(known_tags, "*") == 0;
    bool gzip = accepts_gzip(head_field(&self->head, FIELD_ACCEPT_ENCODING));

    exchange_begin(self, cached ? 304 : 200);
    /* The names hold no version, so browsers must ask each time. The tag is weak because both
     * encodings share it. */
    cc_buffer_printf(&self->opening,
                     "Cache-Control: no-cache\r\nETag: W/\"%s\"\r\nVary: Accept-Encoding\r\n%s",
                     file->hash, gzip && !cached ? "Content-Encoding: gzip\r\n" : "");
    exchange_send(self, cached ? NULL : content_type_of(file), gzip ? file->gzip : file->plain);
    return true;
}
