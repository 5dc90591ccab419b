#include <signal.h>
#include <stdlib.h>

#include "server/base/log.h"
#include "server/net/limits/admission.h"
#include "server/net/stream.h"
#include "server/net/workers/pool.h"
#include "server/net/ws/socket.h"

enum {
    STOP_GRACE_MS = 1000,
    /* Our own deadlines come first: they run on the scheduler, which tests can drive. */
    LWS_TIMEOUT_S = 90,
    /* Under TLS, lws waits for a request for as long as a connection speaks HTTP with us. */
    LWS_REQUEST_TIMEOUT_S = 365 * 24 * 3600,
};

_Static_assert((int)NET_BATCH_AUTOMATIC == (int)FANOUT_AUTOMATIC &&
                   (int)NET_BATCH_MAX_MS == (int)FANOUT_MAX_BATCH_MS,
               "spectator_batch_ms goes to the fan-out as it is");

/* The receive buffer is allocated for each socket, and would also cap each send. lws echoes a ping
 * only as far as it fits there; room for all 125 bytes would take a spectator over 2 KB. */
#define PROTOCOL(rx_bytes)                                                                         \
    {                                                                                              \
        .name = "cavecast", .callback = connection_on_event, .rx_buffer_size = (rx_bytes),         \
        .tx_packet_size = 64 * 1024                                                                \
    }

static const struct lws_protocols PROTOCOLS[] = {PROTOCOL(48), {0}};
/* From 4.2 on, lws may drop a socket whose TLS record takes it more than ten reads. */
static const struct lws_protocols TLS_PROTOCOLS[] = {
    PROTOCOL(LWS_LIBRARY_VERSION_NUMBER >= 4002000 ? STREAM_RECORD_BYTES / 8 : 48), {0}};

/* lws would keep a ping timer per socket in one sorted list, which makes a connect cost O(n). */
static const lws_retry_bo_t NO_LWS_PINGS = {0};

static cc_status start_lws(net *self, uv_loop_t *loop, cc_error *err) {
    void *loops[] = {loop};
    if (self->config.tls_cert)
        self->unused_client_tls = SSL_CTX_new(TLS_client_method());
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (self->config.tls_cert ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .ssl_cert_filepath = self->config.tls_cert,
        .ssl_private_key_filepath = self->config.tls_key,
        .provided_client_ssl_ctx = self->unused_client_tls,
        .alpn = "http/1.1", /* over HTTP/2 a direct write would ignore flow control */
        .foreign_loops = loops,
        .pcontext = &self->lws,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = self->tls ? TLS_PROTOCOLS : PROTOCOLS,
        .retry_and_idle_policy = &NO_LWS_PINGS,
        .max_http_header_data = NET_MAX_HEADER_BYTES,
        .timeout_secs = LWS_TIMEOUT_S,
        .timeout_secs_ah_idle = LWS_REQUEST_TIMEOUT_S,
        .user = self,
        .uid = -1,
        .gid = -1,
    };
    lws_set_log_level(0, NULL);
    self->lws = lws_create_context(&info);
    if (!self->lws)
        return cc_fail(err, CC_IO,
                       "libwebsockets did not start; is libwebsockets-evlib-uv installed?");
    self->vhost = lws_create_vhost(self->lws, &info);
    return self->vhost ? CC_OK : cc_out_of_memory(err);
}

static void finish_stop(void *context) {
    net *self = context;
    for (connection *client = LIST_FIRST(&self->connections), *next; client; client = next) {
        next = LIST_NEXT(client, link);
        connection_drop(client);
        connection_free(client);
    }
    if (self->pool && self->pool->running > 0)
        return;
    if (self->pool)
        worker_pool_detach(self->pool);
    fanout_destroy(self->spectators);
    self->spectators = NULL;
    if (!self->is_worker && self->lws)
        lws_context_destroy(self->lws);
    if (self->on_stopped)
        self->on_stopped(self->stop_context);
}

void net_resume_stop(net *self) {
    if (!self->stop.pending)
        wakeup_in(&self->stop, 0);
}

static net *allocate(scheduler *clock, const net_config *config) {
    net *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (net){.config = *config, .clock = clock, .listener.fd = -1};
    wakeup_init(&self->stop, clock, finish_stop, self);
    return self;
}

static cc_status start_serving(net *self, uv_loop_t *loop, cc_error *err) {
    self->loop = loop;
    self->spectators =
        fanout_create(self->clock, self->config.spectator_batch_ms, socket_serve_viewer);
    return self->spectators ? start_lws(self, loop, err) : cc_out_of_memory(err);
}

cc_status net_create_for_worker(uv_loop_t *loop, scheduler *clock, const net_config *config,
                                const net *main, net **out, cc_error *err) {
    net *self = *out = allocate(clock, config);
    if (!self)
        return cc_out_of_memory(err);
    self->is_worker = true;
    self->limiter = main->limiter;
    self->tls = main->tls;
    return start_serving(self, loop, err);
}

void net_pace_listener(net *self) {
    listener_pause(&self->listener, self->limiter->connections >= self->limiter->max_connections);
}

