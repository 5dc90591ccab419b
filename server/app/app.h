/* A whole server: the one place that wires the parts together. */
#pragma once

#include <uv.h>

#include "server/caves/catalog.h"
#include "server/nats/bus.h"
#include "server/net/net.h"
#include "server/room/forecast/queue.h"

typedef struct app app;

typedef struct {
    net_config net; /* its handlers are filled in here */
    const char *data_dir;
    const char *const *cave_paths; /* they must outlive the app */
    int cave_path_count;
    int room_limit;
    int published_limit; /* per author */
    int quota_mb;        /* a day, per address */
    bool solve_archive, daily_cup;
    int keep_games_days;      /* 0 for ever */
    const char *webhook_file; /* may be NULL; it must outlive the app */
    bool chat;
    forecast_budget forecasts;
    int drain_seconds;
    bus_config nats;        /* its URL is NULL for a server without relays */
    const char *public_url; /* NULL for the one that it listens on */
} app_config;

/* Starts serving on `loop`. `sets` must outlive the app. *out is set even on failure, when the app
 * is already stopping: either way, run the loop until it returns and then call app_destroy. */
cc_status app_start(uv_loop_t *loop, const app_config *config, catalog *sets, app **out,
                    cc_error *err);
const char *app_url(const app *self);
/* Reads the certificate, the cave files and the webhook file again. */
void app_reload(app *self);
/* Stops once the games in progress have finished. A second call stops at once. */
void app_drain(app *self);
/* Stores every room, and closes everything that keeps the loop running. */
void app_stop(app *self);
void app_destroy(app *self);
