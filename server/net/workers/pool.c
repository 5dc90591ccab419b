#include "server/net/workers/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/net/limits/admission.h"
#include "server/net/workers/feed_key.h"
#include "server/net/ws/socket.h"

enum {
    REPORT_MS = 100,
    MOST_WAITING_BYTES = 16 * 1024 * 1024, /* a worker this far behind catches up by snapshots */
};

static void receive_update(const letter *mail) {
    net_worker *self = mail->to;
    if (self->feeds)
        feed_importer_receive(self->feeds,
                              &(feed_update){mail->kind, mail->text, mail->sequence, mail->bytes});
}

static void send_update(void *context, const feed_update *update) {
    worker_pool *self = context;
    for (net_worker *each = self->workers; each < self->workers + self->size; each++) {
        if (mailbox_waiting_bytes(&each->inbox) < MOST_WAITING_BYTES)
            mailbox_post(&each->inbox, (letter){.open = receive_update,
                                                .to = each,
                                                .kind = update->kind,
                                                .sequence = update->sequence,
                                                .text = update->key,
                                                .bytes = update->records});
    }
}

static void receive_request(const letter *mail) {
    const net_worker *from = mail->to;
    feed_exporter_receive(from->owner->feeds, from->name,
                          &(feed_request){mail->kind, mail->text, mail->number});
}

static void send_request(void *context, const feed_request *request) {
    net_worker *self = context;
    mailbox_post(&self->owner->inbox, (letter){.open = receive_request,
                                               .to = self,
                                               .kind = request->kind,
                                               .number = request->viewers,
                                               .text = request->key});
}

static feed *find_original(void *context, const char *key) {
    const net_config *config = &((worker_pool *)context)->main->config;
    return net_find_by_key(config->find_feed, config->context, key);
}

static feed *find_copy(void *context, const char *id, const net_query *query) {
    return net_find_imported(((net_worker *)context)->feeds, id, query);
}

static void receive_report(const letter *mail) {
    net_worker *from = mail->to;
    memcpy(&from->reported, mail->bytes.bytes, sizeof from->reported);
    net_pace_listener(from->owner->main);
}

static void report(void *context) {
    net_worker *self = context;
    net_counters now = net_count(self->server);
    if (memcmp(&now, &self->last_report, sizeof now) != 0)
        mailbox_post(
            &self->owner->inbox,
            (letter){.open = receive_report, .to = self, .bytes = {(uint8_t *)&now, sizeof now}});
    self->last_report = now;
    wakeup_in(&self->report, REPORT_MS);
}

void worker_pool_add_counters(const worker_pool *self, net_counters *sum) {
    for (int i = 0; i < self->size; i++) {
        const net_counters *part = &self->workers[i].reported;
        sum->connections += part->connections;
        sum->spectators += part->spectators;
        sum->players += part->players;
        sum->accepted += part->accepted;
        sum->refused += part->refused;
        sum->http_requests += part->http_requests;
        sum->messages_received += part->messages_received;
        sum->messages_sent += part->messages_sent;
        sum->bytes_sent += part->bytes_sent;
        sum->snapshots_sent += part->snapshots_sent;
        sum->slow_dropped += part->slow_dropped;
        sum->silent_dropped += part->silent_dropped;
        sum->protocol_errors += part->protocol_errors;
        sum->batch_ms = part->batch_ms > sum->batch_ms ? part->batch_ms : sum->batch_ms;
    }
}

static void adopt(const letter *mail) {
    connection_adopt(((net_worker *)mail->to)->server, mail->number);
}

/* The listener defers a socket until it has data. If that is too little to tell, the main loop
 * keeps it: it can serve spectators too. */
static bool asks_to_watch(int fd) {
    static const char START[] = "GET " SOCKET_WATCH_PATH;
    char seen[sizeof START - 1];
    return recv(fd, seen, sizeof seen, MSG_PEEK) == sizeof seen &&
           memcmp(seen, START, sizeof seen) == 0;
}

bool worker_pool_take(worker_pool *self, int fd) {
    if (!self->main->config.tls_cert && !asks_to_watch(fd))
        return false;
    net_worker *taker = &self->workers[self->next];
    self->next = (self->next + 1) % self->size;
    mailbox_post(&taker->inbox, (letter){.open = adopt, .to = taker, .number = fd});
    return true;
}

