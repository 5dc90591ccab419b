#include <signal.h>
#include <stdlib.h>

#include "server/app/app.h"
#include "server/app/drain.h"
#include "server/caves/file_list.h"
#include "server/caves/load.h"
#include "server/cli/listen_flags.h"
#include "server/cli/nats_flags.h"
#include "server/cli/signals.h"
#include "server/editor/editor.h"
#include "server/nats/messages.h"
#include "server/room/directory.h"

static const cli_flag FLAGS[] = {
    CLI_LISTEN_FLAGS,
    {.name = "data", .value = "DIR", .help = "where results are kept (default ./data)"},
    {.name = "caves", .value = "FILE_OR_DIR", .help = "more caves to offer; repeatable"},
    {.name = "solve-archive", .help = "solve every cave on offer, when the machine is idle"},
    {.name = "daily-cup", .help = "hold a cup every day, at first at 20:00 local time"},
    {.name = "webhook-file",
     .value = "FILE",
     .help = "URLs to tell of events and records, one a line"},
    {.name = "no-chat", .help = "turn chat off"},
    {.name = "max-published",
     .value = "N",
     .help = "most caves that an author may publish (default 20; 0 for none)",
     .max = 10000},
    {.name = "max-rooms",
     .value = "N",
     .help = "most rooms (default 2000)",
     .min = 1,
     .max = 100000},
    CLI_LIMIT_FLAG("max-rooms-per-address", "rooms made in a minute from one (default 120)"),
    {.name = "forecast-cpu",
     .value = "PERCENT",
     .help = "most of one core that hiding players' pings may take (default 50)",
     .max = 90},
    {.name = "forecast-megabits",
     .value = "N",
     .help = "most that it may send a second, to all players together (default 100)",
     .max = 100000},
    CLI_LIMIT_FLAG("max-stored-mb-per-address", "MB stored in a day from one (default 64)"),
    {.name = "keep-games-days",
     .value = "N",
     .help = "forget older games that hold no record (default: keep all)",
     .min = 1,
     .max = 36500},
    {.name = "drain-seconds",
     .value = "N",
     .help = "how long games may go on after SIGTERM (default 300)",
     .max = 86400},
    {.name = "nats", .value = "URL", .help = "publish to relays through this NATS server"},
    {.name = "public-url",
     .value = "URL",
     .help = "the site's address, for links and relays (default: its own)"},
    CLI_NATS_FLAGS,
    {0},
};

static cc_status read_config(const cli_args *args, app_config *out, cc_error *err) {
    *out = (app_config){
        .data_dir = cli_text(args, "data", "data"),
        .room_limit = (int)cli_number(args, "max-rooms", DIRECTORY_DEFAULT_ROOM_LIMIT),
        .published_limit = (int)cli_number(args, "max-published", EDITOR_DEFAULT_PUBLISHED_LIMIT),
        .quota_mb = (int)cli_number(args, "max-stored-mb-per-address", QUOTA_DEFAULT_MB),
        .keep_games_days = (int)cli_number(args, "keep-games-days", 0),
        .solve_archive = cli_has(args, "solve-archive"),
        .daily_cup = cli_has(args, "daily-cup"),
        .webhook_file = cli_text(args, "webhook-file", NULL),
        .chat = !cli_has(args, "no-chat"),
        .forecasts = {.cpu_percent =
                          (int)cli_number(args, "forecast-cpu", FORECAST_DEFAULT_CPU_PERCENT),
                      .megabits =
                          (int)cli_number(args, "forecast-megabits", FORECAST_DEFAULT_MEGABITS)},
        .drain_seconds = (int)cli_number(args, "drain-seconds", DRAIN_DEFAULT_SECONDS),
        .nats = cli_read_nats_flags(args),
        .public_url = cli_text(args, "public-url", NULL),
    };
    if (out->public_url && !is_origin_url(out->public_url))
        return cc_fail(err, CC_INVALID, "--public-url must be like https://example.org/cave/");
    cc_status status = cli_read_listen_flags(args, &out->net, err);
    out->net.limits.rooms_per_address = (int)cli_number(args, "max-rooms-per-address", 0);
    return status;
}

/* The caller frees `cave_paths`. */
static cc_status read_cave_paths(const cli_args *args, app_config *config, cc_error *err) {
    while (cli_nth(args, "caves", config->cave_path_count))
        config->cave_path_count++;
    const char **paths = calloc((size_t)config->cave_path_count + 1, sizeof *paths);
    config->cave_paths = paths;
    if (!paths)
        return cc_out_of_memory(err);
    for (int i = 0; i < config->cave_path_count; i++)
        paths[i] = cli_nth(args, "caves", i);
    return file_list_check(paths, config->cave_path_count, err);
}

static void on_signal(void *server, int number) {
    if (number == SIGHUP)
        app_reload(server);
    else if (number == SIGTERM)
        app_drain(server);
    else
        app_stop(server);
}

static cc_status serve(const app_config *config, catalog *sets, cc_error *err) {
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure)
        return cc_fail(err, CC_IO, "could not start the event loop: %s", uv_strerror(failure));
    app *server;
    cc_status status = app_start(&loop, config, sets, &server, err);
    if (status)
        uv_run(&loop, UV_RUN_DEFAULT);
    else
        cli_serve_until_stopped(&loop, app_url(server), on_signal, server);
    app_destroy(server);
    uv_loop_close(&loop);
    return status;
}

static int run(const cli_args *args) {
    cc_error err;
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a full disk, and play goes on */
    signal(SIGHUP, SIG_IGN);  /* until there is something to reload */
    app_config config;
    if (read_config(args, &config, &err))
        return cli_fail("%s", err.message);
    catalog *sets = catalog_create();
    cc_status status = sets ? read_cave_paths(args, &config, &err) : cc_out_of_memory(&err);
    if (!status)
        status = catalog_load_builtin(sets, &err);
    if (!status)
        status = serve(&config, sets, &err);
    catalog_destroy(sets);
    free((void *)config.cave_paths);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

const cli_command serve_command = {
    .name = "serve",
    .summary = "Host caves for browsers to play and watch",
    .flags = FLAGS,
    .run = run,
};
