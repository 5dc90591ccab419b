/* What must hold in any later cave, tried on random ones, alone and shared. */
#include <string.h>

#include "core/bot/dice.h"
#include "core/cave/write.h"
#include "core/rules/cells.h"
#include "tests/support/drawn_cave.h"
#include "tests/support/soup_cave.h"
#include "tests/support/test.h"

enum { CAVES = 120, TICKS = 120 };

typedef struct {
    cc_cave cave;
    cc_sim *sim;
    cc_dice dice;
    cc_input inputs[CC_MAX_PLAYERS];
} game;

static cc_sim *sim_of(const cc_cave *cave, int seed) {
    cc_sim *sim;
    assert_ok(
        cc_sim_create(cave, 1, seed, seed % 2 ? 1 : 1 + seed / 2 % CC_MAX_PLAYERS, &sim, NULL));
    return sim;
}

static game begin(int seed) {
    game self = {.cave = soup_cave(seed), .dice = {seed}};
    self.sim = sim_of(&self.cave, seed);
    return self;
}

static const cc_delta *step(game *self) {
    for (cc_input *input = self->inputs; input < self->inputs + CC_MAX_PLAYERS; input++) {
        input->direction = cc_dice_below(&self->dice, CC_DIRECTION_COUNT);
        input->buttons = cc_dice_one_in(&self->dice, 4) ? CC_BUTTON_GRAB : 0;
    }
    return cc_sim_step(self->sim, self->inputs);
}

static void step_both(game *self, cc_sim *twin) {
    step(self);
    cc_sim_step(twin, self->inputs);
    assert_int_equal(cc_sim_hash(twin), cc_sim_hash(self->sim));
    const cc_scene *scene = cc_sim_scene(self->sim), *other = cc_sim_scene(twin);
    assert_memory_equal(other->details, scene->details, scene->width * scene->height);
    assert_memory_equal(other->extras, scene->extras, scene->extra_count * sizeof(int32_t));
}

static void end(game *self, cc_sim *twin) {
    cc_sim_destroy(twin);
    cc_sim_destroy(self->sim);
    cc_cave_free(&self->cave);
}

static void letting_things_sleep_changes_nothing_under_any_gravity(void **state) {
    (void)state;
    int gravity_changes = 0;
    for (int seed = 0; seed < CAVES; seed++) {
        game self = begin(seed);
        cc_sim *sleepless = cc_sim_clone(self.sim);
        int32_t gravity = self.sim->now.gravity;
        for (int tick = 0; tick < TICKS; tick++) {
            cc_wake_all(sleepless); /* which makes its next tick a plain full scan */
            step_both(&self, sleepless);
        }
        gravity_changes += gravity != self.sim->now.gravity;
        end(&self, sleepless);
    }
    assert_in_range(gravity_changes, 10, CAVES);
}

static void a_copy_plays_on_as_its_original_does(void **state) {
    (void)state;
    for (int seed = 0; seed < CAVES; seed++) {
        game self = begin(seed);
        cc_sim *twin = cc_sim_clone(self.sim);
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 7 == 0) {
                cc_sim_step(twin, (cc_input[CC_MAX_PLAYERS]){{.direction = CC_LEFT}});
                cc_sim_copy(twin, self.sim);
            }
            step_both(&self, twin);
        }
        end(&self, twin);
    }
}

static void a_cave_plays_the_same_once_written_and_read(void **state) {
    (void)state;
    for (int seed = 0; seed < CAVES; seed++) {
        game self = begin(seed);
        cc_buffer text = {0};
        cc_cave_set *set;
        assert_ok(cc_cave_write(&self.cave, false, &text, NULL));
        assert_ok(cc_cave_set_read(cc_buffer_span(&text), NULL, &set, NULL));
        cc_sim *twin = sim_of(set->caves, seed);
        for (int tick = 0; tick < TICKS / 4; tick++)
            step_both(&self, twin);
        cc_cave_set_destroy(set);
        cc_buffer_free(&text);
        end(&self, twin);
    }
}

