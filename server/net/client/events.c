/* What lws tells a client's links. */
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>

#include "server/net/client/link.h"

enum { KEEP = 0, HANG_UP = -1, READ_BYTES = 16 * 1024 };

static char *next_outgoing(const client_link *link) {
    return link->sent < link->outbox.size ? (char *)link->outbox.bytes + link->sent + LWS_PRE
                                          : NULL;
}

static bool write_next(client_link *link, struct lws *wsi, enum lws_write_protocol kind) {
    char *text = next_outgoing(link);
    size_t size = strlen(text);
    link->sent += LWS_PRE + size + 1;
    return lws_write(wsi, (uint8_t *)text, size, kind) >= 0;
}

static int add_header(struct lws *wsi, const char *name, const char *value, uint8_t **at,
                      uint8_t *end) {
    return lws_add_http_header_by_name(wsi, (const uint8_t *)name, (const uint8_t *)value,
                                       (int)strlen(value), at, end);
}

static int add_headers(client_link *link, struct lws *wsi, uint8_t **at, size_t room) {
    uint8_t *end = *at + room;
    if (link->authorization[0] && add_header(wsi, "authorization:", link->authorization, at, end))
        return HANG_UP;
    if (link->is_socket || !next_outgoing(link))
        return KEEP;
    if (add_header(wsi, "content-type:", "application/json", at, end) ||
        lws_add_http_header_content_length(wsi, strlen(next_outgoing(link)), at, end))
        return HANG_UP;
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return KEEP;
}

static int write_body(client_link *link, struct lws *wsi) {
    lws_client_http_body_pending(wsi, 0);
    return !next_outgoing(link) || write_next(link, wsi, LWS_WRITE_HTTP_FINAL) ? KEEP : HANG_UP;
}

/* lws passes what it reads here to LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ. */
static int pull_body(struct lws *wsi) {
    char space[LWS_PRE + READ_BYTES], *start = space + LWS_PRE;
    int size = READ_BYTES;
    return lws_http_client_read(wsi, &start, &size) < 0 ? HANG_UP : KEEP;
}

static bool collect(client_link *link, const void *bytes, size_t size) {
    if (!link->closing)
        wakeup_in(&link->deadline, CLIENT_SILENCE_MS);
    cc_buffer_append(&link->inbox, bytes, size);
    if (link->inbox.failed || link->inbox.size > CLIENT_MAX_BYTES)
        client_link_end(link, "the server sent too much at once");
    return !link->ended;
}

static void open_socket(client_link *link, struct lws *wsi) {
    int on = 1;
    setsockopt(lws_get_socket_fd(wsi), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    link->open = true;
    lws_callback_on_writable(wsi);
}

static int write_message(client_link *link, struct lws *wsi) {
    if (next_outgoing(link)) {
        lws_callback_on_writable(wsi);
        return write_next(link, wsi, LWS_WRITE_TEXT) ? KEEP : HANG_UP;
    }
    cc_buffer_clear(&link->outbox);
    link->sent = 0;
    return KEEP;
}

static void receive_piece(client_link *link, struct lws *wsi, const void *bytes, size_t size) {
    if (!collect(link, bytes, size) || !lws_is_final_fragment(wsi))
        return;
    if (!link->closing)
        link->handlers.on_message(link->handlers.context, cc_buffer_span(&link->inbox),
                                  lws_frame_is_binary(wsi));
    cc_buffer_clear(&link->inbox);
}

static void lose(client_link *link, struct lws *wsi, const char *why) {
    lws_set_opaque_user_data(wsi, NULL);
    link->wsi = NULL;
    client_link_end(link, why);
}

int client_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    (void)user;
    client_link *link = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!link)
        return reason == LWS_CALLBACK_RECEIVE_CLIENT_HTTP ? HANG_UP : KEEP;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_headers(link, wsi, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        return write_body(link, wsi);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        link->ending.status = link->is_socket ? 0 : (int)lws_http_client_http_response(wsi);
        return KEEP;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return pull_body(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        collect(link, in, size);
        return KEEP;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        client_link_end(link, NULL);
        return KEEP;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        open_socket(link, wsi);
        return KEEP;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_message(link, wsi);
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive_piece(link, wsi, in, size);
        return KEEP;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        link->ending.status = size >= 2 ? lws_ser_ru16be(in) : 0;
        return KEEP;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        lose(link, wsi, "could not connect");
        return KEEP;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        lose(link, wsi, "the connection was closed");
        return KEEP;
    default:
        return KEEP;
    }
}
