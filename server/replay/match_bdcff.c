#include "core/cave/grid.h"
#include "core/cave/write.h"
#include "core/rules/sim.h"
#include "server/replay/match_export.h"

static cc_status starting_checksum(const cc_match_setup *setup, uint32_t *checksum, cc_error *err) {
    cc_sim *sim;
    cc_status status = cc_sim_create(setup->cave, setup->level, setup->seed, 1, &sim, err);
    if (!status)
        *checksum =
            cc_grid_checksum(cc_sim_elements(sim), setup->cave->width * setup->cave->height);
    cc_sim_destroy(sim);
    return status;
}

/* BDCFF cannot say that a player retired. The cave ignores it, so the replay simply ends there. */
static cc_status copy_without_retiring(cc_moves *copy, const cc_moves *moves, cc_error *err) {
    cc_status status = CC_OK;
    for (uint32_t i = 0; !status && i < moves->run_count; i++) {
        cc_input input = moves->runs[i].input;
        input.buttons &= ~CC_BUTTON_RETIRE;
        status = cc_moves_append(copy, input, moves->runs[i].ticks, err);
    }
    return status;
}

cc_status match_export_bdcff(const match_file *file, cc_buffer *out, cc_error *err) {
    if (file->setup.mode != cc_mode_find("solo"))
        return cc_fail(err, CC_UNSUPPORTED, "only a solo game can be saved as BDCFF");
    match_entrant entrant = file->entrants[0];
    cc_cave cave = {0};
    cc_cave_replay replay = {
        .level = file->setup.level,
        .seed = file->setup.seed,
        .has_result = true,
        .score = file->standings[0].score,
        .success = file->standings[0].status == CC_SEAT_EXITED,
        .player = entrant.name,
    };
    cc_status status = starting_checksum(&file->setup, &replay.checksum, err);
    if (!status)
        status = copy_without_retiring(&replay.moves, &file->moves[0], err);
    if (!status)
        status = cc_cave_copy(&cave, file->setup.cave, false, err);
    if (!status)
        status = cc_cave_add_replay(&cave, &replay, err);
    if (!status)
        status = cc_cave_write(&cave, true, out, err);
    cc_cave_free(&cave);
    cc_moves_free(&replay.moves);
    return status;
}
