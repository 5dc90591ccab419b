/* Every kind of board can be cloned and copied, and the copy then plays as the original does. */
#include "core/bot/dice.h"
#include "core/wire/checksum.h"
#include "tests/support/played_match.h"
#include "tests/support/test.h"

enum { TICKS = 600, COPY_EVERY_TICKS = 25 };

static uint32_t checksum_of(const cc_board *board) {
    const cc_scene *scene = board->scene(board);
    return cc_checksum(scene, cc_checksum_cells(scene));
}

static void step_at_random(cc_board *board, cc_dice *dice) {
    cc_input inputs[CC_MAX_PLAYERS] = {0};
    for (int player = 0; player < CC_MAX_PLAYERS; player++)
        inputs[player].direction = cc_dice_below(dice, CC_DIRECTION_COUNT);
    board->step(board, inputs);
}

static void expect_copies_to_follow(const char *mode, int seats) {
    played_match played =
        match_begin(mode, seats, 7, (drawing){.rows = ROWS("r.r.d.r", "1.. ..2")});
    const cc_board *model = cc_match_board(played.match, 0);
    uint32_t at_start = checksum_of(model);
    cc_board *board = model->clone(model), *twin = model->clone(model);
    cc_dice dice = {1}, twin_dice = {1};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % COPY_EVERY_TICKS == 0) {
            step_at_random(twin, &(cc_dice){tick});
            twin->copy(twin, board);
        }
        assert_int_equal(checksum_of(twin), checksum_of(board));
        step_at_random(board, &dice);
        step_at_random(twin, &twin_dice);
    }
    assert_int_equal(checksum_of(model), at_start);
    board->destroy(board);
    twin->destroy(twin);
    match_end(&played);
}

static void copies_play_as_their_originals(void **state) {
    (void)state;
    expect_copies_to_follow("solo", 1);
    expect_copies_to_follow("race", 2);
    expect_copies_to_follow("versus", 2);
    expect_copies_to_follow("expedition", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(copies_play_as_their_originals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
