#include "server/editor/publishing.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"
#include "core/cave/write.h"
#include "server/api/ask.h"
#include "server/base/json.h"
#include "server/base/log.h"
#include "server/base/number.h"
#include "server/editor/solves.h"
#include "server/store/published.h"
#include "server/store/results.h"

enum { LONGEST_SIDE = 128 };

/* The winning replay stays in the store: in the catalog it would be shown on the TV. */
static cc_status offer(editor *self, int number, cc_cave *cave, cc_error *err) {
    cc_cave_clear_replays(cave);
    return catalog_put_cave(self->services->catalog, COMMUNITY_SET_ID, number, cave, err);
}

static cc_status load_all(database *db, void *context, cc_error *err) {
    cc_buffer text = {0};
    cc_status status;
    for (int number = 0; !(status = published_next(db, &number, &text, err)) && number;) {
        cc_cave_set *set;
        if (cc_cave_set_read(cc_buffer_span(&text), NULL, &set, err) ||
            (set->cave_count > 0 && offer(context, number, &set->caves[0], err)))
            log_warn("skipped published cave %d: %s", number, err->message);
        cc_cave_set_destroy(set);
        cc_buffer_clear(&text);
    }
    cc_buffer_free(&text);
    return status;
}

void publishing_load(editor *self) {
    cc_error err;
    if (store_read_now(self->services->store, load_all, self, &err))
        log_warn("published caves could not be read: %s", err.message);
}

static cc_status read_submission(editor_job *job, cc_error *err) {
    const char *name = "";
    cc_status status = editor_read_playable_draft(job, err);
    if (status)
        return status;
    if (json_string(job->body, "name", &name, err) || player_set_name(&job->who, name, err) ||
        json_int(job->body, "replaces", 1, CC_MAX_CAVES, &job->number, err))
        return CC_INVALID;
    if (!*job->cave.name)
        return cc_fail(err, CC_INVALID, "give the cave a name before publishing it");
    if (job->cave.width > LONGEST_SIDE || job->cave.height > LONGEST_SIDE)
        return cc_fail(err, CC_INVALID, "a published cave is at most %d cells a side",
                       LONGEST_SIDE);
    return *job->cave.author ? CC_OK : cc_text_replace(&job->cave.author, job->who.name, err);
}

static cc_status accept_win(cc_cave *cave, const cc_cave *won_on, const cc_cave_replay *win,
                            cc_error *err) {
    char key[CAVE_KEY_SIZE], won_key[CAVE_KEY_SIZE];
    cave_key(cave, key);
    cave_key(won_on, won_key);
    if (strcmp(key, won_key) != 0)
        return cc_fail(err, CC_CONFLICT, "the cave has changed since that win; win it again");
    return cc_cave_add_replay(cave, win, err);
}

static cc_status accept_match(cc_cave *cave, match_file *file, cc_error *err) {
    if (file->setup.seat_count != 1 || !file->cave.owned ||
        file->standings[0].status != CC_SEAT_EXITED)
        return cc_fail(err, CC_CONFLICT, "that match is not a solo win");
    cc_cave_replay win = {.level = file->setup.level,
                          .seed = file->setup.seed,
                          .moves = file->moves[0],
                          .has_result = true,
                          .score = file->standings[0].score,
                          .success = true,
                          .player = file->entrants[0].name};
    return accept_win(cave, file->cave.owned, &win, err);
}

static cc_status prove_by_match(database *db, editor_job *job, cc_error *err) {
    const char *match = NULL;
    int64_t id;
    if (json_string(job->body, "match", &match, err))
        return CC_INVALID;
    if (!match)
        return cc_fail(err, CC_CONFLICT, "publishing needs a win: yours or the solver's");
    match_file file = {0};
    cc_status status = api_match_id(match, &id, err);
    if (!status)
        status = query_match_file(db, id, &file, err);
    if (!status)
        status = accept_match(&job->cave, &file, err);
    match_file_free(&file);
    return status;
}

