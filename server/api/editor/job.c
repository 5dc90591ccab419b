#include "server/api/editor/job.h"

#include <stdlib.h>

#include "core/rules/sim.h"
#include "server/base/json.h"
#include "server/editor/draft.h"

/* Anyone may send a draft, and a room plays it on the loop that all rooms share. */
enum { CELLS_PER_MS_LIMIT = 1000 };

cc_status editor_read_draft(editor_job *job, cc_error *err) {
    job->level = 1;
    if (json_parse_object(job->request->body, &job->body, err) ||
        json_int(job->body, "level", 1, CC_LEVELS, &job->level, err))
        return CC_INVALID;
    return draft_to_cave(cJSON_GetObjectItemCaseSensitive(job->body, "draft"), &job->cave, err);
}

static cc_status check_pace(const cc_cave *cave, int level, cc_error *err) {
    int shortest_ms = (cave->width * cave->height + CELLS_PER_MS_LIMIT - 1) / CELLS_PER_MS_LIMIT;
    cc_sim *sim;
    cc_status status = cc_sim_create(cave, level, 0, 1, &sim, err);
    if (!status && cc_sim_scene(sim)->next_tick_ms < shortest_ms)
        status = cc_fail(err, CC_UNSUPPORTED,
                         "level %d is too fast: a cave of this size needs at least %d ms a tick",
                         level, shortest_ms);
    cc_sim_destroy(sim);
    return status;
}

cc_status editor_read_playable_draft(editor_job *job, cc_error *err) {
    cc_status status = editor_read_draft(job, err);
    if (!status && !job->cave.playable)
        return cc_fail(err, CC_UNSUPPORTED, "the cave is not playable: %s", job->cave.reason);
    for (int level = 1; !status && level <= CC_LEVELS; level++)
        status = check_pace(&job->cave, level, err);
    return status;
}

cave_ref editor_job_cave(const editor_job *job) {
    cave_ref ref = {
        .cave = &job->cave, .set_id = DRAFT_SET_ID, .set_name = "Draft", .number = 1, .count = 1};
    cave_key(ref.cave, ref.key);
    return ref;
}

void editor_job_end(editor_job *job, cc_status status, const cc_error *err) {
    if (status || !job->file_type)
        api_respond(job->request, status, job->answer, err);
    else
        http_respond(job->request, &(http_response){.status = 200,
                                                    .content_type = job->file_type,
                                                    .body = cc_buffer_span(&job->file)});
    cJSON_Delete(job->body);
    cc_cave_free(&job->cave);
    cc_buffer_free(&job->file);
    free(job);
}

static void do_work(worker_task *task) {
    editor_job *job = (editor_job *)task;
    job->status = job->work(job, &job->err);
}

static void on_done(worker_task *task) {
    editor_job *job = (editor_job *)task;
    if (!job->status && job->pass_on) {
        job->pass_on(job);
        return;
    }
    if (!job->status && job->finish)
        job->status = job->finish(job, &job->err);
    editor_job_end(job, job->status, &job->err);
}

cc_status editor_job_start(editor *self, api_call *call, editor_job job, cc_error *err) {
    editor_job *started = malloc(sizeof *started);
    if (!started) {
        cc_cave_free(&job.cave);
        return cc_out_of_memory(err);
    }
    *started = job;
    started->task = (worker_task){.work = do_work, .done = on_done};
    started->editor = self;
    started->request = call->request;
    started->who = call->who;
    call->answered = true;
    cc_status status = worker_submit(self->parser, &started->task, err);
    if (status)
        editor_job_end(started, status, err);
    return CC_OK;
}