static bool is_disguise(int32_t element) {
    return element >= CC_GLUED_DIRT && element <= CC_UNKNOWN;
}

static void nothing_that_is_sent_gives_a_disguise_away(void **state) {
    (void)state;
    for (int seed = 0; seed < CAVES; seed++) {
        game self = begin(seed);
        const cc_scene *scene = cc_sim_scene(self.sim);
        for (int tick = 0; tick < TICKS; tick++) {
            uint8_t before[CC_MAX_SIDE * CC_MAX_SIDE];
            memcpy(before, scene->details, (size_t)scene->width * scene->height);
            const cc_delta *delta = step(&self);
            int listed = 0;
            for (int cell = 0; cell < scene->width * scene->height; cell++) {
                assert_true(scene->cells[cell] < CC_CLASSIC_COUNT &&
                            !is_disguise(scene->details[cell]));
                if (scene->details[cell] != before[cell])
                    assert_int_equal(delta->changes[listed++].index, cell);
            }
            assert_int_equal(delta->change_count, listed);
            for (const cc_event *event = delta->events; event < delta->events + delta->event_count;
                 event++)
                assert_false(event->kind >= CC_EVENT_TAKE && event->kind != CC_EVENT_TELEPORT &&
                             is_disguise(event->value));
        }
        end(&self, NULL);
    }
}

static void disguises_are_sent_as_what_they_imitate_and_are_not_named(void **state) {
    (void)state;
    drawing cave = {
        ROWS("abcefhijkA", "zzzzzzzzzn"), "Effect=AMOEBA2LOOKSLIKEeffect SLIME",
        "a=GLUEDDIRT b=GLUEDBOULDER c=GLUEDDIAMOND e=GUYGLUED f=WAITINGBOULDER h=FALLINGWALL "
        "i=WALLED_KEY2 j=STEELWALLEATABLE k=EXPANDINGSTEELWALL A=AMOEBA2 z=UNKNOWN n=KEY3",
        .unframed = true};
    const uint8_t shown[] = {CC_DIRT, CC_BOULDER, CC_DIAMOND, CC_PLAYER, CC_BOULDER, CC_WALL,
                             CC_WALL, CC_STEEL,   CC_STEEL,   CC_SLIME,  CC_STEEL};
    cc_sim *sim = drawing_played(cave, "");
    assert_memory_equal(cc_sim_scene(sim)->details, shown, sizeof shown);
    assert_memory_equal(cc_sim_scene(sim)->cells, shown, sizeof shown);
    cc_sim_destroy(sim);

    cc_cave_set *set = drawing_set(cave);
    uint8_t unusual[CC_MAX_UNUSUAL];
    assert_int_equal(cc_cave_unusual(set->caves, unusual), 2);
    assert_int_equal(unusual[0], CC_CHASING_BOULDER);
    assert_int_equal(unusual[1], CC_KEY_1);
    cc_cave_set_destroy(set);
}

static void a_classic_cave_has_no_details(void **state) {
    (void)state;
    cc_sim *sim =
        drawing_played((drawing){ROWS("@rd"), .keys = "FireflyExplodeTo=BOMB\nBonusTime=5"}, "");
    assert_null(cc_sim_scene(sim)->details);
    assert_int_equal(cc_sim_scene(sim)->extra_count, 0);
    cc_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letting_things_sleep_changes_nothing_under_any_gravity),
        cmocka_unit_test(a_copy_plays_on_as_its_original_does),
        cmocka_unit_test(a_cave_plays_the_same_once_written_and_read),
        cmocka_unit_test(nothing_that_is_sent_gives_a_disguise_away),
        cmocka_unit_test(disguises_are_sent_as_what_they_imitate_and_are_not_named),
        cmocka_unit_test(a_classic_cave_has_no_details),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
