#include "server/net/listener.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/net/limits/address.h"

enum {
    /* Under TLS each holds a 16 KiB header table until it is read, and the heap keeps that peak. */
    ACCEPTS_PER_TURN = 16,
    BACKLOG = 65535, /* the kernel lowers it to net.core.somaxconn */
    RETRY_MS = 250,
    DEFER_ACCEPT_S = 10,
    UNSENT_BYTES = 128 * 1024,
};

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

static bool listen_on(net_listener *self, socket_endpoint *at) {
    self->fd = socket(at->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (self->fd < 0)
        return false;
    set_option(self->fd, SOL_SOCKET, SO_REUSEADDR, 1);
    set_option(self->fd, IPPROTO_TCP, TCP_NODELAY, 1); /* accepted sockets inherit it */
    /* Or the kernel would hold megabytes of an answer for each slow reader, outside the budget. */
    set_option(self->fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES);
    /* A client that has sent nothing yet costs us no descriptor and no header table. */
    set_option(self->fd, IPPROTO_TCP, TCP_DEFER_ACCEPT, DEFER_ACCEPT_S);
    if (at->any.sa_family == AF_INET6)
        set_option(self->fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    socklen_t size = sizeof *at;
    return bind(self->fd, &at->any, size) == 0 && listen(self->fd, BACKLOG) == 0 &&
           getsockname(self->fd, &at->any, &size) == 0;
}

static bool is_wildcard(const socket_endpoint *at) {
    return at->any.sa_family == AF_INET6 ? IN6_IS_ADDR_UNSPECIFIED(&at->v6.sin6_addr)
                                         : at->v4.sin_addr.s_addr == INADDR_ANY;
}

/* The first IPv4 address that other machines can reach, or else loopback. */
static socket_endpoint reachable_address(void) {
    socket_endpoint found = {0};
    uv_ip4_addr("127.0.0.1", 0, &found.v4);
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return found;
    for (int i = count - 1; i >= 0; i--) {
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET)
            found.v4 = interfaces[i].address.address4;
    }
    uv_free_interface_addresses(interfaces, count);
    return found;
}

cc_status listener_bind(net_listener *self, const char *scheme, const char *address, int port,
                        cc_error *err) {
    *self = (net_listener){.fd = -1};
    const char *numeric = strcmp(address, "localhost") == 0 ? "127.0.0.1" : address;
    socket_endpoint at = {0};
    if (uv_ip4_addr(numeric, port, &at.v4) != 0 && uv_ip6_addr(numeric, port, &at.v6) != 0)
        return cc_fail(err, CC_INVALID, "cannot listen on \"%s\": not an IP address", address);
    if (!listen_on(self, &at)) {
        cc_describe(err, "cannot listen on %s port %d: %s", address, port, uv_strerror(-errno));
        listener_close(self);
        return CC_IO;
    }
    self->port = ntohs(at.any.sa_family == AF_INET6 ? at.v6.sin6_port : at.v4.sin_port);
    if (is_wildcard(&at))
        at = reachable_address();
    char name[INET6_ADDRSTRLEN];
    uv_ip_name(&at.any, name, sizeof name);
    snprintf(self->url, sizeof self->url,
             at.any.sa_family == AF_INET6 ? "%s://[%s]:%d/" : "%s://%s:%d/", scheme, name,
             self->port);
    return CC_OK;
}

static void update_polling(void *context);

static bool is_exhaustion(int error) {
    return error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM;
}

static void accept_some(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    net_listener *self = poll->data;
    for (int i = 0; i < ACCEPTS_PER_TURN && !self->paused; i++) {
        int fd = accept4(self->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0) {
            if (is_exhaustion(errno)) {
                log_warn("cannot accept a connection: %s", uv_strerror(-errno));
                wakeup_in(&self->retry, RETRY_MS);
                uv_poll_stop(poll);
            }
            return;
        }
        self->on_accept(self->context, fd);
    }
}

static void update_polling(void *context) {
    net_listener *self = context;
    if (self->paused)
        uv_poll_stop(&self->poll);
    else
        uv_poll_start(&self->poll, UV_READABLE, accept_some);
}

void listener_start(net_listener *self, uv_loop_t *loop, scheduler *clock,
                    void (*on_accept)(void *, int), void *context) {
    self->on_accept = on_accept;
    self->context = context;
    wakeup_init(&self->retry, clock, update_polling, self);
    uv_poll_init_socket(loop, &self->poll, self->fd);
    self->poll.data = self;
    update_polling(self);
}

void listener_pause(net_listener *self, bool paused) {
    if (self->fd < 0 || self->paused == paused)
        return;
    self->paused = paused;
    update_polling(self);
}

void listener_close(net_listener *self) {
    if (self->fd < 0)
        return;
    if (self->on_accept) {
        wakeup_cancel(&self->retry);
        uv_close((uv_handle_t *)&self->poll, NULL);
    }
    close(self->fd);
    self->fd = -1;
    self->paused = true;
}
