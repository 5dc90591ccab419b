/* Asking the solver for a win on a draft. */
#include "core/match/fingerprint.h"
#include "server/api/editor/draft_call.h"
#include "server/api/handlers.h"
#include "server/editor/draft.h"
#include "server/replay/match_export.h"
#include "server/store/moderation/copied_runs.h"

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
    draft_state *draft = call->state;
    cc_cave *cave = &draft->cave;
    const cc_cave_replay *win = &cave->replays[0];
    uint32_t unborn_ticks;
    cc_status status = cc_unborn_ticks(cave, win->level, win->seed, &unborn_ticks, err);
    if (status)
        return status;
    draft->fingerprint = cc_fingerprint_of(&win->moves, unborn_ticks).hash;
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

static cc_status save_fingerprint(database *db, void *context, cc_error *err) {
    const draft_state *draft = ((const api_call *)context)->state;
    return copied_runs_note_solution(db, draft->fingerprint, err);
}

/* A full disk must not keep an author from their solution. */
static void on_fingerprint_saved(void *call, cc_status status, const cc_error *err) {
    (void)status;
    api_resume(call, CC_OK, err);
}

static void submit_fingerprint(api_call *call) {
    store_submit(call->services->store, STORE_WRITE,
                 (store_job){save_fingerprint, on_fingerprint_saved, call});
}

/* So that a ranked run with these inputs is flagged. */
static cc_status note_solution(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    (void)err;
    return draft->fingerprint ? api_wait(call, submit_fingerprint, NULL) : CC_OK;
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
    return status ? status : draft_call_work(call, export_solution, note_solution, err);
}
