/* Keyframes and deltas rebuild a board at every tick, whenever the viewer joined. With --fixtures
 * the same games are also printed, a line of JSON a tick, for the decoders in tests/web;
 * --later-fixtures prints those of later caves. */
#include <stdio.h>
#include <string.h>

#include "core/bot/dice.h"
#include "core/rules/sim.h"
#include "core/wire/encoder.h"
#include "core/wire/mirror.h"
#include "server/caves/set_file.h"
#include "tests/support/random_board.h"
#include "tests/support/soup_cave.h"
#include "tests/support/test.h"

enum { TICKS = 150, RANDOM_BOARDS = 12, CAVES_PER_SET = 3, LATER_CAVES = 6, REJOIN_TICKS = 20 };

static bool printing;

static void assert_same_bytes(const void *actual, const void *expected, size_t size) {
    if (size > 0)
        assert_memory_equal(actual, expected, size);
}

static void assert_same_scene(const cc_scene *actual, const cc_scene *expected) {
    assert_non_null(actual);
    assert_int_equal(actual->tick, expected->tick);
    assert_int_equal(actual->next_tick_ms, expected->next_tick_ms);
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    assert_int_equal(actual->subcells, expected->subcells);
    assert_int_equal(actual->actor_count, expected->actor_count);
    assert_int_equal(actual->counter_count, expected->counter_count);
    assert_same_bytes(actual->cells, expected->cells, expected->width * expected->height);
    assert_same_bytes(actual->actors, expected->actors, expected->actor_count * sizeof(cc_actor));
    assert_same_bytes(actual->counters, expected->counters,
                      expected->counter_count * sizeof(int32_t));
    assert_int_equal(actual->details != NULL, expected->details != NULL);
    assert_int_equal(actual->extra_count, expected->extra_count);
    assert_same_bytes(actual->details, expected->details,
                      expected->details ? expected->width * expected->height : 0);
    assert_same_bytes(actual->extras, expected->extras, expected->extra_count * sizeof(int32_t));
}

static int straight_or_still(int direction) {
    return direction % 2 ? direction : CC_STILL;
}

/* `context` points to the delta that is expected, and is cleared to show that it came. */
static void expect_delta(void *context, int board, const cc_scene *scene, const cc_delta *actual) {
    (void)board, (void)scene;
    const cc_delta **pending = context, *expected = *pending;
    *pending = NULL;
    assert_int_equal(actual->restarted, expected->restarted);
    assert_int_equal(actual->change_count, expected->change_count);
    for (int i = 0; i < expected->change_count; i++) {
        assert_int_equal(actual->changes[i].index, expected->changes[i].index);
        assert_int_equal(actual->changes[i].moved, straight_or_still(expected->changes[i].moved));
    }
    assert_int_equal(actual->event_count, expected->event_count);
    assert_same_bytes(actual->events, expected->events, expected->event_count * sizeof(cc_event));
}

static void print_hex(const char *name, const uint8_t *bytes, size_t size) {
    printf("\"%s\":\"", name);
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
    printf("\",");
}

static void print_scene(const cc_scene *scene) {
    printf("\"scene\":{");
    print_hex("cells", scene->cells, scene->width * scene->height);
    printf("\"tick\":%u,\"nextTickMs\":%d,\"width\":%d,\"height\":%d,\"subcells\":%d,\"actors\":[",
           scene->tick, scene->next_tick_ms, scene->width, scene->height, scene->subcells);
    for (int i = 0; i < scene->actor_count; i++) {
        cc_actor a = scene->actors[i];
        printf("%s{\"id\":%d,\"kind\":%d,\"x\":%d,\"y\":%d,\"facing\":%d,\"pose\":%d}",
               i ? "," : "", a.id, a.kind, a.x, a.y, a.facing, a.pose);
    }
    printf("],\"counters\":[");
    for (int i = 0; i < scene->counter_count; i++)
        printf("%s%d", i ? "," : "", scene->counters[i]);
    printf("]},");
}

static void print_details(const cc_scene *scene) {
    print_hex("details", scene->details, scene->width * scene->height);
    printf("\"extras\":[");
    for (int i = 0; i < scene->extra_count; i++)
        printf("%s%d", i ? "," : "", scene->extras[i]);
    printf("],");
}

static void print_delta(const cc_delta *delta) {
    printf("\"changes\":[");
    for (int i = 0; i < delta->change_count; i++)
        printf("%s[%u,%d]", i ? "," : "", delta->changes[i].index,
               straight_or_still(delta->changes[i].moved));
    printf("],\"events\":[");
    for (int i = 0; i < delta->event_count; i++) {
        cc_event e = delta->events[i];
        printf("%s{\"kind\":%d,\"player\":%d,\"x\":%d,\"y\":%d,\"value\":%d}", i ? "," : "", e.kind,
               e.player, e.x, e.y, e.value);
    }
    printf("]");
}

