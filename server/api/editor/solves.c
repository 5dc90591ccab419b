/* Asking the solver for a win on a draft. */
#include "server/api/editor/draft_call.h"
#include "server/api/handlers.h"
#include "server/editor/draft.h"
#include "server/replay/match_export.h"

static cc_status begin_solve(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    solve *begun;
    cc_status status = solves_begin(call->services->editor->solves, &call->who, &draft->cave,
                                    draft->level, &begun, err);
    if (!status)
        call->answer = solve_json(begun);
    return status;
}

cc_status post_solve(api_call *call, cc_error *err) {
    return draft_call_work(call, draft_call_read_playable, begin_solve, err);
}

cc_status get_solve(api_call *call, cc_error *err) {
    solve *found;
    if (solves_find(call->services->editor->solves, call->parameters[0], &found, err))
        return CC_NOT_FOUND;
    call->answer = solve_json(found);
    return CC_OK;
}

cc_status delete_solve(api_call *call, cc_error *err) {
    solve *found;
    if (solves_find(call->services->editor->solves, call->parameters[0], &found, err))
        return CC_NOT_FOUND;
    solve_cancel(found);
    call->answer = solve_json(found);
    return CC_OK;
}

static cc_status export_solution(api_call *call, cc_error *err) {
    cc_cave *cave = &((draft_state *)call->state)->cave;
    const cc_cave_replay *win = &cave->replays[0];
    /* It borrows what a match file would own, and so is not freed. */
    match_file file = {.setup = {.mode = cc_mode_find("solo"),
                                 .cave = cave,
                                 .level = win->level,
                                 .seed = win->seed,
                                 .seat_count = 1},
                       .cave = {.ref = draft_ref(cave), .owned = cave},
                       .entrants = {{.name = "Solver", .bot = "solver"}},
                       .moves = {win->moves}};
    call->file.type = "application/octet-stream";
    return match_export_feed(&file, "solution", (export_watch){0}, &call->file.bytes, err);
}

cc_status get_solution(api_call *call, cc_error *err) {
    draft_state *draft = draft_call_begin(call);
    if (!draft)
        return cc_out_of_memory(err);
    const cc_cave *won;
    cc_status status =
        solves_won_cave(call->services->editor->solves, call->parameters[0], &won, err);
    if (!status)
        status = cc_cave_copy(&draft->cave, won, true, err);
    return status ? status : draft_call_work(call, export_solution, NULL, err);
}
