#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "server/net/connection.h"
#include "server/net/socket.h"

enum {
    MOST_FILES = 1 << 20, /* lws allocates a table of this size */
    OTHER_FILES = 64,     /* left for the database, the loop and the like */
    HTTP_RESERVE = 128,   /* connections that WebSockets cannot take from pages and the API */
    STOP_GRACE_MS = 1000,
    /* Our own deadlines come first: they run on the scheduler, which tests can drive. */
    LWS_TIMEOUT_S = 90,
};

_Static_assert((int)NET_BATCH_AUTOMATIC == (int)FANOUT_AUTOMATIC &&
                   (int)NET_BATCH_MAX_MS == (int)FANOUT_MAX_BATCH_MS,
               "spectator_batch_ms goes to the fan-out as it is");

/* The receive buffer is most of a socket's memory, and would also cap each send. */
static const struct lws_protocols PROTOCOLS[] = {
    {.name = "cavecast",
     .callback = connection_on_event,
     .rx_buffer_size = 128,
     .tx_packet_size = 64 * 1024},
    {0},
};

/* lws would keep a ping timer per socket in one sorted list, which makes a connect cost O(n). */
static const lws_retry_bo_t NO_LWS_PINGS = {0};

/* Before the context is made, because lws sizes its tables by the limit. */
static int raise_file_limit(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max < MOST_FILES ? files.rlim_max : MOST_FILES;
    setrlimit(RLIMIT_NOFILE, &files);
    return (int)files.rlim_cur;
}

/* `reserve`, or a quarter of `total` if that is less. */
static int reserve_from(int total, int reserve) {
    return total / 4 < reserve ? total / 4 : reserve;
}

static cc_status set_limits(net *self, cc_error *err) {
    int files = raise_file_limit(), wanted = self->config.max_connections;
    int most_connections = files - reserve_from(files, OTHER_FILES);
    int http_reserve = reserve_from(most_connections, HTTP_RESERVE);
    int most_sockets = most_connections - http_reserve;
    if (wanted > most_sockets)
        return cc_fail(err, CC_LIMIT, "the limit of %d open files allows %d connections, not %d",
                       files, most_sockets, wanted);
    self->max_sockets = wanted > 0 ? wanted : most_sockets;
    self->max_connections = self->max_sockets + http_reserve;
    return CC_OK;
}

static cc_status start_lws(net *self, uv_loop_t *loop, cc_error *err) {
    void *loops[] = {loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = loops,
        .pcontext = &self->lws,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .retry_and_idle_policy = &NO_LWS_PINGS,
        .max_http_header_data = NET_MAX_HEADER_BYTES,
        .timeout_secs = LWS_TIMEOUT_S,
        .timeout_secs_ah_idle = LWS_TIMEOUT_S,
        .keepalive_timeout = LWS_TIMEOUT_S,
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
    fanout_destroy(self->spectators);
    self->spectators = NULL;
    lws_context_destroy(self->lws);
    if (self->on_stopped)
        self->on_stopped(self->stop_context);
}

cc_status net_create(uv_loop_t *loop, scheduler *clock, const net_config *config, net **out,
                     cc_error *err) {
    *out = NULL;
    net *self = malloc(sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    *self = (net){.config = *config, .clock = clock};
    wakeup_init(&self->stop, clock, finish_stop, self);
    signal(SIGPIPE, SIG_IGN);

    cc_status status = listener_bind(&self->listener, config->bind, config->port, err);
    if (status == CC_OK)
        status = set_limits(self, err);
    if (status == CC_OK) {
        self->spectators = fanout_create(clock, config->spectator_batch_ms, socket_serve_viewer);
        status = self->spectators ? start_lws(self, loop, err) : cc_out_of_memory(err);
    }
    if (status != CC_OK) {
        listener_close(&self->listener);
        fanout_destroy(self->spectators);
        net_destroy(self);
        return status;
    }
    listener_start(&self->listener, loop, clock, connection_adopt, self);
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
    return counters;
}

/* Destroying the lws context sends no close frames, so clients are closed first. */
void net_stop(net *self, void (*on_stopped)(void *), void *context) {
    if (self->stopping)
        return;
    self->stopping = true;
    self->on_stopped = on_stopped;
    self->stop_context = context;
    listener_close(&self->listener);
    for (connection *client = LIST_FIRST(&self->connections); client;
         client = LIST_NEXT(client, link)) {
        if (client->socket)
            socket_close(client->socket, LWS_CLOSE_STATUS_GOINGAWAY);
        else if (!client->exchange)
            shutdown(lws_get_socket_fd(client->wsi), SHUT_RDWR);
    }
    wakeup_in(&self->stop, LIST_EMPTY(&self->connections) ? 0 : STOP_GRACE_MS);
}

/* On a foreign loop lws needs a second call, after its handles have closed. */
void net_destroy(net *self) {
    if (!self)
        return;
    if (self->lws)
        lws_context_destroy(self->lws);
    cc_buffer_free(&self->frame);
    free(self);
}