static cc_status store_cave(database *db, void *context, cc_error *err) {
    editor_job *job = context;
    cc_buffer text = {0};
    cc_status status = job->cave.replay_count ? CC_OK : prove_by_match(db, job, err);
    if (!status)
        status = cc_cave_write(&job->cave, true, &text, err);
    if (!status)
        status = result_save_player(db, &job->who, err);
    publication cave = {.author = &job->who,
                        .name = job->cave.name,
                        .bdcff = cc_buffer_text(&text),
                        .limit = job->editor->published_limit,
                        .number = job->number};
    if (!status)
        status = published_add(db, &cave, err);
    cc_buffer_free(&text);
    job->number = cave.number;
    job->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(job->answer, "set", COMMUNITY_SET_ID);
    cJSON_AddNumberToObject(job->answer, "number", cave.number);
    cJSON_AddNumberToObject(job->answer, "version", cave.version);
    return status;
}

static void on_stored(void *context, cc_status status, const cc_error *failure) {
    editor_job *job = context;
    cc_error err = *failure;
    editor_job_end(job, status ? status : offer(job->editor, job->number, &job->cave, &err), &err);
}

static void submit_to_store(editor_job *job) {
    const char *solve = NULL;
    const cc_cave *won = NULL;
    cc_error err;
    cc_status status = json_string(job->body, "solve", &solve, &err);
    if (!status && solve)
        status = solves_won_cave(job->editor->solves, solve, &won, &err);
    if (!status && won)
        status = accept_win(&job->cave, won, &won->replays[0], &err);
    if (status)
        editor_job_end(job, status, &err);
    else
        store_submit(job->editor->services->store, STORE_WRITE,
                     (store_job){store_cave, on_stored, job});
}

static cc_status publish(void *context, api_call *call, cc_error *err) {
    editor *self = context;
    if (self->published_limit == 0)
        return cc_fail(err, CC_FORBIDDEN, "the host has turned publishing off");
    editor_job job = {.work = read_submission, .pass_on = submit_to_store};
    return editor_job_start(self, call, job, err);
}

static cc_status list_own(void *context, api_call *call, cc_error *err) {
    editor *self = context;
    query_terms terms = {.limit = self->published_limit};
    text_copy(terms.player_id, sizeof terms.player_id, call->who.id);
    return api_ask(self->services->store, call, query_published, &terms, err);
}

typedef struct {
    catalog *sets;
    http_request *request;
    player author; /* zeroed for the host */
    int number;
} removal;

static cc_status store_removal(database *db, void *context, cc_error *err) {
    removal *self = context;
    return published_remove(db, self->number, self->author.id[0] ? self->author.id : NULL, err);
}

static void on_removed(void *context, cc_status status, const cc_error *failure) {
    removal *self = context;
    cc_error err = *failure;
    if (!status)
        status = catalog_put_cave(self->sets, COMMUNITY_SET_ID, self->number, NULL, &err);
    api_respond(self->request, status, cJSON_CreateObject(), &err);
    free(self);
}

static cc_status remove_cave(void *context, api_call *call, cc_error *err) {
    editor *self = context;
    int64_t number;
    if (!number_parse(call->parameters[0], 1, CC_MAX_CAVES, &number))
        return cc_fail(err, CC_NOT_FOUND, "that is not the number of a published cave");
    removal *job = malloc(sizeof *job);
    if (!job)
        return cc_out_of_memory(err);
    *job = (removal){self->services->catalog, call->request, call->who, (int)number};
    call->answered = true;
    store_submit(self->services->store, STORE_WRITE, (store_job){store_removal, on_removed, job});
    return CC_OK;
}

const api_route PUBLISHING_ROUTES[] = {
    {.method = "POST",
     .pattern = "/api/published",
     .handle = publish,
     .guard = API_PLAYER,
     .raw = true},
    {.method = "GET", .pattern = "/api/published", .handle = list_own, .guard = API_PLAYER},
    {.method = "DELETE", .pattern = "/api/published/*", .handle = remove_cave, .guard = API_PLAYER},
    {.method = "DELETE",
     .pattern = "/api/admin/published/*",
     .handle = remove_cave,
     .guard = API_ADMIN},
    {0},
};
