#include "server/app/drain.h"

#include "server/base/log.h"

/* Long enough for batched spectators and relays to be sent the last tick before the end. */
enum { CHECK_MS = 1000 };

static bool is_empty(const drain *self) {
    return directory_count_running_games(self->rooms) == 0 &&
           !tournaments_owe_an_ending(self->tournaments);
}

static void check(void *context) {
    drain *self = context;
    bool empty = is_empty(self);
    bool overdue = scheduler_now_ms(self->check.clock) >= self->limit_ms;
    if (overdue && !empty)
        log_warn("the drain is over, with %d games unfinished",
                 directory_count_running_games(self->rooms));
    if (overdue || (empty && self->was_empty)) {
        self->on_drained(self->context);
        return;
    }
    self->was_empty = empty;
    wakeup_in(&self->check, CHECK_MS);
}

void drain_begin(drain *self, scheduler *clock, int limit_seconds) {
    directory_drain(self->rooms);
    if (limit_seconds == 0 || is_empty(self)) {
        self->on_drained(self->context);
        return;
    }
    log_info("draining: %d games may finish, for up to %d s; signal again to stop now",
             directory_count_running_games(self->rooms), limit_seconds);
    self->limit_ms = scheduler_now_ms(clock) + limit_seconds * INT64_C(1000);
    wakeup_init(&self->check, clock, check, self);
    wakeup_in(&self->check, CHECK_MS);
}

void drain_cancel(drain *self) {
    if (self->check.clock)
        wakeup_cancel(&self->check);
}