static void post_to_workers(worker_pool *self, void (*open)(const letter *)) {
    for (net_worker *each = self->workers; each < self->workers + self->size; each++) {
        if (each->running)
            mailbox_post(&each->inbox, (letter){.open = open, .to = each});
    }
}

static void expel_banned(const letter *mail) {
    admission_expel_banned(((net_worker *)mail->to)->server);
}

void worker_pool_expel_banned(worker_pool *self) {
    post_to_workers(self, expel_banned);
}

static void on_worker_ended(const letter *mail) {
    net_worker *from = mail->to;
    uv_thread_join(&from->thread);
    from->running = false;
    if (--from->owner->running == 0)
        net_resume_stop(from->owner->main);
}

static void leave_loop(void *context) {
    net_worker *self = context;
    wakeup_cancel(&self->report);
    feed_importer_destroy(self->feeds);
    self->feeds = NULL;
    uv_stop(&self->loop);
}

static void stop_worker(const letter *mail) {
    net_worker *self = mail->to;
    net_stop(self->server, leave_loop, self);
}

void worker_pool_stop(worker_pool *self) {
    post_to_workers(self, stop_worker);
}

static void work(void *context) {
    net_worker *self = context;
    pthread_setname_np(pthread_self(), "spectators");
    report(self);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    mailbox_post(&self->owner->inbox, (letter){.open = on_worker_ended, .to = self});
}

/* lws contexts are made and destroyed on the main thread while no worker runs, because lws has
 * unguarded globals, and closes one descriptor twice. */
static cc_status add_worker(worker_pool *owner, cc_error *err) {
    net_worker *self = &owner->workers[owner->size];
    if (uv_loop_init(&self->loop) != 0 || !mailbox_init(&self->inbox, &self->loop))
        return cc_fail(err, CC_IO, "too few file descriptors for the workers");
    self->owner = owner;
    snprintf(self->name, sizeof self->name, "%d", owner->size++);
    self->clock = scheduler_create(&self->loop);
    self->feeds = feed_importer_create(self->clock, (feed_importer_hooks){send_request, self});
    if (!self->clock || !self->feeds)
        return cc_out_of_memory(err);
    wakeup_init(&self->report, self->clock, report, self);
    net_config config = owner->main->config;
    config.context = self;
    config.on_request = worker_forward_request;
    config.find_feed = find_copy;
    config.play = WORKER_PLAY_HANDLERS;
    return net_create_for_worker(&self->loop, self->clock, &config, owner->main, &self->server,
                                 err);
}

cc_status worker_pool_start(net *main, uv_loop_t *loop, cc_error *err) {
    int wanted = main->config.workers;
    worker_pool *self = calloc(1, sizeof *self + (size_t)wanted * sizeof *self->workers);
    if (!self || !mailbox_init(&self->inbox, loop)) {
        free(self);
        return cc_out_of_memory(err);
    }
    main->pool = self;
    self->main = main;
    self->feeds =
        feed_exporter_create(main->clock, (feed_exporter_hooks){find_original, send_update, self});
    cc_status status = self->feeds ? CC_OK : cc_out_of_memory(err);
    while (!status && self->size < wanted)
        status = add_worker(self, err);
    for (net_worker *each = self->workers; !status && each < self->workers + wanted; each++) {
        each->running = uv_thread_create(&each->thread, work, each) == 0;
        self->running += each->running;
        if (!each->running)
            status = cc_fail(err, CC_IO, "cannot start %d threads", wanted);
    }
    return status;
}

void worker_pool_detach(worker_pool *self) {
    mailbox_close(&self->inbox, NULL, NULL);
    feed_exporter_destroy(self->feeds);
}

/* The inbox stayed open, because the API may answer a request after the worker has ended. */
static void destroy_worker(net_worker *self) {
    mailbox_close(&self->inbox, NULL, NULL);
    feed_importer_destroy(self->feeds);
    if (self->server && self->server->lws)
        lws_context_destroy(self->server->lws);
    scheduler_destroy(self->clock);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    net_destroy(self->server);
    uv_loop_close(&self->loop);
}

void worker_pool_destroy(worker_pool *self) {
    for (int i = 0; self && i < self->size; i++)
        destroy_worker(&self->workers[i]);
    free(self);
}
