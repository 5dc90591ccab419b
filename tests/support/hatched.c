#include "tests/support/hatched.h"

#include "tests/support/sketch.h"
#include "tests/support/test.h"

hatched_cave hatch(const char *keys, const char *map) {
    hatched_cave self = {.set = sketch_cave(keys, map), .stock = calloc(1, sizeof(cc_stock))};
    assert_non_null(self.stock);
    assert_ok(cc_sim_create(self.set->caves, 1, 0, 1, &self.start, NULL));
    const cc_scene *scene = cc_sim_scene(self.start);
    while (cc_is_unborn(scene, 0))
        cc_sim_step(self.start, &(cc_input){0});
    cc_temper neutral = cc_neutral_temper(&self.set->caves->settings, 1, scene);
    cc_setbacks *setbacks = calloc((size_t)scene->width * scene->height, sizeof *setbacks);
    assert_non_null(setbacks);
    self.setup = (cc_pass_setup){self.start, self.stock, setbacks,
                                 cc_drawn_temper(&neutral, NULL, scene, &(cc_dice){0}), .width = 6};
    return self;
}

hatched_cave hatch_neutral(const char *keys, const char *map) {
    hatched_cave self = hatch(keys, map);
    self.setup.temper = cc_neutral_temper(&self.set->caves->settings, 1, cc_sim_scene(self.start));
    return self;
}

void hatched_cave_free(hatched_cave *self) {
    cc_stock_free(self->stock);
    free(self->stock);
    free(self->setup.setbacks);
    cc_sim_destroy(self->start);
    cc_cave_set_destroy(self->set);
}
