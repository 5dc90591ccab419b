/* The server's side of playing ahead. tests/server/forecasts.test.js has it with a client. */
#include "server/room/modes/solo.h"
#include "server/room/seats.h"
#include "tests/support/arcade.h"
#include "tests/support/played_match.h"

enum { TICK_MS = 100 };

static const char FIELD[] = "[BDCFF]\n[game]\n[cave]\nSize=40 22\nCaveTime=999\nFrameTime=100\n"
                            "HatchingDelay=1\nDiamondsRequired=1\n[objects]\nPoint=20 10 INBOX\n"
                            "Point=1 1 OUTBOX\n[/objects]\n[/cave]\n[/game]\n[/BDCFF]\n";

static turn_input tap(int turn, cc_direction direction) {
    return (turn_input){turn, {direction, 0, 0}, .first = true};
}

static turn_input run(int turn, cc_direction direction) {
    return (turn_input){turn, {direction, 0, 0}, .then = {direction, 0, 0}};
}

static void expect_turns(turn_inputs *inputs, int first_turn, const char *keypad_digits) {
    for (int i = 0; keypad_digits[i]; i++)
        assert_int_equal(".89632147"[turn_inputs_take(inputs, first_turn + i).direction],
                         keypad_digits[i]);
}

static void a_turn_without_an_input_repeats_a_run_but_not_a_tap(void **state) {
    (void)state;
    turn_inputs inputs = {0};
    turn_inputs_add(&inputs, tap(2, CC_UP), 0);
    turn_inputs_add(&inputs, run(4, CC_RIGHT), 0);
    expect_turns(&inputs, 1, ".8.666");
    turn_inputs_release(&inputs);
    expect_turns(&inputs, 7, "..");
}

static void late_presses_take_the_next_turns_in_order_and_late_runs_are_not_made_up(void **state) {
    (void)state;
    turn_inputs inputs = {0};
    turn_inputs_add(&inputs, run(1, CC_RIGHT), 5);
    turn_inputs_add(&inputs, tap(3, CC_UP), 5);
    turn_inputs_add(&inputs, tap(4, CC_LEFT), 5);
    turn_inputs_add(&inputs, tap(6, CC_DOWN), 5);
    expect_turns(&inputs, 6, "842..");
}

static void inputs_out_of_order_or_past_the_limits_are_ignored(void **state) {
    (void)state;
    turn_inputs inputs = {0};
    assert_false(turn_inputs_add(&inputs, tap(TURN_INPUTS_FURTHEST + 1, CC_UP), 0));
    for (int turn = 1; turn <= 10000; turn++)
        assert_true(turn_inputs_add(&inputs, tap(turn, CC_UP), 10000));
    assert_false(turn_inputs_add(&inputs, tap(10000, CC_UP), 10000));
    for (int i = 1; i <= TURN_INPUTS_EARLY_LIMIT + 1; i++)
        assert_int_equal(turn_inputs_add(&inputs, run(10020 + i, CC_UP), 10000),
                         i <= TURN_INPUTS_EARLY_LIMIT);
    expect_turns(&inputs, 10001, "88888888.");
}

static visitor *sit(arcade *world) {
    arcade_add_set(world, "field", FIELD);
    return arcade_join(world, arcade_open(world, &SOLO_MODE, "Ada"), "Ada");
}

/* Halfway to each tick, sends an input that names an earlier forecast. Returns the bytes of the
 * last 20. */
static size_t report_for_a_while(arcade *world, visitor *ada, int turns_behind, int turns_early) {
    const room *self = ada->link.room;
    for (int i = 0; i < 2 * HORIZON_SAMPLES; i++) {
        if (i == 2 * HORIZON_SAMPLES - 20)
            ada->forecast_bytes = 0;
        scheduler_advance(world->clock, TICK_MS / 2);
        int turn = cc_match_turns(game_match(self->game), 0);
        visitor_say(ada,
                    "{'type':'input','round':%d,'turn':%d,'direction':0,'seen':%d,'waited':40}",
                    self->state.round.number, turn + 1 + turns_early,
                    turn > turns_behind ? turn - turns_behind : 0);
        scheduler_advance(world->clock, TICK_MS / 2);
    }
    return ada->forecast_bytes;
}

static void only_those_who_ask_are_sent_forecasts_and_may_send_inputs(void **state) {
    arcade *world = *state;
    visitor *ada = sit(world);
    room *self = ada->link.room;
    scheduler_advance(world->clock, 5 * TICK_MS);
    assert_int_equal(ada->forecasts, 0);
    visitor_say(ada, "{'type':'input','round':1,'turn':9,'direction':0,'seen':0,'waited':0}");
    assert_int_equal(ada->ending, NET_MALFORMED);

    visitor *again = arcade_join(world, self, "Ada");
    visitor_say(again, "{'type':'pause','paused':false}");
    for (int i = 0; i < 10; i++)
        visitor_say(again, "{'type':'forecasts'}");
    scheduler_advance(world->clock, 5 * TICK_MS);
    assert_int_equal(again->forecasts, 1 + 5);
    visitor_say(again, "{'type':'input','round':1,'turn':9,'direction':9,'seen':0,'waited':0}");
    assert_int_equal(again->ending, NET_MALFORMED);
}

