#include "server/replay/recorded_race.h"

enum { SEEDS_TRIED = 4 };

static cc_status try_seed(const recordings *from, uint32_t seed, recorded_race *out,
                          cc_error *err) {
    const cc_match_setup *first = &from->runs[0].file.setup;
    cc_match_setup setup = {.mode = cc_mode_find("race"),
                            .cave = first->cave,
                            .level = first->level,
                            .seed = seed,
                            .seat_count = from->count < 2 ? 2 : from->count};
    cc_match *match;
    cc_status status = cc_match_create(&setup, &match, err);
    if (status)
        return status;
    cc_playback playback = {0};
    for (int i = 0; i < from->count; i++)
        playback.moves[i] = &from->runs[i].file.moves[from->runs[i].seat];
    while (!cc_match_over(match)) {
        cc_input inputs[CC_MAX_PLAYERS];
        cc_playback_next(&playback, match, inputs); /* a run that has gone wrong stands still */
        cc_match_step(match, inputs);
    }
    *out = (recorded_race){.seed = seed};
    for (int i = 0; i < from->count && out->count < RECORDED_RIVALS; i++) {
        const recording *run = &from->runs[i];
        const cc_standing *now = &cc_match_standings(match)[i];
        if (now->status == CC_SEAT_EXITED && now->time_ms == run->file.standings[run->seat].time_ms)
            out->rivals[out->count++] = run;
    }
    cc_match_destroy(match);
    return CC_OK;
}

cc_status recorded_race_choose(const recordings *from, recorded_race *out, cc_error *err) {
    *out = (recorded_race){0};
    for (int i = 0; i < from->count && i < SEEDS_TRIED && out->count < RECORDED_RIVALS; i++) {
        recorded_race tried;
        cc_status status = try_seed(from, from->runs[i].file.setup.seed, &tried, err);
        if (status)
            return status;
        if (tried.count > out->count)
            *out = tried;
    }
    return CC_OK;
}

void recordings_free(recordings *self) {
    for (int i = 0; i < self->count; i++)
        match_file_free(&self->runs[i].file);
}
