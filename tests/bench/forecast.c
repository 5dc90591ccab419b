/* Usage: bench_forecast DEPTH MAX_BRANCHES FILE...
 * Makes a forecast at every tick of every replay in the cave sets, and prints their mean size and
 * time as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/forecast/tree.h"
#include "core/match/playback.h"
#include "server/caves/set_file.h"

typedef struct {
    cc_forecaster *forecaster;
    cc_forecast_request request;
    cc_buffer out;
    long ticks, branches, bytes;
} run;

static void forecast_replay(run *self, const cc_cave *cave, const cc_cave_replay *replay) {
    cc_match_setup setup = {cc_mode_find("solo"), cave, replay->level, replay->seed,
                            .seat_count = 1};
    cc_playback playback = {.moves = {&replay->moves}};
    cc_match *match;
    if (cc_match_create(&setup, &match, NULL))
        return;
    self->request.match = match;
    for (cc_input input; cc_playback_next(&playback, match, &input); self->ticks++) {
        cc_buffer_clear(&self->out);
        self->branches += cc_forecast_write(self->forecaster, &self->request, &self->out).branches;
        self->bytes += (long)self->out.size;
        cc_match_step(match, &input);
    }
    cc_match_destroy(match);
}

static bool forecast_file(run *self, const char *path) {
    cc_cave_set *set;
    cc_error err;
    if (file_load_cave_set(path, NULL, &set, &err)) {
        fprintf(stderr, "%s: %s\n", path, err.message);
        return false;
    }
    for (const cc_cave *cave = set->caves; cave < set->caves + set->cave_count; cave++)
        for (int i = 0; cave->playable && i < cave->replay_count; i++)
            forecast_replay(self, cave, &cave->replays[i]);
    cc_cave_set_destroy(set);
    return true;
}

int main(int argc, char **argv) {
    long depth = argc > 3 ? strtol(argv[1], NULL, 10) : 0;
    if (depth < 1 || depth > CC_MAX_FORECAST_DEPTH) {
        fprintf(stderr, "usage: bench_forecast DEPTH MAX_BRANCHES FILE...\n");
        return 2;
    }
    run self = {.forecaster = cc_forecaster_create(),
                .request = {.depth = (int)depth,
                            .max_branches = (int)strtol(argv[2], NULL, 10),
                            .max_bytes = SIZE_MAX}};
    bool sound = self.forecaster;
    for (int i = 3; sound && i < argc; i++)
        sound = forecast_file(&self, argv[i]);
    double ticks = (double)self.ticks, micros = 1e6 * (double)clock() / CLOCKS_PER_SEC;
    if (sound && ticks > 0)
        printf("{\"ticks\": %ld, \"branches\": %.1f, \"bytes\": %.0f, \"microseconds\": %.1f}\n",
               self.ticks, (double)self.branches / ticks, (double)self.bytes / ticks,
               micros / ticks);
    cc_buffer_free(&self.out);
    cc_forecaster_destroy(self.forecaster);
    return sound && ticks > 0 ? 0 : 1;
}
