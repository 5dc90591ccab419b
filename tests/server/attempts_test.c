#include "server/people/attempts.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

typedef struct {
    scheduler *clock;
    attempts *limits;
} rig;

static int set_up(void **state) {
    rig *self = *state = malloc(sizeof *self);
    self->clock = scheduler_create_fake();
    self->limits = attempts_create(self->clock);
    return 0;
}

static int tear_down(void **state) {
    rig *self = *state;
    free(self->limits);
    scheduler_destroy(self->clock);
    free(self);
    return 0;
}

static bool guess(rig *self, int host, int name) {
    char address[32], target[32];
    snprintf(address, sizeof address, "192.0.2.%d", host);
    snprintf(target, sizeof target, "player %d", name);
    return attempts_begin(self->limits, (attempt){address, target}, NULL) == CC_OK;
}

static void one_address_cannot_keep_the_owner_out(void **state) {
    rig *self = *state;
    int allowed = 0;
    for (int second = 0; second < 3600; second++) {
        allowed += guess(self, 1, 1);
        scheduler_advance(self->clock, 1000);
    }
    assert_int_equal(allowed, 10 + 59);
    assert_ok(attempts_begin(self->limits, (attempt){"127.0.0.1", "player 1"}, NULL));
}

static void many_addresses_share_the_guesses_at_a_name(void **state) {
    int allowed = 0;
    for (int host = 1; host <= 200; host++)
        allowed += guess(*state, host, 1);
    assert_int_equal(allowed, 30);
}

static void an_address_cannot_try_every_name(void **state) {
    int allowed = 0;
    for (int name = 1; name <= 200; name++)
        allowed += guess(*state, 1, name);
    assert_int_equal(allowed, 40);
}

static void right_passwords_count_only_against_all_that_an_address_may_try(void **state) {
    rig *self = *state;
    int allowed = 0;
    for (; guess(self, 1, 1); allowed++)
        attempts_forgive(self->limits, (attempt){"192.0.2.1", "player 1"});
    assert_int_equal(allowed, 120);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_address_cannot_keep_the_owner_out),
        TEST(many_addresses_share_the_guesses_at_a_name),
        TEST(an_address_cannot_try_every_name),
        TEST(right_passwords_count_only_against_all_that_an_address_may_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
