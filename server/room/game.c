#include "server/room/game.h"

#include <stdlib.h>

#include "core/wire/encoder.h"
#include "core/wire/record.h"
#include "server/room/tick_budget.h"

enum {
    /* After a stall a board catches up by at most this much. More would play out faster than
     * anyone can react, so the rest of the lost time is treated as a pause. */
    CATCH_UP_LIMIT_MS = 300,
    CELLS_PER_SKIP_SLICE = 250000,
    NOT_SKIPPING = -1,
};

struct game {
    cc_match *match;
    publisher *out;
    game_hooks hooks;
    cc_encoder encoders[CC_MAX_PLAYERS];
    wakeup deadline;
    bool running, cut_short;
    int slowdown;
    int64_t zero_ms;    /* the scheduler's time at match time 0 */
    int64_t stopped_ms; /* the scheduler's time when it last stopped running */
    int32_t skip_until_ms;
    int64_t work; /* since it was last paid for */
};

static int64_t now_ms(const game *self) {
    return scheduler_now_ms(self->out->clock);
}

static int64_t next_due_ms(const game *self) {
    return self->zero_ms + (int64_t)self->slowdown * cc_match_next_ms(self->match);
}

/* Makes the scheduler's time `at_ms` that of the latest tick. */
static void anchor(game *self, int64_t at_ms) {
    self->stopped_ms = at_ms;
    self->zero_ms = at_ms - (int64_t)self->slowdown * cc_match_time_ms(self->match);
}

static cc_scene shown_scene(const game *self, int board) {
    cc_scene scene = *cc_match_scene(self->match, board);
    scene.next_tick_ms = game_tick_ms(self, board);
    return scene;
}

static void write_keyframes(game *self) {
    int64_t time_ms = publisher_stamp_now(self->out);
    int count = cc_match_board_count(self->match);
    cc_write_boards(&self->out->records, time_ms, count);
    for (int board = 0; board < count; board++) {
        cc_scene scene = shown_scene(self, board);
        cc_encode_keyframe(&self->encoders[board], &self->out->records, time_ms, &scene);
    }
}

/* NULL if there were no inputs for it. */
static const cc_delta *step(game *self, int board, int64_t due_ms) {
    cc_input inputs[CC_MAX_PLAYERS] = {0};
    self->cut_short = !self->hooks.read_inputs(self->hooks.context, board, due_ms, inputs);
    if (self->cut_short)
        return NULL;
    const cc_delta *delta = cc_match_step(self->match, inputs);
    self->work += tick_work(cc_match_scene(self->match, board), delta);
    return delta;
}

static void tick(game *self, int64_t due_ms) {
    int board = cc_match_next_board(self->match);
    const cc_delta *delta = step(self, board, due_ms);
    if (!delta)
        return;
    cc_scene scene = shown_scene(self, board);
    cc_encode_tick(&self->encoders[board], &self->out->records, publisher_stamp(self->out, due_ms),
                   &scene, delta);
}

static int64_t pay_for_work(game *self, int64_t next_in_ms) {
    int64_t work = self->work;
    self->work = 0;
    return self->hooks.spend(self->hooks.context, work, next_in_ms);
}

static void set_deadline(game *self) {
    if (game_is_skipping(self))
        wakeup_in(&self->deadline, 1 + pay_for_work(self, 1));
    else if (!self->running)
        wakeup_cancel(&self->deadline);
    else if (game_is_over(self)) /* even before its first tick, if the cave allows no time */
        wakeup_in(&self->deadline, 0);
    else
        wakeup_at(&self->deadline, next_due_ms(self));
}

