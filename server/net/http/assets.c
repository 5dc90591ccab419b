/* Serves the embedded web client. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/assets/assets.h"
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

static const char *cache_control_of(const asset *file) {
    if (is_in_bundle(file->name))
        return "max-age=31536000, immutable";
    bool is_picture = strstr(content_type_of(file->name), "image/") != NULL;
    return is_picture ? "max-age=604800" : "no-cache";
}

static void send_asset(http_exchange *self, const asset *file) {
    bool cached = exchange_is_cached(self, file->hash);
    bool gzip = exchange_accepts_gzip(self);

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
