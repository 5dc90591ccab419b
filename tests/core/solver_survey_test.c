/* The solver's quick readings of a position, against slow ones, in random caves. */
#include "core/solver/dam.h"
#include "core/solver/sketch.h"
#include "core/solver/trace.h"
#include "tests/support/hatched.h"
#include "tests/support/test.h"

enum { CAVES = 200 };

static hatched_cave cave;
static cc_pass pass;

/* `rim` all round, with the exit in it, and the player in a corner. */
static void hatch_within(const char *rim, const char *keys, const char *fillings, int width,
                         int height, cc_dice *dice) {
    cc_buffer map = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool is_rim = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            const char *choices = is_rim ? rim : fillings;
            cc_buffer_byte(&map, choices[cc_dice_below(dice, (int)strlen(choices))]);
        }
        cc_buffer_byte(&map, '\n');
    }
    map.bytes[width + 2] = 'P';
    map.bytes[map.size - 3] = 'X';
    cave = hatch_neutral(keys, cc_buffer_text(&map));
    cc_buffer_free(&map);
    cave.setup.temper.rules.plans_blasts = false;
    pass = (cc_pass){0};
    assert_true(cc_pass_init(&pass, &cave.setup));
}

static void hatch_at_random(const char *fillings, int width, int height, cc_dice *dice) {
    hatch_within("W", "DiamondsRequired=1", fillings, width, height, dice);
}

static void put_away(void) {
    cc_pass_free(&pass);
    hatched_cave_free(&cave);
}

static void expect_way_back(cc_survey *sketch, int goal) {
    cc_survey_trace(sketch, goal);
    for (int steps = 0, cell = goal; sketch->access[cell].barrier > 0; steps++) {
        int previous = cc_survey_previous(sketch, cell);
        assert_in_range(sketch->access[previous].barrier, 0, sketch->access[cell].barrier);
        assert_in_range(steps, 0, sketch->size);
        cell = previous;
    }
}

static void expect_sketch_like_survey(void) {
    cc_survey *sketch = &pass.after, *full = &pass.before;
    cc_survey_sketch(sketch, pass.trial, pass.sketcher);
    cc_survey_take(full, pass.trial, CC_NORTH);
    assert_non_null(sketch->sketcher);
    for (int cell = 0; cell < full->size; cell++)
        assert_int_equal(sketch->access[cell].barrier, full->access[cell].barrier);
    assert_int_equal(sketch->walkable, full->walkable);
    assert_memory_equal(sketch->census, full->census, sizeof full->census);
    expect_way_back(sketch, full->order[full->reached - 1]);
    for (int i = 0; i < full->walkable; i++) {
        if (cc_is_diamond(full, full->order[i])) {
            assert_int_equal(cc_survey_steps(sketch, full->order[i]),
                             full->access[full->order[i]].steps);
            return;
        }
    }
}

static void a_sketch_agrees_with_a_full_survey_as_the_cave_changes(void **state) {
    (void)state;
    enum { TICKS = 12 };
    cc_dice dice = {0};
    for (int i = 0; i < CAVES; i++) {
        hatch_at_random("......  rrrwwWd", 5 + i % 60, 4 + i % 17, &dice);
        for (int tick = 0; tick < TICKS; tick++) {
            expect_sketch_like_survey();
            cc_sim_step(pass.trial, &(cc_input){.direction = tick % 3 ? CC_RIGHT : CC_DOWN});
            if (cc_sim_scene(pass.trial)->actors[0].pose >= CC_POSE_DEAD)
                break;
        }
        put_away();
    }
}

static void a_sketch_finds_the_same_ways_over_the_edges(void **state) {
    (void)state;
    cc_dice dice = {0};
    for (int i = 0; i < CAVES; i++) {
        const char *keys =
            i % 2 ? "BorderProperties.lineshift=true" : "BorderProperties.lineshift=false";
        hatch_within("..wW", keys, "......  wwWWWd", 5 + i % 60, 4 + i % 59, &dice);
        assert_int_equal(pass.after.rules.line_shift, i % 2);
        expect_sketch_like_survey();
        put_away();
    }
}

