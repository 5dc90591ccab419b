/* Expeditions in a room, on a fake clock and with savings in memory. */
#include "core/expedition/expedition.h"
#include "core/explorer/explorer.h"
#include "server/room/modes/expedition.h"
#include "server/room/modes/expedition_controls.h"
#include "server/store/boards/boards.h"
#include "server/store/results.h"
#include "server/store/savings.h"
#include "server/store/schema.h"
#include "tests/support/arcade.h"

enum { TICK_MS = 34, GAMES_FOR_A_WIN = 8 };

typedef struct {
    arcade *hall;
    room *room;
    visitor *player;
    cc_carried savings;
    cc_status answer;
    int requests;
} trip;

static void ask(void *context, const savings_request *request) {
    trip *self = context;
    self->requests++;
    if (request->contents && !self->answer)
        self->savings = *request->contents;
    savings_answer answer = {self->answer, "the disk is full", !request->contents, self->savings};
    self->room->mode->savings_answered(self->room, &answer);
}

static void set_out(trip *self, arcade *hall) {
    self->hall = hall;
    hall->host.savings = (savings_service){ask, self};
    directory_destroy(hall->rooms);
    hall->rooms = directory_create(&hall->host, 1);
    player owner = arcade_player("Ada");
    room_options options = {.mode = &EXPEDITION_MODE, .owner = &owner, .level = 1};
    assert_ok(directory_open(hall->rooms, &options, &self->room, NULL));
    self->player = arcade_join(hall, self->room, "Ada");
}

static const cc_scene *scene_of(const trip *self) {
    return cc_match_scene(game_match(self->room->game), 0);
}

static void pass(trip *self, int ms) {
    scheduler_advance(self->hall->clock, ms);
}

static void steer(trip *self, cc_direction direction) {
    visitor_say(self->player, "{'type':'steer','seq':%d,'direction':%d}", ++self->player->seq,
                direction);
}

static void play_a_game(trip *self, uint32_t seed) {
    cc_explorer *bot;
    assert_ok(cc_explorer_create(CC_BOT_HARD, seed, &bot, NULL));
    visitor *ada = self->player;
    while (self->room->state.phase == PHASE_PLAYING) {
        cc_input input = cc_explorer_think(bot, scene_of(self));
        steer(self, input.direction);
        if (input.buttons & CC_BUTTON_DASH)
            visitor_say(ada, "{'type':'dash','seq':%d}", ++ada->seq);
        if (input.buttons & CC_BUTTON_GRAB)
            visitor_say(ada, "{'type':'throw','seq':%d,'aim':%d}", ++ada->seq, input.aim);
        pass(self, scene_of(self)->next_tick_ms);
    }
    cc_explorer_destroy(bot);
}

static void no_tap_between_two_ticks_is_lost(void **state) {
    (void)state;
    expedition_controls controls = {0};
    controls_steer(&controls, CC_LEFT);
    controls_steer(&controls, CC_STILL);
    controls.dash = true;
    for (int aim = 1; aim <= 6; aim++)
        controls_throw(&controls, aim);
    static const cc_input EXPECTED[] = {{CC_LEFT, CC_BUTTON_GRAB | CC_BUTTON_DASH, 1},
                                        {CC_STILL, CC_BUTTON_GRAB, 2},
                                        {CC_STILL, CC_BUTTON_GRAB, 3},
                                        {CC_STILL, CC_BUTTON_GRAB, 4},
                                        {0}};
    for (size_t i = 0; i < CC_COUNT_OF(EXPECTED); i++) {
        cc_input input = controls_take_input(&controls);
        assert_memory_equal(&input, &EXPECTED[i], sizeof input);
    }
}

static void aims_and_dashes_are_written_and_read_but_not_in_caves(void **state) {
    (void)state;
    static const char TEXT[] = ".3 255@UR* l*2 F 7@F2";
    cc_moves moves = {0};
    cc_buffer text = {0};
    assert_ok(cc_moves_parse_aimed(&moves, TEXT, NULL));
    cc_moves_write(&moves, &text);
    assert_string_equal(cc_buffer_text(&text), TEXT);
    assert_int_equal(cc_moves_parse_aimed(&moves, "256@F", NULL), CC_INVALID);
    assert_int_equal(cc_moves_parse_aimed(&moves, "5@5", NULL), CC_INVALID);
    assert_int_equal(cc_moves_parse(&moves, "7@F", NULL), CC_INVALID);
    assert_int_equal(cc_moves_parse(&moves, "l*", NULL), CC_INVALID);
    cc_buffer_free(&text);
    cc_moves_free(&moves);
}

static void savings_are_stored_as_they_change_and_outlast_the_run(void **state) {
    trip t = {.savings = {{30, 0, 0}}};
    set_out(&t, *state);
    assert_int_equal(scene_of(&t)->counters[CC_EX_COUNTER_COINS], 30);
    steer(&t, CC_UP);
    while (scene_of(&t)->counters[CC_EX_COUNTER_FLOOR] == 0)
        pass(&t, TICK_MS);
    assert_int_equal(t.savings.values[CC_EX_SAVED_DEEPEST], 1);
    assert_int_equal(t.requests, 2);
    visitor_say(t.player, "{'type':'retry'}");
    assert_int_equal(t.hall->saved_count, 1);
    assert_int_equal(scene_of(&t)->counters[CC_EX_COUNTER_FLOOR], 0);
    assert_int_equal(scene_of(&t)->counters[CC_EX_COUNTER_DEEPEST], 1);
}

