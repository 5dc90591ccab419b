#include "server/base/scheduler.h"

#include "tests/support/test.h"

enum { PROBES = 500 };

typedef struct {
    wakeup wakeup;
    int64_t expected_ms, ran_ms; /* -1 for never */
} probe;

static void note_time(void *context) {
    probe *one = context;
    assert_int_equal(one->ran_ms, -1);
    one->ran_ms = scheduler_now_ms(one->wakeup.clock);
}

static uint32_t draw(uint32_t *seed, uint32_t below) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) % below;
}

static void each_wakeup_runs_once_at_its_last_deadline(void **state) {
    (void)state;
    scheduler *clock = scheduler_create_fake();
    static probe probes[PROBES];
    for (int i = 0; i < PROBES; i++) {
        wakeup_init(&probes[i].wakeup, clock, note_time, &probes[i]);
        probes[i].expected_ms = probes[i].ran_ms = -1;
    }
    uint32_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        probe *one = &probes[draw(&seed, PROBES)];
        if (one->ran_ms < 0 && draw(&seed, 4) == 0) {
            wakeup_cancel(&one->wakeup);
            one->expected_ms = -1;
        } else if (one->ran_ms < 0) {
            one->expected_ms = scheduler_now_ms(clock) + draw(&seed, 5000);
            wakeup_at(&one->wakeup, one->expected_ms);
        }
        scheduler_advance(clock, draw(&seed, 2));
    }
    scheduler_advance(clock, 5000);
    for (int i = 0; i < PROBES; i++)
        assert_int_equal(probes[i].ran_ms, probes[i].expected_ms);
    assert_true(scheduler_next_ms(clock) == INT64_MAX);
    scheduler_destroy(clock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wakeup_runs_once_at_its_last_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
