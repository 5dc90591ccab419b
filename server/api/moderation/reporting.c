/* A player's report. It says only what it is about: the evidence is what the server has. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/cave/limits.h"
#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/caves/cave_json.h"
#include "server/net/limits/address.h"
#include "server/room/identities.h"
#include "server/store/caves/published.h"
#include "server/store/moderation/reports.h"
#include "server/store/people/names.h"

enum { NOTE_LIMIT = 200, CAVE_TEXT_BYTES = 2000, SOURCE_SIZE = 17 };

typedef struct {
    report made; /* first, so that the state is its report */
    char note[TEXT_SIZE(NOTE_LIMIT)], source[SOURCE_SIZE];
    api_store_step *complete; /* the part of the evidence that is in the store; may be NULL */
} pending_report;

/* Finds the match's seat of `made->player_id`, or if that is empty, its best person's. An
 * uploaded replay has none, and its uploader answers for it. */
static cc_status read_match(database *db, const api_call *call, report *made, cJSON **match,
                            const cJSON **found, cc_error *err) {
    query_terms terms = api_caller_terms(call);
    cc_status status = api_match_id(json_text(call->body, "match"), &terms.match_id, err);
    if (status || (status = query_match(db, &terms, match, err)))
        return status;
    const cJSON *seated;
    int best = CC_MAX_PLAYERS + 1;
    cJSON_ArrayForEach(seated, cJSON_GetObjectItem(*match, "seats")) {
        const char *id = json_text(seated, "player");
        int rank = cJSON_GetObjectItem(seated, "rank")->valueint;
        if (*id && rank < best && (!made->player_id[0] || strcmp(id, made->player_id) == 0)) {
            best = rank;
            *found = seated;
        }
    }
    const cJSON *uploader =
        cJSON_GetObjectItem(cJSON_GetObjectItem(*match, "imported"), "uploaded_by");
    const char *uploader_id = json_text(uploader, "player");
    if (*uploader_id && (!made->player_id[0] || strcmp(uploader_id, made->player_id) == 0))
        *found = uploader;
    return *found ? CC_OK : cc_fail(err, CC_NOT_FOUND, "that match has no such player");
}

static cc_status complete_run(database *db, api_call *call, cc_error *err) {
    report *made = call->state;
    const cJSON *seated = NULL;
    cc_status status = read_match(db, call, made, &made->evidence, &seated, err);
    if (status)
        return status;
    if (cJSON_IsTrue(cJSON_GetObjectItem(made->evidence, "voided")))
        return cc_fail(err, CC_CONFLICT, "that match has been voided already");
    text_copy(made->player_id, sizeof made->player_id, json_text(seated, "player"));
    status = api_match_id(json_text(made->evidence, "id"), &made->match_id, err);
    snprintf(made->subject, sizeof made->subject, "%" PRId64 " %s", made->match_id,
             made->player_id);
    return status;
}

static cc_status read_run(api_call *call, pending_report *self, cc_error *err) {
    const char *id = json_text(call->body, "player");
    self->complete = complete_run;
    return *id ? player_id_parse(id, self->made.player_id, err) : CC_OK;
}

static void quote_name(report *made, const char *name) {
    made->evidence = cJSON_CreateObject();
    cJSON_AddStringToObject(made->evidence, "name", name);
    snprintf(made->subject, sizeof made->subject, "%s %s", made->player_id, name);
}

static cc_status complete_name_in_match(database *db, api_call *call, cc_error *err) {
    cJSON *match = NULL;
    const cJSON *seated = NULL;
    cc_status status = read_match(db, call, call->state, &match, &seated, err);
    if (!status)
        quote_name(call->state, json_text(seated, "name"));
    cJSON_Delete(match);
    return status;
}

static cc_status complete_stored_name(database *db, api_call *call, cc_error *err) {
    report *made = call->state;
    player who = {0};
    memcpy(who.id, made->player_id, sizeof who.id);
    cc_status status = names_read_player(db, &who, err);
    if (!status)
        quote_name(made, who.name);
    return status;
}

/* A guest can go by one name in a room and by another on the boards. */
static cc_status read_name(api_call *call, pending_report *self, cc_error *err) {
    if (player_id_parse(json_text(call->body, "player"), self->made.player_id, err))
        return CC_INVALID;
    const player *seated = identities_find_seated(call->services->rooms, self->made.player_id);
    bool as_stored = false;
    if (json_bool(call->body, "stored", &as_stored, err))
        return CC_INVALID;
    if (*json_text(call->body, "match"))
        self->complete = complete_name_in_match;
    else if (seated && !as_stored)
        quote_name(&self->made, seated->name);
    else
        self->complete = complete_stored_name;
    return CC_OK;
}

