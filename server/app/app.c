#include "server/app/app.h"

#include <stdlib.h>
#include <string.h>

#include "server/app/drain.h"
#include "server/api/admin/rooms.h"
#include "server/api/admin/status.h"
#include "server/api/routes.h"
#include "server/people/admin_token.h"
#include "server/app/savings.h"
#include "server/app/play_socket.h"
#include "server/app/recorder.h"
#include "server/director/broadcasts.h"
#include "server/editor/editor.h"
#include "server/room/tv.h"
#include "server/caves/generated.h"
#include "server/tournament/live/tournaments.h"

struct app {
    room_host host;
    api_services services;
    tv *tv;
    editor *editor;
    generated_caves *generated;
    tournament_observer broadcasts;
    tournaments *tournaments;
    api *api;
    net *net;
    origin *origin;
    bans *bans;
    vitals vitals;
    lateness ticks;
    drain drain;
    int drain_seconds;
    bool stopping;
};

static void on_request(void *context, http_request *request) {
    app *self = context;
    const char *objection = bans_objection(self->bans, request->token);
    if (objection)
        http_respond_error(request, 403, objection);
    else
        api_handle(self->api, request);
}

static feed *find_feed(void *context, const char *id, const net_query *query) {
    app *self = context;
    feed *shown = tournaments_find_feed(self->tournaments, id, net_query_get(query, "caster"));
    if (shown)
        return shown;
    if (strcmp(id, "tv") == 0)
        return tv_feed(self->tv);
    room *found = directory_find(self->services.rooms, id);
    return found && found->visibility != ROOM_HIDDEN ? found->out.feed : NULL;
}

static void *on_play_open(void *context, net_socket *socket, const char *id,
                          const net_query *query) {
    app *self = context;
    (void)query;
    return play_socket_open(self->services.rooms, self->bans, socket, id);
}

static cc_status start_rooms(app *self, const app_config *config, cc_error *err) {
    self->services.rooms = directory_create(&self->host, config->room_limit);
    if (!self->services.rooms)
        return cc_out_of_memory(err);
    return tv_create(&self->host, self->services.rooms, &self->tv, err);
}

static cc_status start_tournaments(app *self, cc_error *err) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    self->broadcasts = broadcasts_observer(self->host.clock);
    self->tournaments = tournaments_create(&(tournaments_config){
        .observer = &self->broadcasts,
        .host = &self->host,
        .rooms = self->services.rooms,
        .store = self->services.store,
        .epoch_ms = now.tv_sec * 1000 + now.tv_usec / 1000 - scheduler_now_ms(self->host.clock),
    });
    if (!self->tournaments)
        return cc_out_of_memory(err);
    tournaments_add_routes(self->tournaments, self->api);
    api_add_routes(self->api, BROADCAST_ROUTES, self->tournaments);
    return CC_OK;
}

static cc_status start_api(app *self, const app_config *config, cc_error *err) {
    static const api_route *const TABLES[] = {
        STATUS_ROUTES, CAVE_ROUTES,        QR_ROUTES,     ROOM_ROUTES,
        MATCH_ROUTES,  LEADERBOARD_ROUTES, PLAYER_ROUTES,
    };
    char admin_hash[SHA256_HEX_SIZE] = "";
    admin_token_load(config->data_dir, admin_hash);
    self->api = api_create(admin_hash);
    if (!self->api)
        return cc_out_of_memory(err);
    for (size_t i = 0; i < CC_COUNT_OF(TABLES); i++)
        api_add_routes(self->api, TABLES[i], &self->services);
    return CC_OK;
}

static cc_status start_editor(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    cc_status status =
        editor_create(loop, &self->services, config->published_limit, &self->editor, err);
    if (!status)
        editor_add_routes(self->editor, self->api);
    return status;
}

static cc_status start_net(app *self, uv_loop_t *loop, net_config config, cc_error *err) {
    config.context = self;
    config.on_request = on_request;
    config.find_feed = find_feed;
    config.play = (net_play_handlers){on_play_open, play_socket_message, play_socket_closed};
    return net_create(loop, self->host.clock, &config, &self->net, err);
}

static cc_status start_origin(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    origin_config relaying = {.nats = config->nats,
                              .public_url = config->public_url ? config->public_url : app_url(self),
                              .context = self,
                              .on_request = on_request,
                              .find_feed = find_feed};
    return origin_start(loop, self->host.clock, &relaying, &self->origin, err);
}

static void on_drained(void *context) {
    app_stop(context);
}

static cc_status start_admin(app *self, const app_config *config, cc_error *err) {
    self->drain_seconds = config->drain_seconds;
    self->drain = (drain){.rooms = self->services.rooms,
                          .tournaments = self->tournaments,
                          .on_drained = on_drained,
                          .context = self};
    self->vitals = (vitals){&self->services, self->api, self->net, self->tournaments, self->origin};
    api_add_routes(self->api, VITALS_ROUTES, &self->vitals);
    api_add_routes(self->api, MODERATION_ROUTES, &self->services);
    return bans_create(&self->services, self->net, self->api, &self->bans, err);
}

cc_status app_start(uv_loop_t *loop, const app_config *config, catalog *sets, app **out,
                    cc_error *err) {
    app *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->host = (room_host){.clock = scheduler_create(loop),
                             .catalog = sets,
                             .recorder = recorder_for(&self->services),
                             .savings = savings_for(&self->services),
                             .ticks = &self->ticks,
                             .chat = config->chat};
    self->services = (api_services){.host = &self->host, .catalog = sets};
    cc_status status = self->host.clock ? CC_OK : cc_out_of_memory(err);
    if (!status)
        status = store_open(loop, config->data_dir, &self->services.store, err);
    if (!status)
        status = start_rooms(self, config, err);
    if (!status)
        status = start_api(self, config, err);
    if (!status)
        status = start_editor(self, loop, config, err);
    if (!status)
        status = generated_caves_create(loop, sets, self->api, &self->generated, err);
    if (!status)
        status = start_tournaments(self, err);
    if (!status)
        status = start_net(self, loop, config->net, err);
    if (!status && config->nats.url)
        status = start_origin(self, loop, config, err);
    if (!status)
        status = start_admin(self, config, err);
    if (status)
        app_stop(self);
    return status;
}

const char *app_url(const app *self) {
    return net_url(self->net);
}

static void stop_services(void *context) {
    app *self = context;
    generated_caves_destroy(self->generated);
    editor_stop(self->editor);
    tournaments_stop(self->tournaments);
    store_close(self->services.store); /* early, as its last answers go to rooms */
    tv_destroy(self->tv);
    directory_destroy(self->services.rooms);
    scheduler_destroy(self->host.clock);
}

void app_drain(app *self) {
    if (self->stopping || directory_is_draining(self->services.rooms))
        app_stop(self);
    else
        drain_begin(&self->drain, self->host.clock, self->drain_seconds);
}

void app_stop(app *self) {
    if (self->stopping)
        return;
    self->stopping = true;
    drain_cancel(&self->drain);
    origin_stop(self->origin);
    if (self->net)
        net_stop(self->net, stop_services, self);
    else
        stop_services(self);
}

void app_destroy(app *self) {
    if (!self)
        return;
    net_destroy(self->net);
    editor_destroy(self->editor);
    origin_destroy(self->origin);
    bans_destroy(self->bans);
    api_destroy(self->api);
    tournaments_destroy(self->tournaments);
    free(self);
}