static void run_due_ticks(game *self) {
    int64_t start_ms = now_ms(self);
    int64_t late_ms = start_ms - next_due_ms(self);
    int64_t written_off_ms = late_ms > CATCH_UP_LIMIT_MS ? late_ms - CATCH_UP_LIMIT_MS : 0;
    self->zero_ms += written_off_ms;
    while (!game_is_over(self) && next_due_ms(self) <= start_ms) {
        if (self->hooks.ticks)
            lateness_add(self->hooks.ticks, start_ms - next_due_ms(self) + written_off_ms);
        tick(self, next_due_ms(self));
    }
    if (!game_is_over(self))
        self->zero_ms += pay_for_work(self, next_due_ms(self) - start_ms);
}

static void skip_one_slice(game *self) {
    for (int cells = 0;
         !game_is_over(self) && cc_match_next_ms(self->match) <= self->skip_until_ms;) {
        if (cells >= CELLS_PER_SKIP_SLICE)
            return;
        int board = cc_match_next_board(self->match);
        const cc_scene *scene = cc_match_scene(self->match, board);
        cells += scene->width * scene->height;
        step(self, board, now_ms(self));
    }
    self->skip_until_ms = NOT_SKIPPING;
    anchor(self, now_ms(self));
    write_keyframes(self);
}

static void on_deadline(void *context) {
    game *self = context;
    if (game_is_skipping(self))
        skip_one_slice(self);
    else if (!game_is_over(self))
        run_due_ticks(self);
    set_deadline(self);
    if (!game_is_skipping(self))
        self->hooks.advanced(self->hooks.context);
}

cc_status game_create(cc_match *match, int slowdown, publisher *out, game_hooks hooks,
                      game **created, cc_error *err) {
    game *self = *created = calloc(1, sizeof *self);
    if (!self) {
        cc_match_destroy(match);
        return cc_out_of_memory(err);
    }
    *self = (game){.match = match,
                   .out = out,
                   .hooks = hooks,
                   .slowdown = slowdown,
                   .skip_until_ms = NOT_SKIPPING};
    anchor(self, now_ms(self));
    for (int board = 0; board < CC_MAX_PLAYERS; board++)
        self->encoders[board].board = board;
    wakeup_init(&self->deadline, out->clock, on_deadline, self);
    write_keyframes(self);
    return CC_OK;
}

void game_destroy(game *self) {
    if (!self)
        return;
    wakeup_cancel(&self->deadline);
    for (int board = 0; board < CC_MAX_PLAYERS; board++)
        cc_encoder_free(&self->encoders[board]);
    cc_match_destroy(self->match);
    free(self);
}

const cc_match *game_match(const game *self) {
    return self->match;
}

bool game_is_over(const game *self) {
    return self->cut_short || cc_match_over(self->match);
}

bool game_is_ticking(const game *self) {
    return self->running && !game_is_skipping(self) && !game_is_over(self);
}

bool game_is_skipping(const game *self) {
    return self->skip_until_ms != NOT_SKIPPING;
}

int64_t game_started_ms(const game *self) {
    return self->zero_ms - self->out->epoch_ms;
}

int64_t game_due_ms(const game *self, int board) {
    return game_started_ms(self) + (int64_t)self->slowdown * cc_match_due_ms(self->match, board);
}

int32_t game_tick_ms(const game *self, int board) {
    return self->slowdown * cc_match_scene(self->match, board)->next_tick_ms;
}

void game_set_slowdown(game *self, int slowdown) {
    self->slowdown = slowdown;
    anchor(self, now_ms(self));
    write_keyframes(self);
    set_deadline(self);
}

void game_resume(game *self) {
    if (!self->running)
        self->zero_ms += now_ms(self) - self->stopped_ms;
    self->running = true;
    set_deadline(self);
}

void game_pause(game *self) {
    if (self->running)
        self->stopped_ms = now_ms(self);
    self->running = false;
    set_deadline(self);
}

void game_skip(game *self, int32_t until_ms) {
    self->skip_until_ms = until_ms;
    set_deadline(self);
}

void game_force_tick(game *self) {
    tick(self, now_ms(self));
    set_deadline(self);
}
