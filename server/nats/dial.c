#include "server/nats/dial.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "server/base/scheduler.h"

/* Nothing else uses it, and it is ignored until there is a handler. */
#define INTERRUPT SIGURG

/* Longer than libnats's own limits, which give a truer reason. */
enum { LIMIT_S = 3 };

static void do_nothing(int number) {
    (void)number;
}

natsStatus nats_dial(natsConnection **out, natsOptions *options) {
    sigaction(INTERRUPT, &(struct sigaction){.sa_handler = do_nothing}, NULL); /* no SA_RESTART */
    struct sigevent to_this_thread = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = INTERRUPT, ._sigev_un._tid = gettid()};
    timer_t timer;
    if (timer_create(CLOCK_MONOTONIC, &to_this_thread, &timer) != 0)
        return NATS_SYS_ERROR;
    int64_t limit_ms = monotonic_ms() + LIMIT_S * INT64_C(1000);
    timer_settime(timer, 0, &(struct itimerspec){{.tv_sec = LIMIT_S}, {.tv_sec = LIMIT_S}}, NULL);
    natsStatus status = natsConnection_Connect(out, options);
    timer_delete(timer);
    return status == NATS_SSL_ERROR && monotonic_ms() >= limit_ms ? NATS_TIMEOUT : status;
}

void nats_interrupt_dial(pthread_t thread) {
    pthread_kill(thread, INTERRUPT);
}
