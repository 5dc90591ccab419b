/* The HTML that chats and search engines read: the front page, and the permanent pages, which lead
 * a browser on to the client. Links in them are relative, so that they work under any sub-path;
 * only the tags need the site's whole address. */
#include <string.h>

#include "server/api/handlers.h"
#include "server/api/pages/public_url.h"
#include "server/api/pages/subject.h"
#include "server/base/assets/assets.h"
#include "server/base/json.h"

enum { DESCRIPTION_SIZE = 600, VERSION_LENGTH = 8 };

static const char TRY_AGAIN[] = "the server cannot show that just now; try again shortly";
static const char HTML[] = "text/html; charset=utf-8";

static void write_escaped(cc_buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'\n", *text))
            cc_buffer_printf(out, "&#%d;", *text);
        else
            cc_buffer_byte(out, (uint8_t)*text);
    }
}

static void write_meta(cc_buffer *out, const char *name, const char *content) {
    cc_buffer_printf(out, "<meta %s=\"%s\" content=\"",
                     strncmp(name, "og:", strlen("og:")) == 0 ? "property" : "name", name);
    write_escaped(out, content);
    cc_buffer_printf(out, "\">\n");
}

/* Chats keep a picture by its address, so that changes with what the card says. */
static void write_addresses(api_call *call, const subject *about) {
    cc_buffer *out = &call->file.bytes, url = {0};
    public_url_write(call, &url);
    if (about->kind->route)
        cc_buffer_printf(&url, "%s/%s", about->kind->folder, about->id);
    write_meta(out, "og:url", cc_buffer_text(&url));
    char version[SHA256_HEX_SIZE];
    sha256_hex((cc_span){(const uint8_t *)&about->shown.text, sizeof about->shown.text}, version);
    cc_buffer_printf(&url, "%scard.png?v=%.*s", about->kind->route ? "/" : "", VERSION_LENGTH,
                     version);
    write_meta(out, "og:image", cc_buffer_text(&url));
    write_meta(out, "twitter:image", cc_buffer_text(&url));
    cc_buffer_printf(out,
                     "<meta property=\"og:image:width\" content=\"%d\">\n"
                     "<meta property=\"og:image:height\" content=\"%d\">\n",
                     CARD_WIDTH, CARD_HEIGHT);
    out->failed |= url.failed;
    cc_buffer_free(&url);
}

static void write_title(cc_buffer *out, const char *title, const char *site_name) {
    cc_buffer_printf(out, "<title>");
    write_escaped(out, title);
    cc_buffer_printf(out, "%s", *title ? " · " : "");
    write_escaped(out, site_name);
    cc_buffer_printf(out, "</title>\n");
}

static void write_tags(api_call *call, const subject *about, const char *site_name) {
    cc_buffer *out = &call->file.bytes;
    const char *title = about->title.size ? cc_buffer_text(&about->title) : site_name;
    char description[DESCRIPTION_SIZE];
    text_copy(description, sizeof description, cc_buffer_text(&about->description));
    write_title(out, cc_buffer_text(&about->title), site_name);
    write_meta(out, "description", description);
    write_meta(out, "og:type", "website");
    write_meta(out, "og:site_name", site_name);
    write_meta(out, "og:title", title);
    write_meta(out, "og:description", description);
    write_meta(out, "twitter:card", "summary_large_image");
    write_meta(out, "twitter:title", title);
    write_meta(out, "twitter:description", description);
    write_addresses(call, about);
}

/* The front page */

/* index.html, with tags in place of its title. The `site` tag saves the client two requests. */
static cc_status write_front_page(api_call *call, cc_error *err) {
    static const char TITLE[] = "<title>cavecast</title>";
    const subject *about = call->state;
    if (!about->is_public)
        return subject_find(call, &SUBJECT_SITE, "", false, write_front_page, err);
    const char *page = (const char *)asset_named("index.html")->plain.bytes;
    const char *title = strstr(page, TITLE);
    cJSON *presented = site_json(call->services->site);
    char *json = cJSON_PrintUnformatted(presented);
    cc_buffer *out = &call->file.bytes;
    call->file.type = HTML;
    cc_buffer_append(out, page, (size_t)(title - page));
    write_tags(call, about, site_display_name(call->services->site));
    write_meta(out, "apple-mobile-web-app-title", site_display_name(call->services->site));
    write_meta(out, "site", json ? json : "");
    cc_buffer_printf(out, "%s", title + strlen(TITLE));
    cJSON_Delete(presented);
    cJSON_free(json);
    return json ? CC_OK : cc_out_of_memory(err);
}