static void no_claim_buys_more_than_the_farthest_player_gets(void **state) {
    arcade *world = *state;
    visitor *ada = sit(world);
    visitor_say(ada, "{'type':'forecasts'}");
    size_t near = report_for_a_while(world, ada, 0, 0);
    visitor_say(ada, "{'type':'latency','ms':5000}");
    assert_true(report_for_a_while(world, ada, 0, 0) <= near + near / 20);
    size_t far = report_for_a_while(world, ada, HORIZON_LIMIT_MS / TICK_MS, 0);
    assert_true(far > 4 * near);
    assert_true(report_for_a_while(world, ada, 5, 0) <= far + far / 20);
    assert_true(report_for_a_while(world, ada, 1000, 0) <= far);
    assert_true(report_for_a_while(world, ada, 5, 30) <= far / 4);
}

typedef struct {
    forecast_job job;
    scheduler *clock;
    forecast_queue *queue;
    const cc_match *match;
    int depth;
} test_player;

static void write_tree(forecast_job *job) {
    test_player *self = (test_player *)job;
    cc_forecast_request request = {self->match, .depth = self->depth, .max_bytes = SIZE_MAX / 4};
    forecast_queue_write(self->queue, job, &request, forecast_queue_buffer(self->queue));
}

/* What one second costs, once 50 players have wanted that depth for a few. */
static forecast_counters crowd_costs(arcade *world, forecast_budget budget, int depth) {
    enum { PLAYERS = 50, TICKS = 40 };
    played_match played = match_begin("solo", 1, 1, (drawing){.rows = ROWS("...", ".@.", "...")});
    forecast_queue *queue = forecast_queue_create(world->clock, budget);
    test_player players[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        players[i] = (test_player){{.run = write_tree}, world->clock, queue, played.match, depth};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == TICKS - 1000 / TICK_MS)
            *forecast_queue_counters(queue) = (forecast_counters){0};
        for (int i = 0; i < PLAYERS; i++) {
            forecast_queue_add(queue, &players[i].job);
            scheduler_advance(world->clock, TICK_MS / PLAYERS);
        }
    }
    forecast_counters counted = *forecast_queue_counters(queue);
    forecast_queue_destroy(queue);
    match_end(&played);
    return counted;
}

static void a_crowd_is_held_to_the_budgets_by_shallower_forecasts(void **state) {
    forecast_counters within = crowd_costs(*state, (forecast_budget){50, 100, 4000}, 2);
    assert_int_equal(within.cut_short, 0);
    forecast_counters cpu = crowd_costs(*state, (forecast_budget){10, 100, 4000}, 4);
    assert_in_range(cpu.cpu_ns / 1000000, 60, 110);
    assert_int_equal(cpu.cut_short, cpu.forecasts);
    forecast_counters bytes = crowd_costs(*state, (forecast_budget){50, 1, 100}, 4);
    assert_in_range(bytes.bytes * 8, 600000, 1100000);
}

static void take_a_millisecond(forecast_job *job) {
    scheduler_stall(((test_player *)job)->clock, 1);
}

static void a_long_queue_of_forecasts_gives_way_to_ticks(void **state) {
    arcade *world = *state;
    lateness ticks = {0};
    world->host.ticks = &ticks;
    directory_destroy(world->rooms);
    world->rooms = directory_create(&world->host, 1);
    sit(world);
    static test_player players[5 * TICK_MS];
    for (size_t i = 0; i < CC_COUNT_OF(players); i++) {
        players[i] = (test_player){{.run = take_a_millisecond}, .clock = world->clock};
        forecast_queue_add(world->host.forecasts, &players[i].job);
    }
    scheduler_advance(world->clock, 10 * TICK_MS);
    assert_int_equal(ticks.counts[0] + ticks.counts[1], 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_without_an_input_repeats_a_run_but_not_a_tap),
        cmocka_unit_test(late_presses_take_the_next_turns_in_order_and_late_runs_are_not_made_up),
        cmocka_unit_test(inputs_out_of_order_or_past_the_limits_are_ignored),
        arcade_test(only_those_who_ask_are_sent_forecasts_and_may_send_inputs),
        arcade_test(no_claim_buys_more_than_the_farthest_player_gets),
        arcade_test(a_crowd_is_held_to_the_budgets_by_shallower_forecasts),
        arcade_test(a_long_queue_of_forecasts_gives_way_to_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
