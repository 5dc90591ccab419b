#include "server/replay/match_export.h"

typedef struct {
    const match_file *file;
    cc_buffer *out;
    cc_standing before[CC_MAX_PLAYERS];
    int count;
} split_list;

/* A skeleton can be worth several diamonds, and a race's board that starts over loses them all. */
static int64_t splits_between(const cc_standing *before, const cc_standing *now) {
    int64_t gained = (int64_t)now->diamonds - before->diamonds;
    bool left = now->status == CC_SEAT_EXITED && before->status != CC_SEAT_EXITED;
    return (gained > 0 ? gained : 0) + left;
}

static cc_status add_splits_of_tick(split_list *self, const cc_match *match, cc_error *err) {
    const cc_standing *standings = cc_match_standings(match);
    for (int seat = 0; seat < self->file->setup.seat_count; seat++) {
        for (int64_t n = splits_between(&self->before[seat], &standings[seat]); n > 0; n--) {
            if (self->count == MATCH_MAX_SPLITS)
                return cc_fail(err, CC_LIMIT, "the game has more than %d splits", MATCH_MAX_SPLITS);
            cc_buffer_printf(self->out, "%s{\"seat\":%d,\"time_ms\":%d}", self->count++ ? "," : "",
                             self->file->entrants[seat].seat, cc_match_time_ms(match));
        }
        self->before[seat] = standings[seat];
    }
    return CC_OK;
}

cc_status match_export_splits(const match_file *file, export_watch watch, cc_buffer *out,
                              cc_error *err) {
    split_list self = {.file = file, .out = out};
    cc_playback playback = match_file_playback(file);
    cc_input inputs[CC_MAX_PLAYERS];
    cc_match *match;
    cc_status status = cc_match_create(&file->setup, &match, err);
    cc_buffer_printf(out, "{\"items\":[");
    while (!status && cc_playback_next(&playback, match, inputs)) {
        cc_match_step(match, inputs);
        status = add_splits_of_tick(&self, match, err);
        if (!status && watch.check)
            status = watch.check(watch.context, err);
    }
    cc_buffer_printf(out, "]}");
    cc_match_destroy(match);
    return !status && out->failed ? cc_out_of_memory(err) : status;
}
