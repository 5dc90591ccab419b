/* What a simulation reports, and that it is the same everywhere. */
#include <string.h>

#include "core/cave/random.h"
#include "core/rules/sim.h"
#include "tests/support/played_match.h"
#include "tests/support/test.h"

static const char BUSY_CAVE[] =
    "[BDCFF]\nVersion=0.5\n[game]\n[cave]\nSize=30 20\nRandSeed=-1\nCaveScheduling=bd1\n"
    "DiamondValue=5 7\nDiamondsRequired=3\nSlimePermeability=0.3\nAmoebaGrowthProb=0.2 0.5\n"
    "RandomFill=SPACE 120 BOULDER 60 DIAMOND 20 BUTTERFLYl 3\nInitialBorder=DIRT\n[objects]\n"
    "FillRect=1 1 9 6 DIRT\nPoint=4 3 INBOX\nPoint=25 3 AMOEBA\nLine=14 9 20 9 SLIME\n"
    "Point=8 15 HEXPANDINGWALL\nPoint=16 14 FIREFLYu\nPoint=28 18 OUTBOX\n"
    "[/objects]\n[/cave]\n[/game]\n[/BDCFF]\n";
enum { BUSY_CELLS = 30 * 20 };

static cc_sim *busy_sim(uint32_t seed, int players) {
    cc_cave_set *set;
    cc_sim *sim;
    assert_ok(cc_cave_set_read((cc_span){(const uint8_t *)BUSY_CAVE, sizeof BUSY_CAVE - 1}, NULL,
                               &set, NULL));
    assert_ok(cc_sim_create(&set->caves[0], 1, seed, players, &sim, NULL));
    cc_cave_set_destroy(set);
    return sim;
}

static const cc_delta *step_at_random(cc_sim *sim, cc_twister *random) {
    cc_input inputs[CC_MAX_PLAYERS];
    for (int i = 0; i < CC_MAX_PLAYERS; i++) {
        inputs[i].direction = cc_twister_below(random, CC_DIRECTION_COUNT);
        inputs[i].buttons = cc_twister_below(random, 5) == 0 ? CC_BUTTON_GRAB : 0;
    }
    return cc_sim_step(sim, inputs);
}

static uint64_t hash_after(cc_sim *sim, int ticks) {
    cc_twister random;
    cc_twister_seed(&random, 7);
    while (ticks-- > 0)
        step_at_random(sim, &random);
    return cc_sim_hash(sim);
}

/* These change with the rules, and with the layout of what cc_sim_hash covers. */
static void golden_games_end_in_the_same_state(void **state) {
    (void)state;
    cc_sim *alone = busy_sim(1, 1), *shared = busy_sim(1, 5);
    assert_int_equal(hash_after(alone, 400), 0x2ce674d4d67d8130);
    assert_int_equal(hash_after(shared, 400), 0xb6f314b4a53145fa);
    cc_sim_destroy(alone);
    cc_sim_destroy(shared);
}

static void expect_exact_changes(const uint8_t *before, const cc_scene *scene,
                                 const cc_delta *delta) {
    int listed = 0;
    for (uint32_t cell = 0; cell < BUSY_CELLS; cell++) {
        assert_in_range(scene->cells[cell], 0, CC_ELEMENT_COUNT - 1);
        if (before[cell] != scene->cells[cell])
            assert_int_equal(delta->changes[listed++].index, cell);
    }
    assert_int_equal(delta->change_count, listed);
}

static void a_delta_lists_exactly_the_cells_that_changed(void **state) {
    (void)state;
    for (int players = 1; players <= CC_MAX_PLAYERS; players++) {
        cc_sim *sim = busy_sim(players, players);
        cc_twister random;
        cc_twister_seed(&random, players);
        for (int tick = 0; tick < 200; tick++) {
            uint8_t before[BUSY_CELLS];
            memcpy(before, cc_sim_scene(sim)->cells, sizeof before);
            expect_exact_changes(before, cc_sim_scene(sim), step_at_random(sim, &random));
        }
        cc_sim_destroy(sim);
    }
}

static void a_copy_has_the_same_future(void **state) {
    (void)state;
    for (int players = 1; players <= 2; players++) {
        cc_sim *sim = busy_sim(3, players), *copy = cc_sim_clone(sim);
        uint64_t midway = hash_after(sim, 60);
        assert_int_not_equal(hash_after(copy, 200), midway);
        cc_sim_copy(copy, sim);
        assert_int_equal(cc_sim_hash(copy), midway);
        assert_int_equal(cc_sim_scene(copy)->tick, 60);
        assert_int_equal(hash_after(copy, 200), hash_after(sim, 200));
        cc_sim_destroy(sim);
        cc_sim_destroy(copy);
    }
}

static played_match solo(const char *keys, const char *const *rows) {
    return match_begin("solo", 1, 0, (drawing){.rows = rows, .keys = keys});
}

static const cc_delta *step(played_match played, cc_direction direction) {
    return cc_match_step(played.match, &(cc_input){.direction = direction});
}

static void expect_event(const cc_delta *delta, cc_event event) {
    for (int i = 0; i < delta->event_count; i++)
        if (memcmp(&delta->events[i], &event, sizeof event) == 0)
            return;
    fail_msg("no event of kind %d with value %d at %d, %d", event.kind, event.value, event.x,
             event.y);
}