static cc_status read_chat(api_call *call, pending_report *self, cc_error *err) {
    report *made = &self->made;
    made->evidence = chat_log_quote(call->services->host->chat_log, json_text(call->body, "line"));
    if (!made->evidence)
        return cc_fail(err, CC_NOT_FOUND, "the server no longer has that line");
    const cJSON *line = cJSON_GetObjectItem(made->evidence, "line");
    text_copy(made->player_id, sizeof made->player_id, json_text(line, "player"));
    text_copy(made->subject, sizeof made->subject, json_text(line, "id"));
    return CC_OK;
}

static cc_status complete_published(database *db, api_call *call, cc_error *err) {
    report *made = call->state;
    int number = cJSON_GetObjectItem(made->evidence, "number")->valueint;
    return published_read_author(db, number, made->player_id, err);
}

static void quote_text(cJSON *evidence, const char *key, const char *text) {
    char cut[CAVE_TEXT_BYTES + 1];
    text_copy(cut, sizeof cut, text);
    cJSON_DeleteItemFromObject(evidence, key);
    cJSON_AddStringToObject(evidence, key, cut);
}

/* Its author can replace it, so its words and its picture are kept, and a new version is a new
 * subject. */
static cc_status read_cave(api_call *call, pending_report *self, cc_error *err) {
    report *made = &self->made;
    int number = 0;
    cave_ref ref;
    if (json_require(call->body, "set", err) || json_require(call->body, "cave", err) ||
        json_int(call->body, "cave", 1, CC_MAX_CAVES, &number, err))
        return CC_INVALID;
    cc_status status =
        catalog_pick(call->services->catalog, json_text(call->body, "set"), number, &ref, err);
    if (status)
        return status;
    made->evidence = cave_json(&ref);
    quote_text(made->evidence, "hint", ref.cave->hint);
    quote_text(made->evidence, "story", ref.cave->story);
    quote_text(made->evidence, "remark", ref.cave->remark);
    char *words = cJSON_PrintUnformatted(made->evidence);
    if (!words)
        return cc_out_of_memory(err);
    sha256_hex(text_span(words), made->subject);
    cJSON_free(words);
    self->complete = ref.origin == CAVE_PUBLISHED ? complete_published : NULL;
    return cave_json_add_grid(made->evidence, ref.cave, 1, err);
}

static cc_status save(database *db, api_call *call, cc_error *err) {
    pending_report *self = call->state;
    cc_status status = self->complete ? self->complete(db, call, err) : CC_OK;
    if (status)
        return status;
    if (strcmp(self->made.player_id, call->who.id) == 0)
        return cc_fail(err, CC_CONFLICT, "you cannot report yourself");
    reporter by = {.player_id = call->who.id, .note = self->note, .source = self->source};
    return report_save(db, &self->made, &by, err);
}

/* A hash of the caller's network that cannot be turned back without the admin token. */
static void name_source(const api_call *call, char out[SOURCE_SIZE]) {
    char network[NET_ADDRESS_SIZE], keyed[SHA256_HEX_SIZE + NET_ADDRESS_SIZE],
        hash[SHA256_HEX_SIZE];
    if (!address_network(call->request->address, network))
        return;
    snprintf(keyed, sizeof keyed, "%s%s", call->services->admin_hash, network);
    sha256_hex(text_span(keyed), hash);
    text_copy(out, SOURCE_SIZE, hash);
}

static void release(void *state) {
    cJSON_Delete(((pending_report *)state)->made.evidence);
}

cc_status post_report(api_call *call, cc_error *err) {
    static const char *const KINDS[] = {"name", "chat", "cave", "run", NULL};
    static cc_status (*const READERS[])(api_call *, pending_report *,
                                        cc_error *) = {read_name, read_chat, read_cave, read_run};
    pending_report *self = api_keep(call, sizeof *self, release);
    if (!self)
        return cc_out_of_memory(err);
    const char *note = "";
    int kind = 0;
    if (json_require(call->body, "kind", err) ||
        json_choice(call->body, "kind", KINDS, &kind, err) ||
        json_string(call->body, "note", &note, err) ||
        (text_trim(note).size && text_take_line(note, NOTE_LIMIT, "the note", self->note, err)))
        return CC_INVALID;
    self->made.kind = KINDS[kind];
    name_source(call, self->source);
    cc_status status = READERS[kind](call, self, err);
    return status ? status : api_ask_store(call, STORE_WRITE, save, NULL);
}
