#include <signal.h>

#include "server/app/relay_server.h"
#include "server/cli/listen_flags.h"
#include "server/cli/nats_flags.h"
#include "server/cli/signals.h"

static const cli_flag FLAGS[] = {
    {.name = "nats", .value = "URL", .help = "where the origin publishes", .required = true},
    CLI_NATS_FLAGS,
    CLI_LISTEN_FLAGS,
    {0},
};

static void on_signal(void *relay, int number) {
    if (number == SIGHUP)
        relay_server_reload(relay);
    else
        relay_server_stop(relay);
}

static int run(const cli_args *args) {
    cc_error err;
    net_config listening;
    if (cli_read_listen_flags(args, &listening, &err))
        return cli_fail("%s", err.message);
    signal(SIGPIPE, SIG_IGN); /* NATS is dialled before net is there to see to this */
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure)
        return cli_fail("could not start the event loop: %s", uv_strerror(failure));
    bus_config nats = cli_read_nats_flags(args);
    relay_server *relay;
    cc_status status = relay_server_start(&loop, listening, &nats, &relay, &err);
    if (status)
        uv_run(&loop, UV_RUN_DEFAULT);
    else
        cli_serve_until_stopped(&loop, relay_server_url(relay), on_signal, relay);
    relay_server_destroy(relay);
    uv_loop_close(&loop);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

const cli_command relay_command = {
    .name = "relay",
    .summary = "Show another server's games to spectators, through NATS",
    .flags = FLAGS,
    .run = run,
};
