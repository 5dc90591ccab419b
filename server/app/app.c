#include "server/app/app.h"

#include <stdlib.h>
#include <string.h>

#include "server/api/routes.h"
#include "server/app/play_socket.h"
#include "server/room/tv.h"

struct app {
    room_host host;
    directory *rooms;
    tv *tv;
    api *api;
    room_api room_api;
    net *net;
    bool stopping;
};

static void on_request(void *context, http_request *request) {
    app *self = context;
    api_handle(self->api, request);
}

static feed *find_feed(void *context, const char *id, const net_query *query) {
    app *self = context;
    (void)query;
    if (strcmp(id, "tv") == 0)
        return tv_feed(self->tv);
    room *found = directory_find(self->rooms, id);
    return found && found->visibility != ROOM_HIDDEN ? found->out.feed : NULL;
}

static void *on_play_open(void *context, net_socket *socket, const char *id,
                          const net_query *query) {
    app *self = context;
    (void)query;
    return play_socket_open(self->rooms, socket, id);
}

static cc_status get_health(void *context, api_call *call, cc_error *err) {
    (void)context;
    (void)err;
    api_answer_bytes(call, "text/plain", (cc_span){(const uint8_t *)"ok\n", 3});
    return CC_OK;
}

static cc_status get_info(void *context, api_call *call, cc_error *err) {
    app *self = context;
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "version", CAVECAST_VERSION);
    cJSON_AddBoolToObject(call->answer, "chat", self->host.chat);
    cJSON *storage = cJSON_AddObjectToObject(call->answer, "storage");
    cJSON_AddBoolToObject(storage, "ok", true);
    cJSON_AddNullToObject(storage, "error");
    return CC_OK;
}

static const api_route STATUS_ROUTES[] = {
    {.method = "GET", .pattern = "/healthz", .handle = get_health},
    {.method = "GET", .pattern = "/api/info", .handle = get_info},
    {0},
};

static cc_status start_rooms(app *self, const app_config *config, cc_error *err) {
    self->rooms = directory_create(&self->host, config->room_limit);
    if (!self->rooms)
        return cc_out_of_memory(err);
    return tv_create(&self->host, self->rooms, &self->tv, err);
}

static void add_routes(app *self, catalog *sets) {
    self->room_api = (room_api){.rooms = self->rooms, .catalog = sets};
    api_add_routes(self->api, STATUS_ROUTES, self);
    api_add_routes(self->api, CAVE_ROUTES, sets);
    api_add_routes(self->api, ROOM_ROUTES, &self->room_api);
    api_add_routes(self->api, QR_ROUTES, NULL);
}

static cc_status start_net(app *self, uv_loop_t *loop, net_config config, cc_error *err) {
    config.context = self;
    config.on_request = on_request;
    config.find_feed = find_feed;
    config.play = (net_play_handlers){on_play_open, play_socket_message, play_socket_closed};
    return net_create(loop, self->host.clock, &config, &self->net, err);
}

cc_status app_start(uv_loop_t *loop, const app_config *config, catalog *sets, app **out,
                    cc_error *err) {
    app *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->host =
        (room_host){.clock = scheduler_create(loop), .catalog = sets, .chat = config->chat};
    self->api = api_create();
    cc_status status = self->host.clock && self->api ? CC_OK : cc_out_of_memory(err);
    if (!status)
        status = start_rooms(self, config, err);
    if (!status) {
        add_routes(self, sets);
        status = start_net(self, loop, config->net, err);
    }
    if (status)
        app_stop(self);
    return status;
}

const char *app_url(const app *self) {
    return net_url(self->net);
}

static void stop_rooms(void *context) {
    app *self = context;
    tv_destroy(self->tv);
    directory_destroy(self->rooms);
    scheduler_destroy(self->host.clock);
}

void app_stop(app *self) {
    if (self->stopping)
        return;
    self->stopping = true;
    if (self->net)
        net_stop(self->net, stop_rooms, self);
    else
        stop_rooms(self);
}

void app_destroy(app *self) {
    if (!self)
        return;
    net_destroy(self->net);
    api_destroy(self->api);
    free(self);
}
