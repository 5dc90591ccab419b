#include "server/nats/origin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "server/base/text.h"
#include "server/nats/messages.h"
#include "server/nats/shared_bans.h"

struct origin {
    origin_config config;
    char url[ORIGIN_URL_SIZE];
    bus *bus; /* NULL once stopped */
    feed_exporter *exporter;
    shared_bans bans;
    scheduler *clock;
    wakeup announcement;
    LIST_HEAD(, relayed_request) unanswered;
};

typedef struct relayed_request {
    http_request request; /* first, so that a request leads back to its relayed_request */
    origin *owner;
    wakeup given_up; /* by the relay */
    LIST_ENTRY(relayed_request) link;
    char relay[BUS_TOPIC_SIZE], ticket[BUS_TOPIC_SIZE];
    token_digest token; /* these two are a POST's */
    char address[NET_ADDRESS_SIZE];
    char path_and_body[];
} relayed_request;

/* With no query there is no caster's token, so this can only be the delayed feed. */
static feed *find_public_feed(void *context, const char *id) {
    const origin *self = context;
    return self->config.find_feed(self->config.context, id, &(net_query){0});
}

static void publish_update(void *context, const feed_update *update) {
    const origin *self = context;
    send_update(self->bus, update);
}

static void on_watch(void *context, const char *topic, cc_span message) {
    (void)topic;
    origin *self = context;
    const char *relay;
    feed_request request;
    if (read_watch(message, &relay, &request))
        feed_exporter_receive(self->exporter, relay, &request);
}

static void send_back(http_request *request, const http_response *response) {
    relayed_request *self = (relayed_request *)request;
    if (http_response_body(response).size > BUS_MAX_MESSAGE_BYTES) {
        http_respond_error(request, 502, "that is too large for a relay; ask the origin");
        return;
    }
    if (self->owner->bus)
        send_answer(self->owner->bus, self->relay, self->ticket, response);
    wakeup_cancel(&self->given_up);
    LIST_REMOVE(self, link);
    cc_buffer_free(&request->query.pairs);
    free(self);
}

static void abandon(void *context) {
    relayed_request *self = context;
    self->request.abandoned = true;
    wakeup_cancel(&self->given_up);
}

/* A GET without a query, which awaits its answer. NULL if out of memory. */
static relayed_request *begin_request(origin *self, const char *relay, const char *ticket,
                                      const char *path, cc_span body) {
    size_t path_size = strlen(path) + 1;
    relayed_request *job = calloc(1, sizeof *job + path_size + body.size + 1);
    if (!job)
        return NULL;
    job->owner = self;
    job->request = (http_request){
        .method = "GET",
        .path = memcpy(job->path_and_body, path, path_size),
        .address = "relay",
        .body = {memcpy(job->path_and_body + path_size, body.bytes, body.size), body.size},
        .respond = send_back};
    text_copy(job->relay, sizeof job->relay, relay);
    text_copy(job->ticket, sizeof job->ticket, ticket);
    LIST_INSERT_HEAD(&self->unanswered, job, link);
    wakeup_init(&job->given_up, self->clock, abandon, job);
    wakeup_in(&job->given_up, ANSWER_PATIENCE_MS);
    return job;
}

static void on_question(void *context, const char *topic, cc_span message) {
    (void)topic;
    origin *self = context;
    relayed_question question;
    if (!read_question(message, &question))
        return;
    relayed_request *job =
        begin_request(self, question.relay, question.ticket, question.path, text_span(""));
    if (!job)
        return;
    cc_buffer_append(&job->request.query.pairs, question.query.bytes, question.query.size);
    self->config.on_request(self->config.context, &job->request);
}

static void on_post(void *context, const char *topic, cc_span message) {
    (void)topic;
    origin *self = context;
    relayed_post post;
    if (!read_post(message, &post))
        return;
    relayed_request *job = begin_request(self, post.relay, post.ticket, post.path, post.body);
    if (!job)
        return;
    job->token = post.token;
    text_copy(job->address, sizeof job->address, post.address);
    job->request.method = "POST";
    job->request.address = job->address;
    job->request.relayed_token = &job->token;
    self->config.on_request(self->config.context, &job->request);
}

static void announce(void *context) {
    origin *self = context;
    bus_publish(self->bus, TOPIC_ORIGIN, (cc_span){0},
                (cc_span){(const uint8_t *)self->url, strlen(self->url)});
    shared_bans_publish(&self->bans);
    wakeup_in(&self->announcement, ANNOUNCE_EVERY_MS);
}

cc_status origin_start(struct uv_loop_s *loop, scheduler *clock, const origin_config *config,
                       origin **out, cc_error *err) {
    const char *url = config->public_url;
    origin *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->config = *config;
    self->clock = clock;
    snprintf(self->url, sizeof self->url, "%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/");
    wakeup_init(&self->announcement, clock, announce, self);
    cc_status status = bus_create(loop, &config->nats, &self->bus, err);
    if (status)
        return status;
    self->exporter =
        feed_exporter_create(clock, (feed_exporter_hooks){find_public_feed, publish_update, self});
    if (!self->exporter || !bus_subscribe(self->bus, TOPIC_WATCH, on_watch, self) ||
        !bus_subscribe(self->bus, TOPIC_ASK, on_question, self) ||
        !bus_subscribe(self->bus, TOPIC_POST, on_post, self) ||
        !shared_bans_offer(&self->bans, self->bus, config->serving))
        return cc_out_of_memory(err);
    announce(self);
    return CC_OK;
}

bool origin_is_connected(const origin *self) {
    return self->bus && bus_is_connected(self->bus);
}

void origin_stop(origin *self) {
    if (!self)
        return;
    wakeup_cancel(&self->announcement);
    for (relayed_request *job = LIST_FIRST(&self->unanswered); job; job = LIST_NEXT(job, link))
        abandon(job);
    feed_exporter_destroy(self->exporter);
    bus_destroy(self->bus);
    self->bus = NULL;
}

void origin_destroy(origin *self) {
    free(self);
}
