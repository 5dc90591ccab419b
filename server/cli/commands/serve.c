#include <signal.h>
#include <stdio.h>

#include "server/app/app.h"
#include "server/base/log.h"
#include "server/catalog/load.h"
#include "server/cli/cli.h"
#include "server/room/directory.h"

static const cli_flag FLAGS[] = {
    {.name = "bind", .value = "ADDRESS", .help = "address to listen on (default 127.0.0.1)"},
    {.name = "port", .value = "N", .help = "port (default 8080; 0 picks a free one)", .max = 65535},
    {.name = "data", .value = "DIR", .help = "where results are kept (default ./data)"},
    {.name = "caves", .value = "FILE_OR_DIR", .help = "more caves to offer; repeatable"},
    {.name = "no-chat", .help = "turn chat off"},
    {.name = "spectator-batch-ms",
     .value = "N",
     .help = "hold spectators' ticks this long; 0 sends each (default automatic)",
     .max = NET_BATCH_MAX_MS},
    {.name = "max-connections",
     .value = "N",
     .help = "most open sockets (default: what the file limit allows)",
     .min = 1,
     .max = 10000000},
    {.name = "max-rooms",
     .value = "N",
     .help = "most rooms (default 2000)",
     .min = 1,
     .max = 100000},
    {.name = "callback-writes", .help = "write only in libwebsockets' writable callback (slower)"},
    {0},
};

static app_config read_config(const cli_args *args) {
    return (app_config){
        .net = {.bind = cli_text(args, "bind", "127.0.0.1"),
                .port = (int)cli_number(args, "port", 8080),
                .max_connections = (int)cli_number(args, "max-connections", 0),
                .spectator_batch_ms =
                    (int)cli_number(args, "spectator-batch-ms", NET_BATCH_AUTOMATIC),
                .callback_writes = cli_has(args, "callback-writes")},
        .data_dir = cli_text(args, "data", "data"),
        .room_limit = (int)cli_number(args, "max-rooms", DIRECTORY_DEFAULT_ROOM_LIMIT),
        .chat = !cli_has(args, "no-chat"),
    };
}

static cc_status load_caves(const cli_args *args, catalog *sets, cc_error *err) {
    cc_status status = CC_OK;
    for (int i = 0; !status && cli_nth(args, "caves", i); i++)
        status = catalog_load_path(sets, cli_nth(args, "caves", i), err);
    return status ? status : catalog_load_builtin(sets, err);
}

static void on_signal(uv_signal_t *handle, int number) {
    log_info("stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    app_stop(handle->data);
}

/* The signal handles are unreferenced, so the loop returns once the app has stopped. */
static void serve_until_signalled(uv_loop_t *loop, app *server) {
    static const int SIGNALS[] = {SIGINT, SIGTERM};
    uv_signal_t handles[CC_COUNT_OF(SIGNALS)];
    for (size_t i = 0; i < CC_COUNT_OF(SIGNALS); i++) {
        uv_signal_init(loop, &handles[i]);
        handles[i].data = server;
        uv_signal_start(&handles[i], on_signal, SIGNALS[i]);
        uv_unref((uv_handle_t *)&handles[i]);
    }
    printf("cavecast is ready at %s\n", app_url(server));
    fflush(stdout);
    uv_run(loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < CC_COUNT_OF(SIGNALS); i++)
        uv_close((uv_handle_t *)&handles[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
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
        serve_until_signalled(&loop, server);
    app_destroy(server);
    uv_loop_close(&loop);
    return status;
}

static int run(const cli_args *args) {
    cc_error err;
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a full disk, and play goes on */
    app_config config = read_config(args);
    catalog *sets = catalog_create();
    cc_status status = sets ? load_caves(args, sets, &err) : cc_out_of_memory(&err);
    if (!status)
        status = serve(&config, sets, &err);
    catalog_destroy(sets);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

const cli_command serve_command = {
    .name = "serve",
    .summary = "Host caves for browsers to play and watch",
    .flags = FLAGS,
    .run = run,
};