static void a_sketch_finds_the_same_diagonal_ways(void **state) {
    (void)state;
    cc_dice dice = {0};
    for (int i = 0; i < CAVES; i++) {
        hatch_within("W", "DiagonalMovement=true", ".... wwWWWWd", 5 + i % 60, 4 + i % 17, &dice);
        assert_true(pass.after.rules.slants);
        expect_sketch_like_survey();
        put_away();
    }
}

static void a_cave_too_wide_to_sketch_gets_a_full_survey(void **state) {
    (void)state;
    hatch_at_random(".", 65, 4, &(cc_dice){0});
    cc_pass_appraise(&pass, pass.trial);
    assert_null(pass.after.sketcher);
    assert_int_equal(cc_survey_steps(&pass.after, 65 + 63), 62);
    put_away();
}

/* Whether the inside leads outside with those cells filled. */
static bool leaks(const cc_survey *survey, const uint8_t *zones, const uint16_t *filled,
                  int count) {
    enum { MOST_CELLS = 128 };
    bool closed[MOST_CELLS] = {0};
    int queue[MOST_CELLS], queued = 0;
    for (int i = 0; i < count; i++)
        closed[filled[i]] = true;
    for (int cell = 0; cell < survey->size; cell++) {
        closed[cell] |= !cc_amoeba_can_take(survey, cell);
        if (!closed[cell] && zones[cell] == CC_DAM_INSIDE) {
            closed[cell] = true;
            queue[queued++] = cell;
        }
    }
    for (int i = 0; i < queued; i++) {
        if (zones[queue[i]] == CC_DAM_OUTSIDE)
            return true;
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int next = cc_survey_next(survey, queue[i], way);
            if (!closed[next])
                queue[queued++] = next;
            closed[next] = true;
        }
    }
    return false;
}

/* By trying every set of fewer than `count` cells of the band. */
static bool fewer_would_do(const cc_survey *survey, const uint8_t *zones, int count) {
    uint16_t band[CC_MOST_GAPS], chosen[CC_MOST_GAPS];
    int size = 0;
    for (int cell = 0; cell < survey->size; cell++)
        if (zones[cell] == CC_DAM_BAND && cc_amoeba_can_take(survey, cell))
            band[size++] = cell;
    for (unsigned set = 0; set < 1U << size; set++) {
        int taken = 0;
        for (int i = 0; __builtin_popcount(set) == count - 1 && i < size; i++)
            if (set >> i & 1)
                chosen[taken++] = band[i];
        if (__builtin_popcount(set) == count - 1 && !leaks(survey, zones, chosen, taken))
            return true;
    }
    return false;
}

static void the_gaps_of_a_dam_close_it_and_no_fewer_would(void **state) {
    (void)state;
    enum { WIDTH = 8, HEIGHT = 7 };
    cc_dice dice = {0};
    int most = 0;
    for (int i = 0; i < CAVES; i++) {
        hatch_at_random("...W", WIDTH, HEIGHT, &dice);
        cc_pass_appraise(&pass, pass.trial);
        cc_dam *dam = cc_dam_create(WIDTH * HEIGHT);
        uint8_t *zones = cc_dam_zones(dam);
        for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
            if (cell % WIDTH < WIDTH - 3)
                zones[cell] = cell % WIDTH < 2 ? CC_DAM_INSIDE : CC_DAM_BAND;
        cc_gaps gaps = cc_dam_gaps(dam, &pass.after);
        assert_false(leaks(&pass.after, zones, gaps.cells, gaps.count));
        assert_false(fewer_would_do(&pass.after, zones, gaps.count));
        most = gaps.count > most ? gaps.count : most;
        cc_dam_destroy(dam);
        put_away();
    }
    assert_in_range(most, 4, HEIGHT - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sketch_agrees_with_a_full_survey_as_the_cave_changes),
        cmocka_unit_test(a_sketch_finds_the_same_ways_over_the_edges),
        cmocka_unit_test(a_sketch_finds_the_same_diagonal_ways),
        cmocka_unit_test(a_cave_too_wide_to_sketch_gets_a_full_survey),
        cmocka_unit_test(the_gaps_of_a_dam_close_it_and_no_fewer_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
