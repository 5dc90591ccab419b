/* Usage: bench_same_caves FILE TWIN [FILE TWIN]...
 * Fails unless each pair holds the same caves, keys and replays, and plays alike on every level. It
 * is one process because running `cavecast simulate` for each of thousands of caves takes minutes.
 */
#include <stdio.h>
#include <string.h>

#include "core/cave/random.h"
#include "core/cave/write.h"
#include "core/rules/sim.h"
#include "server/caves/cave_ref.h"
#include "server/caves/set_file.h"

enum { TICKS = 100 };

static bool same_scene(const cc_scene *scene, const cc_scene *twin) {
    return scene->next_tick_ms == twin->next_tick_ms &&
           memcmp(scene->cells, twin->cells, (size_t)scene->width * scene->height) == 0 &&
           memcmp(scene->counters, twin->counters, scene->counter_count * sizeof(int32_t)) == 0;
}

static bool same_ticks(const cc_cave *cave, const cc_cave *twin, int level, cc_twister *random) {
    uint32_t seed = cc_twister_next(random);
    cc_sim *sim, *other;
    cc_status status = cc_sim_create(cave, level, seed, 1, &sim, NULL);
    bool same = cc_sim_create(twin, level, seed, 1, &other, NULL) == status;
    for (int tick = 0; same && !status && tick < TICKS; tick++) {
        cc_input input = {.direction = (uint8_t)cc_twister_below(random, CC_DIRECTION_COUNT)};
        cc_sim_step(sim, &input);
        cc_sim_step(other, &input);
        same = same_scene(cc_sim_scene(sim), cc_sim_scene(other));
    }
    cc_sim_destroy(sim);
    cc_sim_destroy(other);
    return same;
}

static bool same_replay(const cc_cave_replay *replay, const cc_cave_replay *twin) {
    bool same = replay->level == twin->level && replay->seed == twin->seed &&
                replay->score == twin->score && replay->success == twin->success &&
                replay->checksum == twin->checksum && replay->moves.ticks == twin->moves.ticks;
    cc_moves_cursor at = {0}, twin_at = {0};
    for (cc_input input, other; same && cc_moves_next(&replay->moves, &at, &input);) {
        cc_moves_next(&twin->moves, &twin_at, &other);
        same = input.direction == other.direction && input.buttons == other.buttons;
    }
    return same;
}

/* Also as a match file holds the cave: written on its own. */
static bool same_keys(const cc_cave *cave, const cc_cave *twin) {
    cc_buffer text = {0};
    cc_cave_set *alone = NULL;
    char keys[3][CAVE_KEY_SIZE] = {0};
    cave_key(cave, keys[0]);
    cave_key(twin, keys[1]);
    if (!cc_cave_write(cave, false, &text, NULL) &&
        !cc_cave_set_read(cc_buffer_span(&text), NULL, &alone, NULL))
        cave_key(alone->caves, keys[2]);
    cc_cave_set_destroy(alone);
    cc_buffer_free(&text);
    return strcmp(keys[0], keys[1]) == 0 && strcmp(keys[0], keys[2]) == 0;
}

static bool same_cave(const cc_cave *cave, const cc_cave *twin, cc_twister *random) {
    bool same = strcmp(cave->name, twin->name) == 0 && cave->width == twin->width &&
                cave->height == twin->height && cave->playable == twin->playable &&
                cave->replay_count == twin->replay_count && same_keys(cave, twin) &&
                (cave->playable || strcmp(cave->reason, twin->reason) == 0);
    for (int i = 0; same && i < cave->replay_count; i++)
        same = same_replay(&cave->replays[i], &twin->replays[i]);
    for (int level = 1; same && level <= CC_LEVELS; level++)
        same = same_ticks(cave, twin, level, random);
    return same;
}

static bool same_set(const char *path, const char *twin_path, cc_twister *random, int *playable) {
    cc_cave_set *set, *twin = NULL;
    cc_error err = {"the number of caves differs"};
    bool same = !file_load_cave_set(path, NULL, &set, &err) &&
                !file_load_cave_set(twin_path, NULL, &twin, &err) &&
                set->cave_count == twin->cave_count;
    for (int i = 0; same && i < set->cave_count; i++) {
        same = same_cave(&set->caves[i], &twin->caves[i], random);
        if (!same)
            cc_describe(&err, "cave %d differs", i + 1);
        *playable += set->caves[i].playable;
    }
    if (!same)
        fprintf(stderr, "%s: %s\n", path, err.message);
    cc_cave_set_destroy(set);
    cc_cave_set_destroy(twin);
    return same;
}

int main(int argc, char **argv) {
    cc_twister random;
    cc_twister_seed(&random, 1);
    int playable = 0, failures = 0;
    for (int i = 1; i + 1 < argc; i += 2)
        failures += !same_set(argv[i], argv[i + 1], &random, &playable);
    printf("%d sets, %d playable caves, %d sets differ\n", argc / 2, playable, failures);
    return failures > 0 || playable == 0;
}
