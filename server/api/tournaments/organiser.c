/* The organiser's routes for the tournament as a whole, and the referee's. */
#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/store/tournaments.h"
#include "server/tournament/live/pool.h"
#include "server/api/tournaments/answers.h"

/* An entry with `settings` as the body changes them. */
static cc_status settings_entry(const tournaments *all, const char *type,
                                tournament_settings settings, const cJSON *body, cJSON **out,
                                cc_error *err) {
    const catalog *sets = tournaments_config_of(all)->host->catalog;
    const room_mode *mode_before = settings.mode;
    int level_before = settings.level;
    cc_status status = settings_read(&settings, body, err);
    if (status)
        return status;
    if (json_require(body, "caves", NULL) == CC_OK)
        status = pool_choose(&settings, sets, cJSON_GetObjectItemCaseSensitive(body, "caves"), err);
    else if (settings.cave_count == 0 || settings.mode != mode_before)
        status = pool_choose(&settings, sets, NULL, err);
    else if (settings.level != level_before)
        status = pool_recheck(&settings, sets, err);
    if (status)
        return status;
    *out = entry_create(type);
    cJSON_AddItemToObject(*out, "settings", settings_json(&settings));
    return CC_OK;
}

static cc_status create(void *context, api_call *call, cc_error *err) {
    cJSON *entry;
    tournament *event;
    cc_status status =
        settings_entry(context, "create", settings_default(), call->body, &entry, err);
    if (!status)
        status = tournaments_open(context, entry, &event, err);
    if (!status)
        status = answer_when_saved(event, call, answer_organiser, NULL, err);
    return status;
}

static cc_status change_settings(void *context, api_call *call, cc_error *err) {
    cJSON *entry;
    tournament *event;
    cc_status status = tournaments_require(context, call, &event, err);
    if (!status)
        status =
            settings_entry(context, "settings", event->state.settings, call->body, &entry, err);
    return status ? status : record_for_organiser(context, call, entry, NULL, err);
}

typedef struct {
    http_request *request;
    char id[TOURNAMENT_ID_SIZE];
} deletion;

static cc_status erase(database *db, void *context, cc_error *err) {
    return tournament_delete(db, ((const deletion *)context)->id, err);
}

static void on_erased(void *context, cc_status status, const cc_error *err) {
    api_respond(((deletion *)context)->request, status, cJSON_CreateObject(), err);
    free(context);
}

static cc_status delete_tournament(void *context, api_call *call, cc_error *err) {
    tournament *event;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    deletion *job = malloc(sizeof *job);
    if (!job)
        return cc_out_of_memory(err);
    job->request = call->request;
    memcpy(job->id, event->id, sizeof job->id);
    tournaments_remove(context, event);
    call->answered = true;
    store_submit(tournaments_config_of(context)->store, STORE_WRITE,
                 (store_job){erase, on_erased, job});
    return CC_OK;
}

static cc_status get_state(void *context, api_call *call, cc_error *err) {
    tournament *event;
    cc_status status = tournaments_require(context, call, &event, err);
    return status ? status : answer_organiser(event, NULL, &call->answer, err);
}

static cc_status get_log(void *context, api_call *call, cc_error *err) {
    return answer_with_log(context, call, AUDIENCE_CASTER, err);
}

/* The routes whose body is an entry as it stands: the ledger checks the fields. */
static const struct {
    const char *path, *type, *fields[3];
} RULINGS[] = {
    {"start", "start", {0}},
    {"remove", "remove", {"entrant"}},
    {"check-in", "check_in", {"entrant", "checked_in"}},
    {"pause", "pause", {"game"}},
    {"resume", "resume", {"game"}},
    {"replay", "replay", {"game"}},
    {"forfeit", "forfeit", {"match", "entrant"}},
    {"disqualify", "disqualify", {"entrant"}},
    {"reinstate", "reinstate", {"entrant"}},
    {"correct", "correct", {"match", "winner"}},
    {"undo", "undo", {"match"}},
    {"casters/remove", "remove_caster", {"caster"}},
};

static void copy_field(const cJSON *body, const char *key, cJSON *entry) {
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(body, key);
    if (field)
        cJSON_AddItemToObject(entry, key, cJSON_Duplicate(field, false));
}

static cc_status rule(void *context, api_call *call, cc_error *err) {
    const char *path = strchr(call->request->path + strlen("/api/tournaments/"), '/') + 1;
    size_t row = 0;
    while (strcmp(RULINGS[row].path, path) != 0)
        row++;
    cJSON *entry = entry_create(RULINGS[row].type);
    for (const char *const *key = RULINGS[row].fields; *key; key++)
        copy_field(call->body, *key, entry);
    return record_for_organiser(context, call, entry, NULL, err);
}

/* Logs the hash of a new token, which goes into the answer. */
static cc_status grant_token(void *context, api_call *call, const char *type, const char *key,
                             cc_error *err) {
    player holder;
    char token[ISSUED_TOKEN_SIZE];
    issue_token(&holder, token);
    cJSON *entry = entry_create(type), *extra = cJSON_CreateObject();
    copy_field(call->body, key, entry);
    cJSON_AddStringToObject(entry, "player", holder.id);
    entry_add_hash(entry, holder.hash);
    cJSON_AddStringToObject(extra, "token", token);
    return record_for_organiser(context, call, entry, extra, err);
}

static cc_status replace_link(void *context, api_call *call, cc_error *err) {
    return grant_token(context, call, "link", "entrant", err);
}

static cc_status add_caster(void *context, api_call *call, cc_error *err) {
    return grant_token(context, call, "add_caster", "name", err);
}

const api_route TOURNAMENT_ADMIN_ROUTES[] = {
    ADMIN_ROUTE("POST", "/api/tournaments", create),
    ADMIN_ROUTE("PATCH", TOURNAMENT_PATH(""), change_settings),
    ADMIN_ROUTE("DELETE", TOURNAMENT_PATH(""), delete_tournament),
    ADMIN_ROUTE("GET", TOURNAMENT_PATH("/admin"), get_state),
    ADMIN_ROUTE("GET", TOURNAMENT_PATH("/admin/log"), get_log),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/link"), replace_link),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/casters"), add_caster),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/casters/remove"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/start"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/remove"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/check-in"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/pause"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/resume"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/replay"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/forfeit"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/disqualify"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/reinstate"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/correct"), rule),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/undo"), rule),
    {0},
};
