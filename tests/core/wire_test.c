/* The exact bytes of docs/reference/wire.md, and what a mirror does with bad ones. */
#include <string.h>

#include "core/bot/dice.h"
#include "core/wire/encoder.h"
#include "core/wire/mirror.h"
#include "tests/support/random_board.h"
#include "tests/support/test.h"

#define BYTES(...) ((cc_span){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

/* The example board of docs/reference/wire.md, with its keyframe written and mirrored. */
typedef struct {
    uint8_t cells[6];
    cc_actor actor;
    int32_t counters[2];
    cc_scene scene;
    cc_encoder encoder;
    cc_buffer out;
    cc_mirror *mirror;
} example;

static cc_status deliver(example *e) {
    assert_false(e->out.failed);
    cc_status status = cc_mirror_apply(e->mirror, cc_buffer_span(&e->out), NULL);
    cc_buffer_clear(&e->out);
    return status;
}

static int set_up(void **state) {
    example *e = *state = test_malloc(sizeof *e);
    *e = (example){
        .cells = {9, 1, 0, 0, 0, 0},
        .actor = {.x = 2, .y = 1},
        .counters = {1, 150},
        .scene = {14, 150, 3, 2, 1, e->cells, &e->actor, 1, e->counters, 2},
        .encoder = {.board = 1},
        .mirror = cc_mirror_create(),
    };
    cc_encode_keyframe(&e->encoder, &e->out, 100, &e->scene);
    return deliver(e);
}

static int tear_down(void **state) {
    example *e = *state;
    cc_encoder_free(&e->encoder);
    cc_buffer_free(&e->out);
    cc_mirror_destroy(e->mirror);
    test_free(e);
    return 0;
}

static void encode_next(example *e, cc_delta delta) {
    e->scene.tick++;
    cc_encode_tick(&e->encoder, &e->out, 250, &e->scene, &delta);
}

static void expect_written(example *e, cc_span expected) {
    assert_int_equal(e->out.size, expected.size);
    assert_memory_equal(e->out.bytes, expected.bytes, expected.size);
    assert_ok(deliver(e));
}

static void records_have_the_documented_bytes(void **state) {
    example *e = *state;
    cc_write_reset(&e->out, 100);
    expect_written(e, BYTES(0x00, 2, 100, 1));
    cc_write_boards(&e->out, 100, 2);
    expect_written(e, BYTES(0x01, 2, 100, 2));
    cc_write_document(&e->out, 100, "tv", "{}");
    expect_written(e, BYTES(0x04, 6, 100, 2, 't', 'v', '{', '}'));
    cc_write_note(&e->out, 100, "a", "1");
    expect_written(e, BYTES(0x05, 4, 100, 1, 'a', '1'));
    cc_encode_keyframe(&e->encoder, &e->out, 100, &e->scene);
    expect_written(e, BYTES(0x12, 23, 100, 14, 0xac, 2, 3, 2, 1, 9, 1, 0xc0, 0, 1, 0, 0, 4, 2, 0, 0,
                            2, 2, 0xac, 2, 0));
    e->cells[0] = 0;
    e->cells[3] = 10;
    e->actor.x--;
    e->counters[1]--;
    const cc_change changes[] = {{0, CC_STILL}, {3, CC_DOWN}};
    encode_next(e, (cc_delta){false, changes, 2, &(cc_event){1, CC_NOBODY, 0, 0, 149}, 1});
    expect_written(
        e, BYTES(0x13, 16, 0xfa, 1, 15, 0x0f, 2, 0, 8, 0x8a, 1, 111, 2, 1, 1, 0x0c, 0xaa, 2));
    encode_next(e, (cc_delta){0});
    expect_written(e, BYTES(0x13, 9, 0xfa, 1, 16, 0x20, 0xd7, 0x83, 0xca, 0xc9, 0x4));
    encode_next(e, (cc_delta){0});
    expect_written(e, BYTES(0x13, 4, 0xfa, 1, 17, 0));
}

static void a_gap_drops_the_board_until_its_next_keyframe(void **state) {
    example *e = *state;
    encode_next(e, (cc_delta){0});
    cc_buffer_clear(&e->out);
    for (int i = 0; i < 2; i++) {
        encode_next(e, (cc_delta){0});
        assert_int_equal(deliver(e), CC_CONFLICT);
        assert_null(cc_mirror_scene(e->mirror, 1));
    }
    encode_next(e, (cc_delta){.restarted = true});
    assert_ok(deliver(e));
    assert_int_equal(cc_mirror_scene(e->mirror, 1)->tick, 18);
}

static void the_checksum_exposes_an_unreported_change(void **state) {
    example *e = *state;
    e->cells[5] = 1;
    encode_next(e, (cc_delta){0});
    assert_ok(deliver(e));
    encode_next(e, (cc_delta){0});
    assert_int_equal(deliver(e), CC_CONFLICT);
}

static void a_skipped_tick_or_a_new_shape_goes_out_as_a_keyframe(void **state) {
    example *e = *state;
    e->scene.tick += 3;
    encode_next(e, (cc_delta){0});
    assert_ok(deliver(e));
    e->scene.counter_count = 1;
    encode_next(e, (cc_delta){0});
    assert_ok(deliver(e));
    assert_int_equal(cc_mirror_scene(e->mirror, 1)->counter_count, 1);
    e->scene.height = 1;
    encode_next(e, (cc_delta){0});
    assert_ok(deliver(e));
    assert_int_equal(cc_mirror_scene(e->mirror, 1)->height, 1);
}