/* A stop must wait, because it destroys the lws context; and with no connection left, one that a
 * wakeup began here would finish here too. */
void net_let_ticks_run(const net *self) {
    if (!self->stopping && !LIST_EMPTY(&self->connections))
        scheduler_run_due(self->clock);
}

static void on_accept(void *context, int fd) {
    net *self = context;
    self->limiter->connections++;
    net_pace_listener(self);
    if (!self->pool || !worker_pool_take(self->pool, fd))
        connection_adopt(self, fd);
}

/* What has started can only be undone by running the loop. */
static void abandon_start(net *self, uv_loop_t *loop) {
    net_stop(self, NULL, NULL);
    while (self->pool && self->pool->running > 0)
        uv_run(loop, UV_RUN_ONCE);
    wakeup_cancel(&self->stop);
    finish_stop(self);
    while (uv_run(loop, UV_RUN_NOWAIT) && uv_backend_timeout(loop) == 0)
        continue; /* handles are closing */
    net_destroy(self);
}

cc_status net_create(uv_loop_t *loop, scheduler *clock, const net_config *config, net **out,
                     cc_error *err) {
    *out = NULL;
    net *self = allocate(clock, config);
    if (!self)
        return cc_out_of_memory(err);
    signal(SIGPIPE, SIG_IGN);
    cc_status status = tls_identity_create(config->tls_cert, config->tls_key, &self->tls, err);
    if (!status)
        status = listener_bind(&self->listener, config->tls_cert ? "https" : "http", config->bind,
                               config->port, err);
    if (!status)
        status = limiter_create(config, &self->limiter, err);
    if (!status)
        status = start_serving(self, loop, err);
    if (!status && config->workers > 0)
        status = worker_pool_start(self, loop, err);
    if (status) {
        abandon_start(self, loop);
        return status;
    }
    listener_start(&self->listener, loop, clock, on_accept, self);
    *out = self;
    return CC_OK;
}

int net_port(const net *self) {
    return self->listener.port;
}

const char *net_url(const net *self) {
    return self->listener.url;
}

net_counters net_count(const net *self) {
    net_counters counters = self->counters;
    counters.batch_ms = self->spectators ? fanout_batch_ms(self->spectators) : 0;
    if (!self->is_worker)
        counters.buffered_bytes = (int64_t)budget_spent(self->limiter->memory);
    if (self->pool)
        worker_pool_add_counters(self->pool, &counters);
    return counters;
}

void net_reload_certificate(net *self) {
    cc_error err;
    if (!self->tls)
        return;
    if (tls_identity_reload(self->tls, &err) == CC_OK)
        log_info("reloaded the certificate in %s", self->config.tls_cert);
    else
        log_error("kept the old certificate: %s", err.message);
}

static void expel_banned(net *self) {
    admission_expel_banned(self);
    if (self->pool)
        worker_pool_expel_banned(self->pool);
}

cc_status net_ban(net *self, const char *address, cc_error *err) {
    net_address target;
    if (!address_parse(address, &target))
        return cc_fail(err, CC_INVALID, "that is not an IP address");
    if (address_is_loopback(&target) || limiter_trusts(self->limiter, &target))
        return cc_fail(err, CC_CONFLICT, "that address is this machine's or a proxy's");
    if (!limiter_set_banned(self->limiter, &target, true, scheduler_now_ms(self->clock)))
        return cc_out_of_memory(err);
    expel_banned(self);
    return CC_OK;
}

void net_unban(net *self, const char *address) {
    net_address target;
    if (address_parse(address, &target))
        limiter_set_banned(self->limiter, &target, false, scheduler_now_ms(self->clock));
}

void net_list_bans(net *self, cc_buffer *out) {
    limiter_list_bans(self->limiter, out);
}

int net_count_ban_changes(const net *self) {
    return self->limiter->ban_changes;
}

bool net_replace_bans(net *self, cc_span list) {
    if (self->stopping)
        return true;
    bool replaced = limiter_replace_bans(self->limiter, list, scheduler_now_ms(self->clock));
    expel_banned(self);
    return replaced;
}

/* Destroying the lws context sends no close frames, so clients are closed first. */
void net_stop(net *self, void (*on_stopped)(void *), void *context) {
    if (self->stopping)
        return;
    self->stopping = true;
    self->on_stopped = on_stopped;
    self->stop_context = context;
    listener_close(&self->listener);
    if (self->pool)
        worker_pool_stop(self->pool);
    for (connection *client = LIST_FIRST(&self->connections); client;
         client = LIST_NEXT(client, link))
        connection_stop(client);
    wakeup_in(&self->stop, LIST_EMPTY(&self->connections) ? 0 : STOP_GRACE_MS);
}

/* On a foreign loop lws needs a second call, after its handles have closed. */
void net_destroy(net *self) {
    if (!self)
        return;
    if (self->lws)
        lws_context_destroy(self->lws);
    worker_pool_destroy(self->pool);
    if (!self->is_worker) {
        limiter_destroy(self->limiter);
        tls_identity_destroy(self->tls);
    }
    fanout_destroy(self->spectators);
    SSL_CTX_free(self->unused_client_tls);
    cc_buffer_free(&self->frame);
    free(self);
}
