#include "core/rules/cave_replay.h"

#include "core/cave/grid.h"
#include "core/rules/sim.h"
#include "core/rules/trace.h"

static cc_status play(cc_sim *sim, const cc_cave_replay *replay, cc_error *err) {
    const cc_scene *scene = cc_sim_scene(sim);
    if (replay->checksum &&
        replay->checksum != cc_grid_checksum(cc_sim_elements(sim), scene->width * scene->height))
        return cc_fail(err, CC_CONFLICT, "its CheckSum is that of a different starting grid");

    cc_moves_cursor cursor = {0};
    cc_input input;
    while (!cc_sim_over(sim) && cc_moves_next(&replay->moves, &cursor, &input))
        cc_sim_step(sim, &input);

    int32_t score = cc_player_counter_of(scene, 0, CC_PLAYER_SCORE);
    if (replay->success != (cc_sim_state(sim) == CC_CAVE_EXITED) || replay->score != score)
        return cc_fail(err, CC_CONFLICT,
                       "recorded as %s with %d points, but its moves end %s with %d at tick %u",
                       replay->success ? "won" : "lost", replay->score,
                       cc_cave_state_name(cc_sim_state(sim)), score, scene->tick);
    return CC_OK;
}

cc_status cc_cave_replay_verify(const cc_cave *cave, const cc_cave_replay *replay, cc_error *err) {
    cc_sim *sim;
    cc_status status = cc_sim_create(cave, replay->level, replay->seed, 1, &sim, err);
    if (!status)
        status = play(sim, replay, err);
    cc_sim_destroy(sim);
    return status;
}
