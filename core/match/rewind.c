#include "core/match/rewind.h"

/* The copy is from this long before the goal. */
enum { KEPT_BEFORE_MS = 15000 };

typedef struct cc_rewind_point point;

static void forget(point *self) {
    cc_match_destroy(self->match);
    *self = (point){0};
}

static bool has_passed(const point *self, int32_t time_ms) {
    return self->match && cc_match_time_ms(self->match) > time_ms;
}

static point copy_of(const point *model) {
    return (point){cc_match_clone(model->match), model->playback};
}

cc_status cc_rewind_begin(cc_rewind *self, const cc_match *match, int32_t until_ms, cc_error *err) {
    self->until_ms = until_ms;
    for (int seat = 0; seat < cc_match_setup_of(match)->seat_count; seat++)
        if (!cc_match_moves(match, seat))
            return cc_out_of_memory(err);
    if (has_passed(&self->kept, until_ms))
        forget(&self->kept);
    if (has_passed(&self->current, until_ms))
        forget(&self->current);
    if (self->current.match)
        return CC_OK;
    if (!self->kept.match)
        return cc_match_create(cc_match_setup_of(match), &self->current.match, err);
    self->current = copy_of(&self->kept);
    return self->current.match ? CC_OK : cc_out_of_memory(err);
}

static void keep_if_due(cc_rewind *self) {
    int32_t keep_ms = self->until_ms - KEPT_BEFORE_MS;
    const cc_match *match = self->current.match;
    if (cc_match_time_ms(match) > keep_ms || cc_match_next_ms(match) <= keep_ms)
        return;
    forget(&self->kept);
    self->kept = copy_of(&self->current); /* failing that, the next rewind takes longer */
}

cc_match *cc_rewind_run(cc_rewind *self, const cc_match *match, int64_t *cells) {
    cc_match *earlier = self->current.match;
    cc_playback *playback = &self->current.playback;
    for (int seat = 0; seat < cc_match_setup_of(match)->seat_count; seat++)
        playback->moves[seat] = cc_match_moves(match, seat);
    const int64_t allowed = *cells;
    cc_input inputs[CC_MAX_PLAYERS];
    for (*cells = 0; !cc_match_over(earlier) && cc_match_next_ms(earlier) <= self->until_ms;) {
        if (*cells >= allowed)
            return NULL;
        keep_if_due(self);
        if (!cc_playback_next(playback, earlier, inputs))
            break;
        const cc_scene *scene = cc_match_scene(earlier, cc_match_next_board(earlier));
        *cells += (int64_t)scene->width * scene->height;
        cc_match_step(earlier, inputs);
    }
    self->current = (point){0};
    return earlier;
}

bool cc_rewind_is_under_way(const cc_rewind *self) {
    return self->current.match != NULL;
}

void cc_rewind_cancel(cc_rewind *self) {
    forget(&self->current);
}

void cc_rewind_free(cc_rewind *self) {
    forget(&self->current);
    forget(&self->kept);
}
