/* Publishing a draft takes four steps: it is read on the editor's thread, the solver's win is
 * looked up on the loop, it is stored (with a match as its proof, failing that), and it joins the
 * catalog. Asking whether a draft is ready takes the same steps, as far as the proof. */
#include "server/store/caves/published.h"

#include "core/cave/limits.h"
#include "core/cave/write.h"
#include "server/api/editor/draft_call.h"
#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/editor/publishing.h"
#include "server/store/people/names.h"

static cc_status read_publishable(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    cc_status status = draft_call_read_playable(call, err);
    return status ? status : publishing_check_size(&draft->cave, err);
}

static cc_status read_submission(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    const char *name = "";
    cc_status status = read_publishable(call, err);
    if (status)
        return status;
    if (json_string(call->body, "name", &name, err) || player_set_name(&call->who, name, err) ||
        json_int(call->body, "replaces", 1, CC_MAX_CAVES, &draft->number, err))
        return CC_INVALID;
    return CC_OK;
}

static cc_status prove_by_match(database *db, api_call *call, const char *match, cc_error *err) {
    cc_cave *cave = &((draft_state *)call->state)->cave;
    int64_t id;
    match_file file = {0};
    cc_status status = api_match_id(match, &id, err);
    if (!status)
        status = query_match_file(db, id, call->who.id, &file, err);
    if (!status)
        status = publishing_accept_match(cave, &file, err);
    match_file_free(&file);
    return status;
}

/* Unless the solver's win has been found. A new version may lean on the win of the one before. */
static cc_status prove_by_store(database *db, api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    const char *match = NULL;
    int published = draft->number;
    if (draft->cave.replay_count > 0)
        return CC_OK;
    if (json_string(call->body, "match", &match, err) ||
        json_int(call->body, "published", 1, CC_MAX_CAVES, &published, err))
        return CC_INVALID;
    if (match)
        return prove_by_match(db, call, match, err);
    if (published)
        return publishing_accept_published(&draft->cave, db, published, err);
    return cc_fail(err, CC_CONFLICT, "publishing needs a win: yours or the solver's");
}

static cc_status store_cave(database *db, api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    cc_buffer text = {0};
    cc_status status = prove_by_store(db, call, err);
    if (!status)
        status = cc_cave_write(&draft->cave, true, &text, err);
    if (!status)
        status = names_save_used(db, &call->who, err);
    publication cave = {.author = &call->who,
                        .name = draft->cave.name,
                        .bdcff = cc_buffer_text(&text),
                        .limit = call->services->editor->published_limit, /* never changes */
                        .number = draft->number};
    if (!status)
        status = published_add(db, &cave, err);
    cc_buffer_free(&text);
    draft->number = cave.number;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "set", COMMUNITY_SET_ID);
    cJSON_AddNumberToObject(call->answer, "number", cave.number);
    cJSON_AddNumberToObject(call->answer, "version", cave.version);
    return status;
}

static cc_status offer_cave(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    return publishing_offer(call->services->catalog, draft->number, &draft->cave, err);
}

static cc_status prove_by_solver(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    const char *solve_id = NULL;
    const cc_cave *won = NULL;
    cc_status status = json_string(call->body, "solve", &solve_id, err);
    if (!status && solve_id)
        status = solves_won_cave(call->services->editor->solves, solve_id, &won, err);
    if (!status && won)
        status = publishing_accept_win(&draft->cave, won, &won->replays[0], err);
    return status;
}

static cc_status publish(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    sanctions_impose_name(call->services->sanctions, &call->who);
    cc_status status = accounts_check_name(call->services->accounts, &call->who, err);
    if (!status)
        status = publishing_prepare(&draft->cave, call->who.name, err);
    if (!status)
        status = prove_by_solver(call, err);
    return status ? status : api_ask_store(call, STORE_WRITE, store_cave, offer_cave);
}

static cc_status require_publishing(const api_call *call, cc_error *err) {
    if (call->services->editor->published_limit == 0)
        return cc_fail(err, CC_FORBIDDEN, "the host has turned publishing off");
    return CC_OK;
}

cc_status post_cave(api_call *call, cc_error *err) {
    cc_status status = require_publishing(call, err);
    return status ? status : draft_call_work(call, read_submission, publish, err);
}

/* Makes an answer of what would have refused the cave. Trouble with the server stays a failure. */
static cc_status answer_readiness(api_call *call, cc_status status, const cc_error *err) {
    if (status == CC_NO_MEMORY || status == CC_IO)
        return status;
    call->answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(call->answer, "ready", !status);
    json_add_optional(call->answer, "reason", status ? err->message : NULL);
    return CC_OK;
}

static cc_status try_stored_proof(database *db, api_call *call, cc_error *err) {
    return answer_readiness(call, prove_by_store(db, call, err), err);
}

static cc_status try_proof(api_call *call, cc_error *err) {
    if (call->answer)
        return CC_OK;
    cc_status status = require_publishing(call, err);
    if (!status)
        status = prove_by_solver(call, err);
    return status ? answer_readiness(call, status, err)
                  : api_ask_store(call, STORE_READ, try_stored_proof, NULL);
}

static cc_status try_reading(api_call *call, cc_error *err) {
    cc_status status = read_publishable(call, err);
    return status && call->body ? answer_readiness(call, status, err) : status;
}

cc_status post_readiness(api_call *call, cc_error *err) {
    return draft_call_work(call, try_reading, try_proof, err);
}

cc_status list_own_caves(api_call *call, cc_error *err) {
    query_terms terms = api_caller_terms(call);
    terms.limit = call->services->editor->published_limit;
    return api_ask_query(call, query_published, &terms, err);
}

typedef struct {
    const char *author_id; /* NULL for the host, who may remove anyone's */
    int number;
} removal;

static cc_status store_removal(database *db, api_call *call, cc_error *err) {
    const removal *wanted = call->state;
    return published_remove(db, wanted->number, wanted->author_id, err);
}

static cc_status take_off_offer(api_call *call, cc_error *err) {
    const removal *wanted = call->state;
    cc_status status =
        catalog_put_cave(call->services->catalog, COMMUNITY_SET_ID, wanted->number, NULL, err);
    directory_renew_permits(call->services->rooms);
    return status;
}

static cc_status remove_cave(api_call *call, const char *author_id, cc_error *err) {
    int64_t number;
    if (!number_parse(call->parameters[0], 1, CC_MAX_CAVES, &number))
        return cc_fail(err, CC_NOT_FOUND, "that is not the number of a published cave");
    removal *wanted = api_keep(call, sizeof *wanted, NULL);
    if (!wanted)
        return cc_out_of_memory(err);
    *wanted = (removal){author_id, (int)number};
    return api_ask_store(call, STORE_WRITE, store_removal, take_off_offer);
}

cc_status delete_own_cave(api_call *call, cc_error *err) {
    return remove_cave(call, call->who.id, err);
}

cc_status delete_any_cave(api_call *call, cc_error *err) {
    return remove_cave(call, NULL, err);
}