/* The client puts ?link=m/12 in the address bar, so that a copy of that unfurls as /m/12 does. */
cc_status get_front_page(api_call *call, cc_error *err) {
    const char *link = api_query_text(call, "link"), *slash = strchr(link, '/');
    const subject_kind *kind =
        slash ? subject_kind_in((cc_span){(const uint8_t *)link, (size_t)(slash - link)}) : NULL;
    return subject_find(call, kind ? kind : &SUBJECT_SITE, kind ? slash + 1 : "", false,
                        write_front_page, err);
}

/* The permanent pages */

/* A redirect or a refresh would take a chat's crawler along too. It runs no script. */
static void write_found(api_call *call, const subject *about, const char *site_name) {
    cc_buffer *out = &call->file.bytes;
    write_tags(call, about, site_name);
    cc_buffer_printf(
        out, "<script src=\"../open_link.js\" defer></script>\n<body>\n<a href=\"../#/%s/%s\">",
        about->kind->screen, about->id);
    write_escaped(out, cc_buffer_text(&about->title));
    cc_buffer_printf(out, "</a>\n");
}

/* It reads the same for what is hidden as for what never was. A player's own private game opens in
 * the client, which has their token. */
static void write_missing(api_call *call, const subject *about, const char *site_name) {
    cc_buffer *out = &call->file.bytes;
    call->file.status = 404;
    write_title(out, "Not found", site_name);
    write_meta(out, "robots", "noindex");
    cc_buffer_printf(
        out,
        "<link rel=\"stylesheet\" href=\"../%s\">\n<body data-layout=\"page\">\n"
        "<main><div class=\"screen\"><div class=\"notice\">\n"
        "<h2>This tunnel is blocked</h2>\n"
        "<p class=\"muted\">There is no such %s. It may have been removed, or not be public.</p>\n"
        "<div class=\"row\"><a class=\"button primary\" href=\"../\">To the lobby</a>\n",
        asset_in_bundle("style.css")->name, about->kind->noun);
    if (about->id[0])
        cc_buffer_printf(out, "<a class=\"button\" href=\"../#/%s/%s\">Try to open it</a>\n",
                         about->kind->screen, about->id);
    cc_buffer_printf(out, "</div></div></div></main>\n");
}

static cc_status write_page(api_call *call, cc_error *err) {
    const subject *about = call->state;
    if (about->is_unknown)
        return cc_fail(err, CC_IO, TRY_AGAIN);
    call->file.type = HTML;
    cc_buffer_printf(&call->file.bytes,
                     "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta name=\"color-scheme\" content=\"dark\">\n"
                     "<link rel=\"icon\" href=\"../icon.svg\">\n");
    (about->is_public ? write_found : write_missing)(call, about,
                                                     site_display_name(call->services->site));
    return CC_OK;
}

/* The route's pattern begins with the kind's folder. */
static const subject_kind *kind_of(const api_call *call) {
    const char *folder = call->request->path + 1;
    const subject_kind *kind =
        subject_kind_in((cc_span){(const uint8_t *)folder, strcspn(folder, "/")});
    return kind ? kind : &SUBJECT_SITE;
}

cc_status get_page(api_call *call, cc_error *err) {
    return subject_find(call, kind_of(call), call->parameters[0], false, write_page, err);
}

/* Their cards */

static cc_status draw_card(api_call *call, cc_error *err) {
    const subject *about = call->state;
    call->file.type = "image/png";
    return card_cache_get(call->services->cards, &about->shown, &call->file.shared, err);
}

static cc_status ask_for_card(api_call *call, cc_error *err) {
    const subject *about = call->state;
    worker *thread = card_cache_thread(call->services->cards);
    if (about->is_unknown)
        return cc_fail(err, CC_IO, TRY_AGAIN);
    if (!about->is_public)
        return cc_fail(err, CC_NOT_FOUND, "there is no such %s", about->kind->noun);
    if (!thread)
        return cc_fail(err, CC_IO, "the server is stopping");
    return api_ask_worker(call, thread, draw_card, NULL);
}

cc_status get_card(api_call *call, cc_error *err) {
    const subject_kind *kind = kind_of(call);
    return subject_find(call, kind, kind->route ? call->parameters[0] : "", true, ask_for_card,
                        err);
}
