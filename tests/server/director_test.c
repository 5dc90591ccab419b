/* The director on recorded bot matches. */
#include "server/caves/load.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { GAMES = 4, RECORDINGS = 2 * GAMES, DELAY_MS = 20000 };

#define BRACKET "{\"shot\":\"bracket\",\"game\":null}"

/* GAMES races, and then as many duels. */
static int record_games(void **state) {
    cc_buffer *recordings = *state = calloc(RECORDINGS, sizeof *recordings);
    catalog *sets = catalog_create();
    assert_ok(catalog_load_builtin(sets, NULL));
    for (int i = 0; i < RECORDINGS; i++) {
        cave_ref cave;
        assert_ok(catalog_pick(sets, i < GAMES ? "races" : "arenas", i % GAMES + 1, &cave, NULL));
        recordings[i] = record_bot_match(&cave, i < GAMES ? "race" : "versus", (uint32_t)i);
    }
    catalog_destroy(sets);
    return 0;
}

static int free_games(void **state) {
    for (int i = 0; i < RECORDINGS; i++)
        cc_buffer_free((cc_buffer *)*state + i);
    free(*state);
    return 0;
}

static void wait_ms(studio *self, int duration_ms) {
    for (int64_t end_ms = scheduler_now_ms(self->clock) + duration_ms;
         scheduler_now_ms(self->clock) < end_ms;)
        studio_step(self);
}

static int moments_seen(coverage result) {
    return result.deaths.seen + result.finishes.seen;
}

static void looking_ahead_shows_more_and_holds_every_shot(void **state) {
    coverage ahead = studio_cover(*state, RECORDINGS, DELAY_MS, true);
    coverage blind = studio_cover(*state, RECORDINGS, 0, true);
    assert_int_equal(ahead.finishes.count, RECORDINGS);
    assert_true(ahead.deaths.seen > blind.deaths.seen);
    assert_true(blind.finishes.seen > 0);
    assert_true(moments_seen(ahead) > moments_seen(blind));
    assert_true(moments_seen(ahead) > moments_seen(studio_cover(*state, RECORDINGS, 0, false)));
    assert_true(ahead.shortest_shot_ms >= CC_HOLD_MS && blind.shortest_shot_ms >= CC_HOLD_MS);
}

static void the_broadcast_is_never_ahead_of_the_delay(void **state) {
    studio self;
    int compared = 0;
    studio_open(&self, *state, GAMES, DELAY_MS);
    wait_ms(&self, DELAY_MS - 100);
    assert_string_equal(self.shot, BRACKET);
    while (studio_step(&self)) {
        if (!self.game_shown) {
            const char *replay = strstr(self.shot, "replay");
            int game = replay ? (int)strtol(strrchr(replay, ':') + 1, NULL, 10) : 0;
            assert_true(!game || studio_game_is_over(&self.games[game - 1]));
            continue;
        }
        const cc_mirror *delayed = self.games[self.game_shown - 1].delayed.mirror;
        for (int board = 0; board < 2; board++)
            assert_int_equal(cc_mirror_scene(self.audience.mirror, board)->tick,
                             cc_mirror_scene(delayed, board)->tick);
        assert_string_equal(cc_mirror_document(self.audience.mirror, "standings"),
                            cc_mirror_document(delayed, "standings"));
        compared++;
    }
    assert_true(compared > 100);
    studio_close(&self);
}

static bool shows_an_exit(const cc_mirror *mirror) {
    for (int board = 0; board < 2; board++)
        if (cc_mirror_scene(mirror, board)->counters[CC_COUNTER_STATE] == CC_CAVE_EXITED)
            return true;
    return false;
}

static void a_gap_gets_the_winning_exit_at_half_speed_then_the_bracket(void **state) {
    studio self;
    int tick_ms = 0;
    studio_open(&self, *state, 1, 0);
    while (!strstr(self.shot, "replay")) {
        assert_true(studio_step(&self));
        if (self.game_shown)
            tick_ms = cc_mirror_scene(self.audience.mirror, 0)->next_tick_ms;
    }
    assert_int_equal(cc_mirror_scene(self.audience.mirror, 0)->next_tick_ms, 2 * tick_ms);
    assert_false(shows_an_exit(self.audience.mirror));
    wait_ms(&self, 4900);
    assert_true(shows_an_exit(self.audience.mirror));
    wait_ms(&self, 10000);
    assert_string_equal(self.shot, BRACKET);
    assert_true(scheduler_next_ms(self.clock) == INT64_MAX); /* an idle director costs nothing */
    studio_close(&self);
}

static void cue(studio *self, director_cue order, int after_ms) {
    assert_ok(director_give_cue(self->director, order, after_ms, NULL));
}

static void a_cue_waits_out_the_delay_and_holds_until_handed_back(void **state) {
    studio self;
    studio_open(&self, *state, GAMES, DELAY_MS);
    cue(&self, (director_cue){.shot = {CC_SHOT_GAME, 3}}, 0);
    cue(&self, (director_cue){.shot = {CC_SHOT_REPLAY, 3}}, 0);
    assert_string_equal(self.shot, BRACKET);
    wait_ms(&self, 2000);
    cue(&self, (director_cue){.shot = {CC_SHOT_BRACKET, 0}}, DELAY_MS);
    wait_ms(&self, DELAY_MS - 100);
    assert_true(self.game_shown);
    wait_ms(&self, 2 * CC_HOLD_MS);
    assert_string_equal(self.shot, BRACKET);
    cue(&self, (director_cue){.shot = {CC_SHOT_GAME, 3}}, 0);
    assert_int_equal(self.game_shown, 3);
    cue(&self, (director_cue){.shot = {CC_SHOT_BRACKET, 0}}, 0);
    cue(&self, (director_cue){.automatic = true}, 0);
    wait_ms(&self, CC_HOLD_MS + CC_PLAN_STEP_MS);
    assert_true(self.game_shown);
    for (int i = 0; i < DIRECTOR_CUE_LIMIT; i++)
        cue(&self, (director_cue){.automatic = true}, DELAY_MS);
    assert_int_equal(director_give_cue(self.director, (director_cue){0}, DELAY_MS, NULL),
                     CC_CONFLICT);
    studio_close(&self);
}

static void a_game_that_closes_on_screen_is_left_at_once(void **state) {
    studio self;
    studio_open(&self, *state, 2, 0);
    wait_ms(&self, 1000);
    int shown = self.game_shown;
    cue(&self, (director_cue){.shot = {CC_SHOT_GAME, shown}}, 0);
    studio_close_game(&self.games[shown - 1]);
    assert_int_equal(self.game_shown, 3 - shown);
    studio_close(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_ahead_shows_more_and_holds_every_shot),
        cmocka_unit_test(the_broadcast_is_never_ahead_of_the_delay),
        cmocka_unit_test(a_gap_gets_the_winning_exit_at_half_speed_then_the_bracket),
        cmocka_unit_test(a_cue_waits_out_the_delay_and_holds_until_handed_back),
        cmocka_unit_test(a_game_that_closes_on_screen_is_left_at_once),
    };
    return cmocka_run_group_tests(tests, record_games, free_games);
}
