#include "core/director/plan.h"
#include "tests/support/test.h"

enum { NOW_MS = 100000 };

typedef struct {
    cc_prospect games[2];
    cc_moment moments[2];
    cc_situation now;
} desk;

/* Two equal games, of which the first has been on screen for a long time. */
static cc_situation *set_up(desk *self) {
    for (int i = 0; i < 2; i++)
        self->games[i] = (cc_prospect){i + 1, CC_GAME_PLAYING, 0, 2, &self->moments[i], 0};
    self->now = (cc_situation){
        .now_ms = NOW_MS, .shot = {CC_SHOT_GAME, 1}, .prospects = self->games, .prospect_count = 2};
    return &self->now;
}

static void foresee(desk *self, int game, cc_moment_kind kind, int in_ms) {
    self->moments[game - 1] = (cc_moment){kind, NOW_MS + in_ms};
    self->games[game - 1].moment_count = 1;
}

#define assert_plans(now, wanted_kind, wanted_game)                                                \
    do {                                                                                           \
        assert_int_equal(cc_plan_shot(now).kind, wanted_kind);                                     \
        assert_int_equal(cc_plan_shot(now).game, wanted_game);                                     \
    } while (0)

static void cuts_before_every_kind_of_moment(void **state) {
    (void)state;
    for (cc_moment_kind kind = CC_MOMENT_RESULT; kind <= CC_MOMENT_CLOSE_FINISH; kind++) {
        desk self;
        cc_situation *now = set_up(&self);
        assert_plans(now, CC_SHOT_GAME, 1);
        foresee(&self, 2, kind, 15000);
        assert_plans(now, CC_SHOT_GAME, 1);
        foresee(&self, 2, kind, CC_RUN_UP_MS);
        assert_plans(now, CC_SHOT_GAME, 2);
    }
}

static void holds_a_new_shot_whatever_happens_elsewhere(void **state) {
    (void)state;
    desk self;
    cc_situation *now = set_up(&self);
    foresee(&self, 2, CC_MOMENT_CLOSE_FINISH, CC_RUN_UP_MS);
    now->shot_since_ms = NOW_MS - CC_HOLD_MS + 1;
    assert_plans(now, CC_SHOT_GAME, 1);
}

static void gives_up_a_death_for_a_finish_that_the_hold_would_cost(void **state) {
    (void)state;
    desk self;
    cc_situation *now = set_up(&self);
    foresee(&self, 2, CC_MOMENT_DEATH, CC_RUN_UP_MS);
    foresee(&self, 1, CC_MOMENT_FINISH, CC_RUN_UP_MS + 1000);
    assert_plans(now, CC_SHOT_GAME, 1);
}

static void without_foresight_follows_the_tenser_game(void **state) {
    (void)state;
    desk self;
    cc_situation *now = set_up(&self);
    self.games[1].tension = 3;
    assert_plans(now, CC_SHOT_GAME, 1);
    self.games[1].tension = CC_MAX_TENSION;
    assert_plans(now, CC_SHOT_GAME, 2);
}

static void fills_a_gap_with_the_result_a_replay_and_the_bracket(void **state) {
    (void)state;
    desk self;
    cc_situation *now = set_up(&self);
    self.games[0] = (cc_prospect){.game = 1, .phase = CC_GAME_OVER, .phase_since_ms = NOW_MS};
    self.games[1].phase = CC_GAME_WAITING;
    now->unseen_replay = 1;
    assert_plans(now, CC_SHOT_GAME, 1);
    now->now_ms += CC_LINGER_MS;
    assert_plans(now, CC_SHOT_REPLAY, 1);
    now->shot.kind = CC_SHOT_REPLAY;
    now->replay_running = true;
    assert_plans(now, CC_SHOT_REPLAY, 1);
    now->replay_running = false;
    assert_plans(now, CC_SHOT_BRACKET, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_before_every_kind_of_moment),
        cmocka_unit_test(holds_a_new_shot_whatever_happens_elsewhere),
        cmocka_unit_test(gives_up_a_death_for_a_finish_that_the_hold_would_cost),
        cmocka_unit_test(without_foresight_follows_the_tenser_game),
        cmocka_unit_test(fills_a_gap_with_the_result_a_replay_and_the_bracket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
