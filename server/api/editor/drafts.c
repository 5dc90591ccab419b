/* Importing, checking, exporting and playing drafts. */
#include "core/advice/problems.h"
#include "core/cave/limits.h"
#include "core/cave/write.h"
#include "server/base/json.h"
#include "server/caves/cave_json.h"
#include "server/editor/draft.h"
#include "server/api/editor/job.h"
#include "server/room/modes/solo.h"

enum { WARNING_LIMIT = 100 };

static void add_warning(void *warnings, int line, const char *message) {
    if (cJSON_GetArraySize(warnings) == WARNING_LIMIT)
        return;
    cJSON *warning = json_append_object(warnings);
    cJSON_AddNumberToObject(warning, "line", line);
    cJSON_AddStringToObject(warning, "message", message);
}

static cc_warnings begin_answer(editor_job *job) {
    job->answer = cJSON_CreateObject();
    return (cc_warnings){add_warning, cJSON_AddArrayToObject(job->answer, "warnings")};
}

static cc_status add_draft(editor_job *job, const cc_cave *cave, const cc_warnings *warnings,
                           cc_error *err) {
    cJSON *draft = NULL;
    cc_status status =
        cave->playable ? draft_from_cave(cave, job->level, warnings, &draft, err) : CC_OK;
    cJSON_AddItemToObject(job->answer, "draft", draft ? draft : cJSON_CreateNull());
    return status;
}

/* Returns the number of the first playable cave, or else 1. */
static int list_caves(const cc_cave_set *set, cJSON *list) {
    int first_playable = 0;
    for (int number = 1; number <= set->cave_count; number++) {
        const cc_cave *cave = &set->caves[number - 1];
        cJSON *item = json_append_object(list);
        cJSON_AddNumberToObject(item, "number", number);
        cJSON_AddStringToObject(item, "name", cave->name);
        cJSON_AddBoolToObject(item, "playable", cave->playable);
        json_add_optional(item, "reason", cave->reason);
        if (cave->playable && !first_playable)
            first_playable = number;
    }
    return first_playable ? first_playable : 1;
}

static cc_status import_file(editor_job *job, cc_error *err) {
    cc_warnings warnings = begin_answer(job);
    cc_cave_set *set;
    if (cc_cave_set_read(job->request->body, &warnings, &set, err))
        return CC_INVALID;
    cJSON_AddStringToObject(job->answer, "name", set->name);
    int suggested = list_caves(set, cJSON_AddArrayToObject(job->answer, "caves"));
    int number = job->number ? job->number : suggested;
    cJSON_AddNumberToObject(job->answer, "number", number);
    cc_status status = number > set->cave_count
                           ? cc_fail(err, CC_INVALID, "the file has %d caves", set->cave_count)
                           : add_draft(job, &set->caves[number - 1], &warnings, err);
    cc_cave_set_destroy(set);
    return status;
}

static cc_status post_import(void *context, api_call *call, cc_error *err) {
    editor_job job = {.work = import_file, .level = 1};
    if (api_query_int(call, "cave", 1, CC_MAX_CAVES, &job.number, err) ||
        api_query_int(call, "level", 1, CC_LEVELS, &job.level, err))
        return CC_INVALID;
    return editor_job_start(context, call, job, err);
}

static cc_status draft_own_cave(editor_job *job, cc_error *err) {
    cc_warnings warnings = begin_answer(job);
    return add_draft(job, &job->cave, &warnings, err);
}

static cc_status get_draft(void *context, api_call *call, cc_error *err) {
    editor *self = context;
    editor_job job = {.work = draft_own_cave, .level = 1};
    cave_ref found;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &job.level, err);
    if (!status)
        status = cave_api_find(self->services->catalog, call, &found, err);
    if (!status)
        status = cc_cave_copy(&job.cave, found.cave, false, err);
    return status ? status : editor_job_start(self, call, job, err);
}

static void add_problem(void *problems, bool fatal, const char *message) {
    cJSON *problem = json_append_object(problems);
    cJSON_AddBoolToObject(problem, "fatal", fatal);
    cJSON_AddStringToObject(problem, "message", message);
}

static cc_status check_draft(editor_job *job, cc_error *err) {
    cc_status status = editor_read_draft(job, err);
    if (status && (status != CC_INVALID || !job->body))
        return status;
    job->answer = cJSON_CreateObject();
    cJSON *problems = cJSON_AddArrayToObject(job->answer, "problems");
    if (status) {
        cJSON_AddNullToObject(job->answer, "cave");
        add_problem(problems, true, err->message);
        return CC_OK;
    }
    cave_ref cave = editor_job_cave(job);
    cJSON_AddItemToObject(job->answer, "cave", cave_json(&cave));
    return cc_find_problems(&job->cave, (cc_problem_sink){add_problem, problems}, err);
}

static cc_status post_check(void *context, api_call *call, cc_error *err) {
    return editor_job_start(context, call, (editor_job){.work = check_draft}, err);
}

static cc_status export_draft(editor_job *job, cc_error *err) {
    cc_status status = editor_read_draft(job, err);
    job->file_type = "text/plain; charset=utf-8";
    return status ? status : cc_cave_write(&job->cave, false, &job->file, err);
}

static cc_status post_export(void *context, api_call *call, cc_error *err) {
    return editor_job_start(context, call, (editor_job){.work = export_draft}, err);
}

static cc_status open_playtest(editor_job *job, cc_error *err) {
    cave_ref cave = editor_job_cave(job);
    room_options options = {.mode = &SOLO_MODE,
                            .visibility = ROOM_UNLISTED,
                            .owner = &job->who,
                            .cave = &cave,
                            .level = job->level,
                            .unranked = true};
    room *opened;
    cc_status status = directory_open(job->editor->services->rooms, &options, &opened, err);
    if (!status)
        job->answer = room_api_json(opened);
    return status;
}

static cc_status post_play(void *context, api_call *call, cc_error *err) {
    editor_job job = {.work = editor_read_playable_draft, .finish = open_playtest};
    return editor_job_start(context, call, job, err);
}

const api_route DRAFT_ROUTES[] = {
    {.method = "POST", .pattern = "/api/editor/import", .handle = post_import, .raw = true},
    {.method = "POST", .pattern = "/api/editor/check", .handle = post_check, .raw = true},
    {.method = "POST", .pattern = "/api/editor/export", .handle = post_export, .raw = true},
    {.method = "POST",
     .pattern = "/api/editor/play",
     .handle = post_play,
     .guard = API_PLAYER,
     .raw = true},
    {.method = "GET", .pattern = "/api/sets/*/caves/*/draft", .handle = get_draft},
    {0},
};
