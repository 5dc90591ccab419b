#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

#include "server/base/number.h"
#include "server/net/client/link.h"

enum { LINGER_MS = 2000, LWS_TIMEOUT_S = 90 /* our own deadline comes first */ };

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "cavecast", .callback = client_on_event},
    {0},
};

/* lws_parse_uri would take "localhost:80x" for port 80, and any word for a scheme. */
static cc_status read_url(net_client *self, const char *url, cc_error *err) {
    static const char SCHEME[] = "http://";
    if (strncasecmp(url, SCHEME, sizeof SCHEME - 1) != 0 || strlen(url) >= CLIENT_URL_SIZE - 1 ||
        strpbrk(url, " \t\r\n"))
        return cc_fail(err, CC_INVALID, "the URL must look like http://HOST:PORT");
    const char *authority = url + sizeof SCHEME - 1, *root = authority + strcspn(authority, "/?#");
    int root_length = (int)strcspn(root, "?#");
    bool has_slash = root_length > 0 && root[root_length - 1] == '/';
    snprintf(self->root, sizeof self->root, "%.*s%s", root_length, root, has_slash ? "" : "/");
    snprintf(self->authority, sizeof self->authority, "%.*s", (int)(root - authority), authority);

    bool bracketed = self->authority[0] == '[';
    const char *host = self->authority + bracketed;
    int host_length = (int)strcspn(host, bracketed ? "]" : ":");
    const char *colon = strchr(host + host_length, ':');
    int64_t port = 80;
    if (host_length == 0 || (colon && !number_parse(colon + 1, 1, UINT16_MAX, &port)))
        return cc_fail(err, CC_INVALID, "the URL needs a host, and a port from 1 to 65535");
    snprintf(self->address, sizeof self->address, "%.*s", host_length, host);
    self->port = (int)port;
    return CC_OK;
}

static void free_link(client_link *link) {
    LIST_REMOVE(link, siblings);
    wakeup_cancel(&link->deadline);
    cc_buffer_free(&link->outbox);
    cc_buffer_free(&link->inbox);
    free(link);
}

static void finish_stop(void *context) {
    net_client *self = context;
    lws_context_destroy(self->lws);
    self->on_stopped(self->stop_context);
}

cc_status net_client_create(uv_loop_t *loop, scheduler *clock, const char *base_url,
                            net_client **out, cc_error *err) {
    net_client *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->clock = clock;
    wakeup_init(&self->stop, clock, finish_stop, self);
    signal(SIGPIPE, SIG_IGN);
    void *loops[] = {loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = loops,
        .pcontext = &self->lws,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .http_proxy_address = "", /* or lws would send even loopback to $http_proxy */
        .timeout_secs = LWS_TIMEOUT_S,
        .uid = -1,
        .gid = -1,
    };
    lws_set_log_level(0, NULL);
    cc_status status = read_url(self, base_url, err);
    if (!status)
        self->lws = lws_create_context(&info);
    if (self->lws)
        return CC_OK;
    free(self);
    *out = NULL;
    return status ? status
                  : cc_fail(err, CC_IO,
                            "libwebsockets did not start; is libwebsockets-evlib-uv installed?");
}

void net_client_stop(net_client *self, void (*on_stopped)(void *), void *context) {
    self->stopping = true;
    self->on_stopped = on_stopped;
    self->stop_context = context;
    for (client_link *link = LIST_FIRST(&self->links); link; link = LIST_NEXT(link, siblings))
        client_link_close(link);
    if (LIST_EMPTY(&self->links))
        wakeup_in(&self->stop, 0);
}

/* On a foreign loop lws needs a second call, after its handles have closed. */
void net_client_destroy(net_client *self) {
    if (self && self->lws)
        lws_context_destroy(self->lws);
    free(self);
}

void client_link_end(client_link *link, const char *why) {
    if (link->ended)
        return;
    link->ended = true;
    if (why)
        cc_describe(&link->ending.why, "%s", why);
    if (link->wsi) {
        lws_set_opaque_user_data(link->wsi, NULL);
        lws_set_timeout(link->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        lws_cancel_service(link->client->lws); /* lws re-arms its timers only after its own I/O */
        link->wsi = NULL;
    }
    wakeup_in(&link->deadline, 0);
}

static void on_deadline(void *context) {
    client_link *link = context;
    net_client *client = link->client;
    client_link_end(link, "the server has gone silent");
    link->ending.body = cc_buffer_span(&link->inbox);
    if (!link->closing)
        link->handlers.on_end(link->handlers.context, &link->ending);
    free_link(link);
    if (client->stopping && LIST_EMPTY(&client->links))
        wakeup_in(&client->stop, 0);
}

static client_link *create_link(net_client *self, client_handlers handlers) {
    client_link *link = calloc(1, sizeof *link);
    if (!link)
        return NULL;
    link->client = self;
    link->handlers = handlers;
    LIST_INSERT_HEAD(&self->links, link, siblings);
    wakeup_init(&link->deadline, self->clock, on_deadline, link);
    wakeup_in(&link->deadline, CLIENT_SILENCE_MS);
    return link;
}

/* A NULL method asks for a WebSocket. */
static void connect_link(client_link *link, const char *method, const char *path) {
    net_client *client = link->client;
    cc_buffer target = {0};
    cc_buffer_printf(&target, "%s%s", client->root, path);
    struct lws_client_connect_info info = {
        .context = client->lws,
        .address = client->address,
        .port = client->port,
        .host = client->authority,
        .path = cc_buffer_text(&target),
        .method = method,
        .local_protocol_name = PROTOCOLS[0].name,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .opaque_user_data = link,
    };
    struct lws *wsi = lws_client_connect_via_info(&info);
    cc_buffer_free(&target);
    if (!wsi)
        client_link_end(link, "could not connect");
    else if (!link->ended)
        link->wsi = wsi;
}

cc_status net_client_request(net_client *self, const char *path, const char *token,
                             const char *json, client_handlers handlers, cc_error *err) {
    if (token && (strlen(token) > CLIENT_TOKEN_SIZE - sizeof "Bearer " || strpbrk(token, "\r\n")))
        return cc_fail(err, CC_INVALID, "a token must be one short line");
    client_link *link = create_link(self, handlers);
    if (!link)
        return cc_out_of_memory(err);
    if (token)
        snprintf(link->authorization, sizeof link->authorization, "Bearer %s", token);
    if (json)
        client_link_send(link, json);
    connect_link(link, json ? "POST" : "GET", path);
    return CC_OK;
}

cc_status net_client_socket(net_client *self, const char *path, client_handlers handlers,
                            client_link **out, cc_error *err) {
    *out = create_link(self, handlers);
    if (!*out)
        return cc_out_of_memory(err);
    (*out)->is_socket = true;
    connect_link(*out, NULL, path);
    return CC_OK;
}

void client_link_send(client_link *link, const char *text) {
    static const uint8_t HEADROOM[LWS_PRE] = {0};
    cc_buffer_append(&link->outbox, HEADROOM, sizeof HEADROOM);
    cc_buffer_append(&link->outbox, text, strlen(text) + 1);
    if (link->outbox.failed)
        client_link_end(link, "out of memory");
    if (link->open && link->wsi)
        lws_callback_on_writable(link->wsi);
}

/* Closing first, with records unread, would reset the connection and lose the last messages. */
void client_link_close(client_link *link) {
    if (!link)
        return;
    link->closing = true;
    if (link->open && link->wsi)
        wakeup_in(&link->deadline, LINGER_MS);
    else
        client_link_end(link, "closed");
}