static void a_moving_actor_costs_one_byte(void **state) {
    example *e = *state;
    cc_actor crowd[150] = {0};
    for (int i = 0; i < 150; i++)
        crowd[i].id = i;
    e->scene.actors = crowd;
    e->scene.actor_count = 150;
    encode_next(e, (cc_delta){0});
    encode_next(e, (cc_delta){0});
    assert_ok(deliver(e));
    for (int i = 0; i < 150; i++)
        crowd[i] = (cc_actor){.id = i, .x = i % 15 - 7, .y = 7};
    encode_next(e, (cc_delta){0});
    assert_int_equal(e->out.size, 150 + 9);
}

static void a_snapshot_keeps_documents_and_not_notes(void **state) {
    example *e = *state;
    cc_write_document(&e->out, 200, "gone", "0");
    cc_write_document(&e->out, 200, "room", "1");
    cc_write_document(&e->out, 200, "room", "22");
    cc_write_document(&e->out, 200, "gone", NULL);
    cc_write_note(&e->out, 200, "chat", "3");
    cc_write_boards(&e->out, 200, 1);
    assert_ok(deliver(e));
    assert_string_equal(cc_mirror_document(e->mirror, "room"), "22");
    assert_null(cc_mirror_scene(e->mirror, 1));
    cc_mirror_snapshot(e->mirror, &e->out, 9);
    expect_written(e, BYTES(0, 2, 9, 1, 4, 8, 9, 4, 'r', 'o', 'o', 'm', '2', '2', 1, 2, 9, 1));
    cc_write_reset(&e->out, 0);
    assert_ok(deliver(e));
    assert_null(cc_mirror_document(e->mirror, "room"));
    assert_int_equal(cc_mirror_board_count(e->mirror), 0);
}

static void documents_have_limits(void **state) {
    example *e = *state;
    for (int i = 0; i <= CC_MAX_DOCUMENTS; i++) {
        cc_write_document(&e->out, 0, (char[]){(char)('A' + i), 0}, "1");
        assert_int_equal(deliver(e), i < CC_MAX_DOCUMENTS ? CC_OK : CC_LIMIT);
    }
    cc_write_document(&e->out, 0, "a topic of more than thirty-two bytes", "1");
    assert_true(e->out.failed);
}

static void bad_records_are_refused_and_unknown_kinds_skipped(void **state) {
    example *e = *state;
    const struct {
        cc_span bytes;
        cc_status status;
    } cases[] = {
        {BYTES(0x0f, 3, 0, 7, 7, 0x01, 2, 0, 2), CC_OK},
        {BYTES(0x00, 2, 0, 2), CC_UNSUPPORTED},
        {BYTES(0x01, 5, 0, 1), CC_INVALID},                                /* cut short */
        {BYTES(0x01, 2, 0, 17), CC_INVALID},                               /* too many boards */
        {BYTES(0x04, 4, 0, 1, 'a', 0), CC_INVALID},                        /* a NUL in JSON */
        {BYTES(0x02, 10, 0, 0, 0, 1, 1, 1, 64, 0, 0, 0), CC_INVALID},      /* a run past the end */
        {BYTES(0x13, 5, 0, 15, 1, 1, 18), CC_INVALID},                     /* no such cell */
        {BYTES(0x13, 6, 0, 15, 2, 2, 226, 226), CC_INVALID},               /* no such actor */
        {BYTES(0x13, 11, 0, 15, 2, 1, 227, 0, 0, 0, 0, 0, 0), CC_INVALID}, /* an id twice */
        {BYTES(0x13, 5, 0, 15, 4, 4, 2), CC_INVALID},                      /* no such counter */
    };
    for (size_t i = 0; i < CC_COUNT_OF(cases); i++) {
        cc_encode_keyframe(&e->encoder, &e->out, 0, &e->scene);
        assert_ok(deliver(e));
        assert_int_equal(cc_mirror_apply(e->mirror, cases[i].bytes, NULL), cases[i].status);
    }
}

/* Whatever a mirror makes of damaged bytes, it stays in bounds and can write a sound snapshot. */
static void damaged_feeds_leave_a_sound_mirror(void **state) {
    example *e = *state;
    cc_dice dice = {1};
    cc_board *board = random_board_create(1);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        cc_encode_keyframe(&e->encoder, &e->out, 0, board->scene(board));
        for (int tick = 0; tick < 2; tick++) {
            const cc_delta *delta = board->step(board, NULL);
            cc_encode_tick(&e->encoder, &e->out, 0, board->scene(board), delta);
        }
        e->out.bytes[cc_dice_below(&dice, (int)e->out.size)] = cc_dice_below(&dice, 256);
        refused += deliver(e) != CC_OK;
        cc_mirror_snapshot(e->mirror, &e->out, 0);
        assert_ok(deliver(e));
    }
    assert_in_range(refused, 200, 1999);
    board->destroy(board);
}

#define EXAMPLE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        EXAMPLE_TEST(records_have_the_documented_bytes),
        EXAMPLE_TEST(a_gap_drops_the_board_until_its_next_keyframe),
        EXAMPLE_TEST(the_checksum_exposes_an_unreported_change),
        EXAMPLE_TEST(a_skipped_tick_or_a_new_shape_goes_out_as_a_keyframe),
        EXAMPLE_TEST(a_moving_actor_costs_one_byte),
        EXAMPLE_TEST(a_snapshot_keeps_documents_and_not_notes),
        EXAMPLE_TEST(documents_have_limits),
        EXAMPLE_TEST(bad_records_are_refused_and_unknown_kinds_skipped),
        EXAMPLE_TEST(damaged_feeds_leave_a_sound_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
