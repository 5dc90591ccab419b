/* Usage: bench_wire FILE...
 * Encodes every replay in the cave sets, and prints the mean size of a tick as JSON. The mean
 * includes each replay's keyframe. Every record is also applied to a mirror, which must accept it.
 */
#include <stdio.h>

#include "core/match/playback.h"
#include "core/wire/encoder.h"
#include "core/wire/mirror.h"
#include "server/caves/set_file.h"

typedef struct {
    long replays, ticks, changes, bytes;
} totals;

static cc_status encode_match(cc_match *match, const cc_moves *moves, totals *sum, cc_error *err) {
    cc_playback playback = {.moves = {moves}};
    cc_input input;
    cc_encoder encoder = {0};
    cc_buffer out = {0};
    cc_encode_keyframe(&encoder, &out, 0, cc_match_scene(match, 0));
    while (cc_playback_next(&playback, match, &input)) {
        const cc_delta *delta = cc_match_step(match, &input);
        cc_encode_tick(&encoder, &out, cc_match_time_ms(match), cc_match_scene(match, 0), delta);
        sum->ticks++;
        sum->changes += delta->change_count;
    }
    sum->replays++;
    sum->bytes += (long)out.size;
    cc_mirror *mirror = cc_mirror_create();
    cc_status status = mirror && !out.failed ? cc_mirror_apply(mirror, cc_buffer_span(&out), err)
                                             : cc_out_of_memory(err);
    cc_mirror_destroy(mirror);
    cc_buffer_free(&out);
    cc_encoder_free(&encoder);
    return status;
}

static cc_status encode_cave(const cc_cave *cave, totals *sum, cc_error *err) {
    cc_status status = CC_OK;
    for (int i = 0; cave->playable && status == CC_OK && i < cave->replay_count; i++) {
        const cc_cave_replay *replay = &cave->replays[i];
        cc_match_setup setup = {cc_mode_find("solo"), cave, replay->level, replay->seed,
                                .seat_count = 1};
        cc_match *match = NULL;
        status = cc_match_create(&setup, &match, err);
        if (status == CC_OK)
            status = encode_match(match, &replay->moves, sum, err);
        cc_match_destroy(match);
    }
    return status;
}

static cc_status encode_file(const char *path, totals *sum, cc_error *err) {
    cc_cave_set *set = NULL;
    cc_status status = file_load_cave_set(path, NULL, &set, err);
    for (int i = 0; status == CC_OK && i < set->cave_count; i++)
        status = encode_cave(&set->caves[i], sum, err);
    cc_cave_set_destroy(set);
    return status;
}

int main(int argc, char **argv) {
    totals sum = {0};
    for (int i = 1; i < argc; i++) {
        cc_error err;
        if (encode_file(argv[i], &sum, &err) != CC_OK) {
            fprintf(stderr, "%s: %s\n", argv[i], err.message);
            return 1;
        }
    }
    if (sum.ticks == 0) {
        fprintf(stderr, "usage: bench_wire FILE... (cave sets that hold replays)\n");
        return 2;
    }
    printf(
        "{\"replays\": %ld, \"ticks\": %ld, \"cells_per_tick\": %.2f, \"bytes_per_tick\": %.2f}\n",
        sum.replays, sum.ticks, (double)sum.changes / sum.ticks, (double)sum.bytes / sum.ticks);
    return 0;
}
