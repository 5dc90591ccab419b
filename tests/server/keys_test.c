#include "server/room/keys.h"

#include <string.h>

#include "tests/support/test.h"

enum { CLIENT_HOLD_MS = 160 };

/* A press as a client reports it. */
typedef struct {
    key_name key;
    int down_ms, up_ms;
} stroke;

typedef struct {
    int tick_ms, first_tick_ms;
    bool diagonals;
} timing;

static void report(key_tracker *keys, const stroke *one, int now_ms) {
    if (now_ms == one->down_ms)
        keys_change(keys, one->key, KEY_PRESSED, now_ms);
    if (now_ms == one->down_ms + CLIENT_HOLD_MS && now_ms < one->up_ms && one->key < KEY_GRAB)
        keys_change(keys, one->key, KEY_HELD, now_ms);
    if (now_ms == one->up_ms)
        keys_change(keys, one->key, KEY_RELEASED, now_ms);
}

/* One character a tick from the first move to the last: numeric keypad directions, `.` for none
 * and `g` for a grab. */
static const char *play(char *steps, timing pace, const stroke *strokes, size_t count) {
    key_tracker keys = {0};
    size_t length = 0;
    for (int now_ms = 0; now_ms < 3000; now_ms++) {
        for (size_t i = 0; i < count; i++)
            report(&keys, &strokes[i], now_ms);
        if (now_ms % pace.tick_ms != pace.first_tick_ms)
            continue;
        cc_input input = keys_take_input(&keys, now_ms, pace.tick_ms, pace.diagonals);
        steps[length++] = input.buttons & CC_BUTTON_GRAB ? 'g' : ".89632147"[input.direction];
    }
    while (length > 0 && steps[length - 1] == '.')
        length--;
    steps[length] = 0;
    return steps + strspn(steps, ".");
}

#define PLAY(pace, ...)                                                                            \
    play((char[128]){0}, pace, (stroke[]){__VA_ARGS__}, CC_COUNT_OF(((stroke[]){__VA_ARGS__})))

static const timing SLOW = {200, 190, false};

static void one_tap_is_one_step_at_any_length_speed_and_phase(void **state) {
    (void)state;
    for (int tick_ms = 40; tick_ms <= 200; tick_ms += 20)
        for (int phase_ms = 0; phase_ms < tick_ms; phase_ms += 7)
            for (int length_ms = 20; length_ms <= 150; length_ms += 26)
                assert_string_equal(
                    PLAY(((timing){tick_ms, phase_ms, false}), {KEY_RIGHT, 0, length_ms}), "6");
}

static void holding_runs_without_a_gap(void **state) {
    (void)state;
    for (int tick_ms = 40; tick_ms <= 200; tick_ms += 20) {
        for (int phase_ms = 0; phase_ms < tick_ms; phase_ms += 7) {
            char steps[128];
            const char *run =
                play(steps, (timing){tick_ms, phase_ms, false}, &(stroke){KEY_LEFT, 0, 2000}, 1);
            assert_int_equal(strspn(run, "4"), strlen(run));
            assert_true((int)strlen(run) >= (2000 - 175) / tick_ms);
        }
    }
}

static void quick_taps_all_count_in_order(void **state) {
    (void)state;
    assert_string_equal(PLAY(SLOW, {KEY_RIGHT, 0, 20}, {KEY_RIGHT, 40, 60}, {KEY_UP, 80, 100},
                             {KEY_LEFT, 120, 140}, {KEY_DOWN, 160, 180}),
                        "66842");
}

static void a_tap_during_a_run_steps_aside_once(void **state) {
    (void)state;
    assert_string_equal(PLAY(SLOW, {KEY_RIGHT, 0, 1000}, {KEY_UP, 450, 500}), "66866");
}

static void letting_go_of_grab_first_does_not_walk(void **state) {
    (void)state;
    assert_string_equal(PLAY(SLOW, {KEY_GRAB, 0, 300}, {KEY_RIGHT, 50, 620}), "ggg");
    assert_string_equal(PLAY(SLOW, {KEY_GRAB, 0, 60}, {KEY_RIGHT, 20, 80}, {KEY_RIGHT, 300, 350}),
                        "g6");
}

static void grab_a_moment_after_the_arrow_still_grabs(void **state) {
    (void)state;
    assert_string_equal(PLAY(SLOW, {KEY_RIGHT, 0, 100}, {KEY_GRAB, 20, 120}), "g");
}

static void two_arrows_make_a_diagonal_only_where_allowed(void **state) {
    (void)state;
    timing diagonal = {200, 190, true};
    assert_string_equal(PLAY(diagonal, {KEY_RIGHT, 0, 620}, {KEY_UP, 10, 620}), "999");
    assert_string_equal(PLAY(SLOW, {KEY_RIGHT, 0, 620}, {KEY_UP, 10, 620}), "688");
}

static void a_late_release_does_not_double_a_tap(void **state) {
    (void)state;
    key_tracker keys = {0};
    keys_change(&keys, KEY_RIGHT, KEY_PRESSED, 0);
    assert_int_equal(keys_take_input(&keys, 100, 100, false).direction, CC_RIGHT);
    for (int now_ms = 200; now_ms <= 600; now_ms += 100)
        assert_int_equal(keys_take_input(&keys, now_ms, 100, false).direction, CC_STILL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_tap_is_one_step_at_any_length_speed_and_phase),
        cmocka_unit_test(holding_runs_without_a_gap),
        cmocka_unit_test(quick_taps_all_count_in_order),
        cmocka_unit_test(a_tap_during_a_run_steps_aside_once),
        cmocka_unit_test(letting_go_of_grab_first_does_not_walk),
        cmocka_unit_test(grab_a_moment_after_the_arrow_still_grabs),
        cmocka_unit_test(two_arrows_make_a_diagonal_only_where_allowed),
        cmocka_unit_test(a_late_release_does_not_double_a_tap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
