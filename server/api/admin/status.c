/* How a server is doing: /metrics, and the figures on the admin page. */
#include "server/api/admin/metrics.h"
#include "server/api/handlers.h"
#include "server/base/json.h"

/* Without tries, since the moment at which one ends would tell how long it took. */
static int count_games(const directory *rooms) {
    int games = 0;
    for (int i = 0; i < directory_count(rooms); i++)
        games +=
            room_game_is_running(directory_at(rooms, i)) && !room_is_secret(directory_at(rooms, i));
    return games;
}

/* The server's own, which have no socket to be counted by. */
static int count_bots(const directory *rooms) {
    int bots = 0;
    for (int i = 0; i < directory_count(rooms); i++) {
        for (int number = 0; number < CC_MAX_PLAYERS; number++) {
            const player *who = room_player_at(directory_at(rooms, i), number);
            bots += who && player_is_own_bot(who);
        }
    }
    return bots;
}

/* Wherever they are connected: relays and the TV count too. */
static int count_viewers(const directory *rooms) {
    int viewers = 0;
    for (int i = 0; i < directory_count(rooms); i++)
        viewers += feed_viewers(room_feed(directory_at(rooms, i)));
    return viewers;
}

static void describe_play(const api_services *self, cc_buffer *text) {
    const directory *rooms = self->rooms;
    metrics_describe_process(text, self->net);
    metrics_gauge(text, "rooms", "Open rooms", directory_count(rooms));
    metrics_gauge(text, "games", "Games in progress", count_games(rooms));
    metrics_gauge(text, "viewers", "Viewers of rooms, here and on relays", count_viewers(rooms));
    metrics_lateness(text, "tick_lateness_seconds", "From a tick's deadline to its start",
                     self->host->ticks);
    metrics_describe_forecasts(text, forecast_queue_counters(self->host->forecasts));
    metrics_counter(text, "cards_drawn_total", "Pictures drawn for links",
                    (double)card_cache_drawn_count(self->cards));
    metrics_gauge(text, "storage_ok", "0 if the latest write failed", !store_trouble(self->store));
    metrics_gauge(text, "draining", "1 after SIGTERM", directory_is_draining(rooms));
    if (self->origin)
        metrics_gauge(text, "nats_connected", "1 while connected to NATS",
                      origin_is_connected(self->origin));
}

/* Ticks, traffic and even CPU time all show when a game ends, so none is safe during a delay. */
cc_status get_metrics(api_call *call, cc_error *err) {
    const api_services *self = call->services;
    (void)err;
    bool withheld = tournaments_hold_back(self->tournaments) && !api_is_admin(call);
    cc_buffer *text = &call->file.bytes;
    call->file.type = METRICS_TYPE;
    metrics_describe_build(text, "origin");
    metrics_gauge(text, "metrics_withheld",
                  "1 while a delayed tournament makes the other series need the admin token",
                  withheld);
    if (!withheld)
        describe_play(self, text);
    return CC_OK;
}

static void add_lateness(cJSON *json, const lateness *ticks) {
    cJSON_AddNumberToObject(json, "worst_ms", (double)ticks->worst_ms);
    cJSON *buckets = cJSON_AddArrayToObject(json, "buckets");
    for (int i = 0; i <= LATENESS_BOUND_COUNT; i++) {
        cJSON *bucket = json_append_object(buckets);
        cJSON_AddItemToObject(bucket, "up_to_ms",
                              i < LATENESS_BOUND_COUNT ? cJSON_CreateNumber(LATENESS_BOUNDS_MS[i])
                                                       : cJSON_CreateNull());
        cJSON_AddNumberToObject(bucket, "ticks", (double)ticks->counts[i]);
    }
}

cc_status get_status(api_call *call, cc_error *err) {
    const api_services *self = call->services;
    const directory *rooms = self->rooms;
    (void)err;
    net_counters counted = net_count(self->net);
    cJSON *json = call->answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "rooms", directory_count(rooms));
    cJSON_AddNumberToObject(json, "games", count_games(rooms));
    cJSON_AddNumberToObject(json, "viewers", count_viewers(rooms));
    cJSON_AddNumberToObject(json, "players", (double)counted.players);
    cJSON_AddNumberToObject(json, "bots", count_bots(rooms));
    cJSON_AddNumberToObject(json, "spectators", (double)counted.spectators);
    cJSON_AddBoolToObject(json, "draining", directory_is_draining(rooms));
    cJSON_AddItemToObject(json, "nats",
                          self->origin ? cJSON_CreateBool(origin_is_connected(self->origin))
                                       : cJSON_CreateNull());
    cJSON_AddItemToObject(json, "solver", par_sweep_json(self->par_sweep));
    add_lateness(cJSON_AddObjectToObject(json, "lateness"), self->host->ticks);
    return CC_OK;
}

/* The guard does the work: a page asks this to learn whether its admin token is right. */
cc_status get_session(api_call *call, cc_error *err) {
    (void)call, (void)err;
    return CC_OK;
}