static void savings_that_cannot_be_read_are_reported_and_never_overwritten(void **state) {
    trip t = {.savings = {{30, 5, 0}}, .answer = CC_IO};
    set_out(&t, *state);
    assert_sees(t.player, "room.expedition.save_error", "'the disk is full'");
    steer(&t, CC_UP);
    pass(&t, 6000);
    assert_int_equal(scene_of(&t)->counters[CC_EX_COUNTER_DEEPEST], 1);
    assert_int_equal(t.requests, 1);
}

static void a_pause_stops_the_clock_and_a_drop_lets_go(void **state) {
    trip t = {.savings = {{0, 1, 0}}};
    set_out(&t, *state);
    pass(&t, 1000);
    visitor_say(t.player, "{'type':'pause','paused':true}");
    pass(&t, 5000);
    assert_int_equal(scene_of(&t)->tick, 30);
    int x = scene_of(&t)->actors[0].x;
    steer(&t, CC_LEFT);
    visitor_drop(t.player);
    t.player = arcade_join(t.hall, t.room, "Ada");
    visitor_say(t.player, "{'type':'pause','paused':false}");
    pass(&t, 1000);
    assert_int_equal(scene_of(&t)->tick, 60);
    assert_int_equal(scene_of(&t)->actors[0].x, x);
}

static void a_control_out_of_range_closes_the_socket(void **state) {
    trip t = {0};
    set_out(&t, *state);
    visitor_say(t.player, "{'type':'throw','seq':1,'aim':256}");
    assert_int_equal(t.player->ending, NET_MALFORMED);
}

static database *open_database(void) {
    database *db;
    assert_ok(db_open(":memory:", DB_READ_WRITE, &db, NULL));
    assert_ok(schema_migrate(db, NULL));
    return db;
}

static void only_the_latest_room_to_claim_savings_may_store_them(void **state) {
    (void)state;
    database *db = open_database();
    savings_key first = {"hash", cc_mode_find("expedition"), "first"}, second = first;
    second.room_id = "second";
    cc_carried found = {0}, rich = {{120, 4, 1, 1 << CC_EX_WARE_HEAVY}};
    cc_buffer former = {0};
    assert_ok(savings_claim(db, first, &found, &former, NULL));
    assert_ok(savings_store(db, first, &rich, NULL));
    assert_ok(savings_claim(db, second, &found, &former, NULL));
    assert_memory_equal(&found, &rich, sizeof rich);
    assert_string_equal(cc_buffer_text(&former), "first");
    assert_int_equal(savings_store(db, first, &rich, NULL), CC_CONFLICT);
    cc_buffer_free(&former);
    db_close(db);
}

static void save_in_database(void *db, const game_record *record) {
    game_result result;
    int64_t id = 0;
    assert_ok(result_from_record(&result, record, NULL));
    assert_ok(match_file_verify(&result.file, NULL));
    assert_ok(result_save(db, &result, &id, NULL));
    match_file_free(&result.file);
}

static void a_won_speedrun_reaches_the_leaderboard(void **state) {
    trip t = {.savings = {{30, CC_EX_FLOORS, 1}}};
    database *db = open_database();
    ((arcade *)*state)->host.recorder = (game_recorder){save_in_database, db};
    set_out(&t, *state);
    for (int run = 0; scene_of(&t)->counters[CC_EX_COUNTER_STATE] != CC_EX_WON; run++) {
        assert_true(run < GAMES_FOR_A_WIN);
        visitor_say(t.player, "{'type':'continue'}");
        play_a_game(&t, run);
    }
    cJSON *board = NULL;
    query_terms terms = {.key = EXPEDITION_SPEEDRUN_KEY, .level = 1, .limit = 10};
    assert_ok(query_speedruns(db, &terms, &board, NULL));
    const cJSON *best = cJSON_GetArrayItem(cJSON_GetObjectItem(board, "items"), 0);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(best, "name")), "Ada");
    assert_int_equal(cJSON_GetObjectItem(best, "time_ms")->valueint,
                     scene_of(&t)->counters[CC_EX_COUNTER_RUN_TICKS] * 1000 / 30);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(best, "matches")), 1);
    cJSON_Delete(board);
    db_close(db);
    assert_sees(t.player, "room.expedition.outcome", "'won'");
    assert_int_equal(t.savings.values[CC_EX_SAVED_COINS], 30);
    arcade_await(t.hall, t.room, PHASE_PLAYING);
    assert_sees(t.player, "room.expedition.outcome", "null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arcade_test(no_tap_between_two_ticks_is_lost),
        arcade_test(aims_and_dashes_are_written_and_read_but_not_in_caves),
        arcade_test(savings_are_stored_as_they_change_and_outlast_the_run),
        arcade_test(savings_that_cannot_be_read_are_reported_and_never_overwritten),
        arcade_test(a_pause_stops_the_clock_and_a_drop_lets_go),
        arcade_test(a_control_out_of_range_closes_the_socket),
        arcade_test(a_won_speedrun_reaches_the_leaderboard),
        arcade_test(only_the_latest_room_to_claim_savings_may_store_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
