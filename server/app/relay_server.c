#include "server/app/relay_server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/admin/metrics.h"
#include "server/api/router.h"
#include "server/base/json.h"
#include "server/nats/answers.h"
#include "server/nats/messages.h"
#include "server/nats/shared_bans.h"

enum { ORIGIN_SILENCE_MS = 5 * ANNOUNCE_EVERY_MS, NAME_SIZE = 17 };

struct relay_server {
    char name[NAME_SIZE];
    scheduler *clock;
    bus *bus;
    feed_importer *importer;
    answers *answers;
    net *net;
    shared_bans bans;
    char origin_url[ORIGIN_URL_SIZE]; /* empty until the origin is first heard */
    int64_t origin_heard_ms;
    bool stopping;
};

static void on_announcement(void *context, const char *topic, cc_span message) {
    (void)topic;
    relay_server *self = context;
    char url[ORIGIN_URL_SIZE] = "";
    if (message.size > 0 && message.size < sizeof url)
        memcpy(url, message.bytes, message.size);
    if (!is_origin_url(url))
        return;
    memcpy(self->origin_url, url, sizeof url);
    self->origin_heard_ms = scheduler_now_ms(self->clock);
    if (!self->stopping)
        shared_bans_report(&self->bans);
}

static bool hears_origin(const relay_server *self) {
    return self->origin_url[0] && bus_is_connected(self->bus) &&
           scheduler_now_ms(self->clock) - self->origin_heard_ms < ORIGIN_SILENCE_MS;
}

static void on_update(void *context, const char *topic, cc_span message) {
    (void)topic;
    relay_server *self = context;
    feed_update update;
    if (read_update(message, &update))
        feed_importer_receive(self->importer, &update);
}

/* A subscription that fails is tried again, as requests for a snapshot are repeated. */
static void request_feed(void *context, const feed_request *request) {
    relay_server *self = context;
    char topic[BUS_TOPIC_SIZE];
    topic_of_feed(request->key, topic);
    if (request->kind == FEED_UNWATCH)
        bus_unsubscribe(self->bus, topic);
    else if (!bus_subscribe(self->bus, topic, on_update, self))
        return;
    send_watch(self->bus, self->name, request);
}

/* A caster is refused rather than shown the delayed feed as if it were live. */
static feed *find_feed(void *context, const char *id, const net_query *query) {
    relay_server *self = context;
    bool is_public = bus_is_word(id) && !net_query_get(query, "caster");
    return is_public ? feed_importer_find(self->importer, id) : NULL;
}

enum { REFERRAL_SIZE = ORIGIN_URL_SIZE + 64 };

static const char *referral(const relay_server *self, char out[REFERRAL_SIZE]) {
    snprintf(out, REFERRAL_SIZE, "this server is only for watching; play at %s",
             self->origin_url[0] ? self->origin_url : "the game server");
    return out;
}

static void *on_play_open(void *context, net_socket *socket, const char *id,
                          const net_query *query) {
    (void)id;
    (void)query;
    char text[REFERRAL_SIZE];
    net_fail(socket, NET_FULL, referral(context, text));
    return NULL;
}

static void on_play_close(void *user) {
    (void)user;
}

static void answer_role(const relay_server *self, http_request *request) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "relay", true);
    json_add_optional(json, "origin", self->origin_url);
    api_respond_json(request, json);
}

static void answer_metrics(const relay_server *self, http_request *request) {
    cc_buffer text = {0};
    metrics_describe_build(&text, "relay");
    metrics_describe_process(&text, self->net);
    metrics_gauge(&text, "nats_connected", "1 while connected to NATS",
                  bus_is_connected(self->bus));
    metrics_gauge(&text, "origin_up", "1 while the origin is heard", hears_origin(self));
    http_respond(request, &(http_response){.status = text.failed ? 500 : 200,
                                           .content_type = METRICS_TYPE,
                                           .body = cc_buffer_span(&text)});
    cc_buffer_free(&text);
}

static bool is_for_origin(const char *path) {
    return strstr(path, "/api/") == path || api_route_of("GET", path);
}

static void pass_on(relay_server *self, http_request *request) {
    token_digest token;
    cc_error err;
    if (accounts_digest_token(request->token, &token, &err))
        http_respond_error(request, 401, err.message);
    else
        answers_pass_on(self->answers, request, &token);
}

static void on_request(void *context, http_request *request) {
    relay_server *self = context;
    const char *path = request->path;
    char text[REFERRAL_SIZE];
    bool is_get = strcmp(request->method, "GET") == 0;
    if (!is_get && !api_is_relayed(request->method, path))
        http_respond_error(request, 421, referral(self, text));
    else if (strcmp(path, "/api/role") == 0)
        answer_role(self, request);
    else if (strcmp(path, "/metrics") == 0)
        answer_metrics(self, request);
    else if (!is_for_origin(path))
        http_respond_error(request, 404, "there is no such route");
    else if (!hears_origin(self) || !self->answers)
        http_respond_error(request, 503, "the game server is out of reach; try again shortly");
    else if (is_get)
        answers_serve(self->answers, request);
    else
        pass_on(self, request);
}

static cc_status join_bus(relay_server *self, struct uv_loop_s *loop, const bus_config *nats,
                          cc_error *err) {
    cc_status status = bus_create(loop, nats, &self->bus, err);
    if (status)
        return status;
    self->importer = feed_importer_create(self->clock, (feed_importer_hooks){request_feed, self});
    self->answers = answers_create(self->clock, self->bus, self->name);
    bool made = self->importer && self->answers &&
                bus_subscribe(self->bus, TOPIC_ORIGIN, on_announcement, self);
    return made ? CC_OK : cc_out_of_memory(err);
}

cc_status relay_server_start(struct uv_loop_s *loop, net_config listening, const bus_config *nats,
                             relay_server **out, cc_error *err) {
    relay_server *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    secret_id(self->name, sizeof self->name);
    listening.context = self;
    listening.limits_of = api_limits_of;
    listening.on_request = on_request;
    listening.find_feed = find_feed;
    listening.play = (net_play_handlers){.on_open = on_play_open, .on_close = on_play_close};
    self->clock = scheduler_create(loop);
    cc_status status = self->clock ? join_bus(self, loop, nats, err) : cc_out_of_memory(err);
    if (!status)
        status = net_create(loop, self->clock, &listening, &self->net, err);
    if (!status && !shared_bans_follow(&self->bans, self->bus, self->net))
        status = cc_out_of_memory(err);
    if (status)
        relay_server_stop(self);
    return status;
}

const char *relay_server_url(const relay_server *self) {
    return net_url(self->net);
}

void relay_server_reload(relay_server *self) {
    net_reload_certificate(self->net);
}

static void leave_bus(void *context) {
    relay_server *self = context;
    feed_importer_destroy(self->importer);
    bus_destroy(self->bus);
    scheduler_destroy(self->clock);
}

void relay_server_stop(relay_server *self) {
    if (self->stopping)
        return;
    self->stopping = true;
    answers_destroy(self->answers);
    self->answers = NULL;
    if (self->net)
        net_stop(self->net, leave_bus, self);
    else
        leave_bus(self);
}

void relay_server_destroy(relay_server *self) {
    if (self)
        net_destroy(self->net);
    free(self);
}