static void print_tick(int number, int board, const cc_buffer *record, const cc_buffer *snapshot,
                       const cc_scene *scene, const cc_delta *delta) {
    printf("{\"number\":%d,\"board\":%d,", number, board);
    print_hex("record", record->bytes, record->size);
    print_hex("snapshot", snapshot->bytes, snapshot->size);
    print_scene(scene);
    if (scene->details)
        print_details(scene);
    print_delta(delta);
    printf("}\n");
}

static const cc_delta *step_at_random(cc_board *board, cc_input *inputs, cc_dice *dice) {
    for (int player = 0; player < CC_MAX_PLAYERS; player++)
        if (cc_dice_one_in(dice, 4))
            inputs[player] = (cc_input){.direction = cc_dice_below(dice, CC_DIRECTION_COUNT),
                                        .buttons = cc_dice_one_in(dice, 8) ? CC_BUTTON_GRAB : 0};
    return board->step(board, inputs);
}

/* One viewer watches throughout. Another joins at every tick, and stays for a while. */
static void watch_and_destroy(cc_board *board, int seed) {
    cc_dice dice = {seed};
    cc_input inputs[CC_MAX_PLAYERS] = {0};
    cc_encoder encoder = {.board = seed % CC_MAX_BOARDS};
    cc_buffer record = {0}, snapshot = {0};
    cc_mirror *steady = cc_mirror_create(), *late[REJOIN_TICKS];
    const cc_delta *pending;
    cc_mirror_listen(steady, expect_delta, &pending);
    for (int i = 0; i < REJOIN_TICKS; i++)
        late[i] = cc_mirror_create();
    for (int tick = 0; tick < TICKS; tick++) {
        const cc_delta *delta = &(cc_delta){.restarted = true};
        if (tick > 0)
            delta = step_at_random(board, inputs, &dice);
        const cc_scene *scene = board->scene(board);
        int64_t time_ms = ((int64_t)seed << 31) + tick * 150;
        cc_buffer_clear(&record);
        cc_encode_tick(&encoder, &record, time_ms, scene, delta);
        pending = delta;
        assert_ok(cc_mirror_apply(steady, cc_buffer_span(&record), NULL));
        assert_null(pending);
        assert_same_scene(cc_mirror_scene(steady, encoder.board), scene);
        assert_int_equal(cc_mirror_time_ms(steady), time_ms);
        cc_buffer_clear(&snapshot);
        cc_mirror_snapshot(steady, &snapshot, time_ms);
        for (int i = 0; i < REJOIN_TICKS && i <= tick; i++) {
            const cc_buffer *message = i == tick % REJOIN_TICKS ? &snapshot : &record;
            assert_ok(cc_mirror_apply(late[i], cc_buffer_span(message), NULL));
            assert_same_scene(cc_mirror_scene(late[i], encoder.board), scene);
        }
        if (printing)
            print_tick(tick, encoder.board, &record, &snapshot, scene, delta);
    }
    for (int i = 0; i < REJOIN_TICKS; i++)
        cc_mirror_destroy(late[i]);
    cc_mirror_destroy(steady);
    cc_buffer_free(&record);
    cc_buffer_free(&snapshot);
    cc_encoder_free(&encoder);
    board->destroy(board);
}

static void random_scenes_are_rebuilt_at_every_tick(void **state) {
    (void)state;
    for (int seed = 0; seed < RANDOM_BOARDS; seed++)
        watch_and_destroy(random_board_create(seed), seed);
}

static void watch_caves(const char *path, int players) {
    cc_cave_set *set;
    assert_ok(file_load_cave_set(path, NULL, &set, NULL));
    for (int i = 0; i < CAVES_PER_SET; i++) {
        cc_sim *sim;
        const cc_cave *cave = &set->caves[(set->cave_count - 1) * i / (CAVES_PER_SET - 1)];
        assert_ok(cc_sim_create(cave, 1, i, players, &sim, NULL));
        watch_and_destroy(cc_sim_board(sim), i);
    }
    cc_cave_set_destroy(set);
}

static void caves_are_rebuilt_at_every_tick(void **state) {
    (void)state;
    watch_caves(SOURCE_DIR "/caves/campaign.bd", 1);
    watch_caves(SOURCE_DIR "/caves/arenas.bd", CC_MAX_PLAYERS);
}

static void later_caves_are_rebuilt_with_their_details(void **state) {
    (void)state;
    for (int seed = 0; seed < LATER_CAVES; seed++) {
        cc_cave cave = soup_cave(seed);
        cc_sim *sim;
        assert_ok(cc_sim_create(&cave, 1, seed, seed % 2 ? 1 : CC_MAX_PLAYERS, &sim, NULL));
        watch_and_destroy(cc_sim_board(sim), seed);
        cc_cave_free(&cave);
    }
}

int main(int argc, char **argv) {
    printing = argc > 1;
    if (printing && strcmp(argv[1], "--later-fixtures") == 0)
        cmocka_set_test_filter("later_*");
    else if (printing)
        cmocka_set_skip_filter("later_*");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_are_rebuilt_at_every_tick),
        cmocka_unit_test(caves_are_rebuilt_at_every_tick),
        cmocka_unit_test(later_caves_are_rebuilt_with_their_details),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
