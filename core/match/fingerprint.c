#include "core/match/fingerprint.h"

#include "core/base/hash.h"
#include "core/rules/cave_scene.h"
#include "core/rules/sim.h"

enum { UNBORN_TICK_LIMIT = 200 };

cc_status cc_unborn_ticks(const cc_cave *cave, int level, uint32_t seed, uint32_t *out,
                          cc_error *err) {
    cc_sim *sim;
    cc_status status = cc_sim_create(cave, level, seed, 1, &sim, err);
    if (status)
        return status;
    /* The pose changes in the first tick that reads the miner's input. */
    for (*out = 0; *out < UNBORN_TICK_LIMIT && !cc_sim_over(sim); ++*out) {
        cc_sim_step(sim, &(cc_input){0});
        const cc_scene *scene = cc_sim_scene(sim);
        if (scene->actor_count > 0 && scene->actors[0].pose != CC_POSE_UNBORN)
            break;
    }
    cc_sim_destroy(sim);
    return CC_OK;
}

/* The first and the last leg count without their lengths: the birth and the exit cut them short at
 * ticks that can differ by one between two games. */
cc_fingerprint cc_fingerprint_of(const cc_moves *moves, uint32_t unborn_ticks) {
    uint64_t hash = 1;
    uint32_t end = 0, leg_input = 0, leg_ticks = 0;
    int legs = 0;
    for (uint32_t i = 0; i < moves->run_count; i++) {
        const cc_move_run *run = &moves->runs[i];
        end += run->ticks;
        if (end <= unborn_ticks || run->input.direction == CC_STILL)
            continue;
        uint32_t input =
            (uint32_t)run->input.direction << 1 | (run->input.buttons & CC_BUTTON_GRAB);
        if (input != leg_input) {
            hash = cc_hash_word(cc_hash_word(hash, legs > 1 ? leg_ticks : 0), input);
            leg_input = input;
            leg_ticks = 0;
            legs++;
        }
        leg_ticks += run->ticks;
    }
    /* Short enough to pass through JSON as a number. */
    return (cc_fingerprint){legs < CC_FINGERPRINT_MIN_LEGS ? 0 : (int64_t)(hash >> 16 | 1), legs};
}
