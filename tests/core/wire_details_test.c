/* A scene's details and extras on the wire, beside readers that do not know them. */
#include <stdlib.h>

#include "core/wire/encoder.h"
#include "core/wire/mirror.h"
#include "tests/support/test.h"

typedef struct {
    uint8_t cells[3], details[3];
    int32_t extras[2];
    cc_scene scene;
    cc_encoder encoder;
    cc_buffer out;
} stream;

static void begin(stream *self) {
    *self = (stream){.cells = {1, 9, 9}, .details = {1, 200, 200}, .extras = {5, 0}};
    self->scene = (cc_scene){.width = 3,
                             .height = 1,
                             .subcells = 1,
                             .cells = self->cells,
                             .details = self->details,
                             .extras = self->extras,
                             .extra_count = 2};
    cc_encode_keyframe(&self->encoder, &self->out, 0, &self->scene);
    if (!self->out.bytes)
        abort();
}

/* The first cell becomes space, and the last changes only its detail. */
static void tick(stream *self) {
    self->scene.tick++;
    self->cells[0] = self->details[0] = 0;
    self->details[2] = 201;
    self->extras[1] = 1;
    cc_buffer_clear(&self->out);
    cc_encode_tick(&self->encoder, &self->out, 1, &self->scene,
                   &(cc_delta){.changes = (cc_change[]){{0}, {.index = 2}}, .change_count = 2});
}

static void end(stream *self) {
    cc_encoder_free(&self->encoder);
    cc_buffer_free(&self->out);
}

static void details_trail_a_record_that_is_otherwise_as_released(void **state) {
    (void)state;
    /* clang-format off */
    static const uint8_t KEYFRAME[] = {
        2, 19, 0, 0, 0, 3, 1, 1, 1, 64 + 9, 0, 0, 0, /* as released */
        64, 1, 1, 2, 200,                            /* one run: skip 1, then 2 of 200 */
        2, 10, 0};                                   /* the extras */
    static const uint8_t DELTA[] = {
        3, 13, 1, 1, 64 + 1, 2, 0, 4, 9, /* the flags are one byte; two changes */
        1, 1, 201,                       /* one detail: of the second change */
        2, 10, 2};
    /* clang-format on */
    stream self;
    begin(&self);
    assert_int_equal(self.out.size, sizeof KEYFRAME);
    assert_memory_equal(self.out.bytes, KEYFRAME, sizeof KEYFRAME);
    tick(&self);
    assert_int_equal(self.out.size, sizeof DELTA);
    assert_memory_equal(self.out.bytes, DELTA, sizeof DELTA);
    end(&self);
}

static void behind_a_released_relay_a_board_goes_on_without_details(void **state) {
    (void)state;
    stream self, relay;
    begin(&self);
    begin(&relay);
    relay.scene.details = NULL;
    relay.scene.extra_count = 0;
    cc_encode_keyframe(&relay.encoder, &relay.out, 0, &relay.scene);
    cc_mirror *mirror = cc_mirror_create();
    assert_ok(cc_mirror_apply(mirror, cc_buffer_span(&relay.out), NULL));
    tick(&self);
    assert_ok(cc_mirror_apply(mirror, cc_buffer_span(&self.out), NULL));
    assert_memory_equal(cc_mirror_scene(mirror, 0)->cells, self.cells, sizeof self.cells);
    assert_null(cc_mirror_scene(mirror, 0)->details);
    cc_mirror_destroy(mirror);
    end(&self);
    end(&relay);
}

static void a_value_that_does_not_fit_a_cell_fails_the_record(void **state) {
    (void)state;
    stream self;
    begin(&self);
    self.cells[2] = CC_CELL_VALUES;
    tick(&self);
    assert_true(self.out.failed);
    cc_buffer_free(&self.out);
    cc_encode_keyframe(&self.encoder, &self.out, 2, &self.scene);
    assert_true(self.out.failed);
    end(&self);
}

static void details_outside_the_board_or_its_changes_are_refused(void **state) {
    (void)state;
    enum { FROM_END_OF_RUN_LENGTH = 5, FROM_END_OF_GAP = 5 };
    stream self;
    cc_mirror *mirror = cc_mirror_create();
    begin(&self);
    self.out.bytes[self.out.size - FROM_END_OF_RUN_LENGTH]++;
    assert_int_equal(cc_mirror_apply(mirror, cc_buffer_span(&self.out), NULL), CC_INVALID);
    self.out.bytes[self.out.size - FROM_END_OF_RUN_LENGTH]--;
    assert_ok(cc_mirror_apply(mirror, cc_buffer_span(&self.out), NULL));
    tick(&self);
    self.out.bytes[self.out.size - FROM_END_OF_GAP]++;
    assert_int_equal(cc_mirror_apply(mirror, cc_buffer_span(&self.out), NULL), CC_INVALID);
    cc_mirror_destroy(mirror);
    end(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(details_trail_a_record_that_is_otherwise_as_released),
        cmocka_unit_test(behind_a_released_relay_a_board_goes_on_without_details),
        cmocka_unit_test(a_value_that_does_not_fit_a_cell_fails_the_record),
        cmocka_unit_test(details_outside_the_board_or_its_changes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
