#include "server/cli/signals.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "core/base/status.h"
#include "server/base/log.h"

typedef struct {
    void (*run)(void *context, int number);
    void *context;
} signal_handler;

static void pass_on(uv_signal_t *handle, int number) {
    const signal_handler *handler = handle->data;
    log_info("%s on SIG%s", number == SIGHUP ? "reloading" : "stopping", sigabbrev_np(number));
    handler->run(handler->context, number);
}

/* The signal handles are unreferenced, so the loop returns once the server has stopped. */
void cli_serve_until_stopped(uv_loop_t *loop, const char *url,
                             void (*on_signal)(void *context, int number), void *context) {
    static const int SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};
    signal_handler handler = {on_signal, context};
    uv_signal_t handles[CC_COUNT_OF(SIGNALS)];
    for (size_t i = 0; i < CC_COUNT_OF(SIGNALS); i++) {
        uv_signal_init(loop, &handles[i]);
        handles[i].data = &handler;
        uv_signal_start(&handles[i], pass_on, SIGNALS[i]);
        uv_unref((uv_handle_t *)&handles[i]);
    }
    printf("cavecast is ready at %s\n", url);
    fflush(stdout);
    uv_run(loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < CC_COUNT_OF(SIGNALS); i++)
        uv_close((uv_handle_t *)&handles[i], NULL);
    signal(SIGHUP, SIG_IGN);
    uv_run(loop, UV_RUN_DEFAULT);
}