static void changes_say_which_way_things_moved(void **state) {
    (void)state;
    played_match played = solo("", ROWS("@r d", "... "));
    const cc_delta *delta = step(played, CC_RIGHT);
    const uint8_t moved[] = {CC_STILL, CC_RIGHT, CC_RIGHT, CC_STILL, CC_DOWN};
    assert_int_equal(delta->change_count, sizeof moved);
    for (size_t i = 0; i < sizeof moved; i++)
        assert_int_equal(delta->changes[i].moved, moved[i]);
    expect_event(delta, (cc_event){CC_EVENT_PUSH, 0, 3, 1, 0});
    assert_int_equal(cc_match_scene(played.match, 0)->actors[0].pose, CC_POSE_PUSHING);
    expect_event(step(played, CC_STILL), (cc_event){CC_EVENT_LANDING, CC_NOBODY, 4, 2, CC_DIAMOND});
    match_end(&played);
}

static void collecting_and_leaving_are_scored_and_announced(void **state) {
    (void)state;
    played_match played =
        solo("DiamondsRequired=1\nDiamondValue=10 25\nCaveTime=9\nTimeValue=2\nFrameTime=600",
             ROWS("@ddX"));
    const cc_delta *delta = step(played, CC_RIGHT);
    expect_event(delta, (cc_event){CC_EVENT_DIAMOND, 0, 2, 1, 0});
    expect_event(delta, (cc_event){CC_EVENT_SCORE, 0, 2, 1, 10});
    expect_event(delta, (cc_event){CC_EVENT_EXIT_OPEN, CC_NOBODY, 2, 1, 0});
    expect_event(step(played, CC_RIGHT), (cc_event){CC_EVENT_SCORE, 0, 3, 1, 25});
    delta = step(played, CC_RIGHT);
    expect_event(delta, (cc_event){CC_EVENT_TIMER, CC_NOBODY, 0, 0, 8});
    expect_event(delta, (cc_event){CC_EVENT_EXITED, 0, 4, 1, 16});
    assert_int_equal(cc_match_standings(played.match)->score, 51);
    match_end(&played);
}

static void expect_death(cc_death_cause cause, const char *moves, const char *const *rows) {
    played_match played = solo("CaveTime=5", rows);
    match_play(played.match, ROWS(moves));
    const cc_scene *scene = cc_match_scene(played.match, 0);
    assert_int_equal(cc_player_counter_of(scene, 0, CC_PLAYER_DEATH_CAUSE), cause);
    assert_int_equal(cc_match_standings(played.match)->deaths, cause != CC_DEATH_TIMEOUT);
    match_end(&played);
}

static void a_death_is_reported_at_once_with_its_cause(void **state) {
    (void)state;
    expect_death(CC_DEATH_BOULDER, ".", ROWS("R", "@"));
    expect_death(CC_DEATH_DIAMOND, ".", ROWS("D", "@"));
    expect_death(CC_DEATH_FIREFLY, ".", ROWS("Q@"));
    expect_death(CC_DEATH_BUTTERFLY, ".", ROWS("@C"));
    expect_death(CC_DEATH_DOLL, ".2", ROWS("QF..@"));
    expect_death(CC_DEATH_GAVE_UP, ". k", ROWS("@"));
    expect_death(CC_DEATH_TIMEOUT, ".99", ROWS("@"));
}

static int32_t frame_time(const char *keys) {
    played_match played = solo(keys, ROWS("rrrrrrrr.Q.@"));
    step(played, CC_STILL);
    step(played, CC_STILL); /* by now the boulders sleep, and must still be paid for */
    int32_t frame_ms = cc_match_scene(played.match, 0)->next_tick_ms;
    match_end(&played);
    return frame_ms;
}

static void frame_time_follows_the_machine_and_the_cost_of_the_cave(void **state) {
    (void)state;
    assert_int_equal(frame_time("FrameTime=123"), 123);
    assert_int_equal(frame_time("CaveScheduling=bd1\nCaveDelay=12"), 88 + 43 + 4);
    assert_int_equal(frame_time("CaveScheduling=bd1\nIntermission=true"), 60 + 4);
    assert_int_equal(frame_time("CaveScheduling=bd1atari\nCaveDelay=10"), 74 + 32 + 1);
    assert_int_equal(frame_time("CaveScheduling=plck\nCaveDelay=3"), 65 + 1);
    assert_int_equal(frame_time("CaveScheduling=plck\nCaveDelay=8"), 160);
}

static void a_flood_of_landings_does_not_crowd_out_a_death(void **state) {
    (void)state;
    char falling[201] = "", dirt[201] = "", last[201] = "";
    memset(falling, 'R', 200);
    memset(dirt, '.', 200);
    memset(last, '.', 199);
    last[199] = '@';
    played_match played = solo("", ROWS(falling, dirt, falling, last));
    const cc_delta *delta = step(played, CC_STILL);
    assert_in_range(delta->event_count, 100, CC_MAX_EVENTS);
    expect_event(delta, (cc_event){CC_EVENT_DEATH, 0, 200, 4, CC_DEATH_BOULDER});
    match_end(&played);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golden_games_end_in_the_same_state),
        cmocka_unit_test(a_delta_lists_exactly_the_cells_that_changed),
        cmocka_unit_test(a_copy_has_the_same_future),
        cmocka_unit_test(changes_say_which_way_things_moved),
        cmocka_unit_test(collecting_and_leaving_are_scored_and_announced),
        cmocka_unit_test(a_death_is_reported_at_once_with_its_cause),
        cmocka_unit_test(frame_time_follows_the_machine_and_the_cost_of_the_cave),
        cmocka_unit_test(a_flood_of_landings_does_not_crowd_out_a_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
