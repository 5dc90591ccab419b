/* The routes that make and change a series. See docs/reference/api.md. */
#include "server/store/tournaments/series.h"

#include <string.h>

#include "server/api/handlers.h"
#include "server/api/privileges.h"
#include "server/api/tournaments/settings_entry.h"
#include "server/base/json.h"
#include "server/tournament/series/daily_cup.h"

typedef struct {
    query_terms terms; /* `set_id` is the series' id */
    cJSON *stored;     /* NULL for a new one */
    series_rules rules;
    cJSON *template, *ignored;
    daily_cup_switch daily;
    series_round round;
} series_change;

static void release_change(void *state) {
    series_change *self = state;
    cJSON_Delete(self->stored);
    cJSON_Delete(self->template);
    cJSON_Delete(self->ignored);
    series_round_free(&self->round);
}

/* NULL if out of memory. */
static series_change *begin_change(api_call *call, const char *id) {
    series_change *self = api_keep(call, sizeof *self, release_change);
    if (self) {
        text_copy(self->terms.set_id, sizeof self->terms.set_id, id);
        self->round = series_round_begin(call->services->series);
    }
    return self;
}

static cc_status finish_round(database *db, api_call *call, cc_error *err) {
    series_change *self = call->state;
    cc_status status = series_round_work(db, &self->round, err);
    return status ? status : query_series(db, &self->terms, &call->answer, err);
}

static cc_status follow_round(api_call *call, cc_error *err) {
    (void)err;
    series_change *self = call->state;
    series_round_follow(call->services->series, &self->round);
    if (self->ignored)
        ignored_keys_report(call, self->ignored);
    return CC_OK;
}

static cc_status write_series(database *db, api_call *call, cc_error *err) {
    series_change *self = call->state;
    const char *id = self->terms.set_id, *owner_id = privileges_are_hosts(call) ? "" : call->who.id;
    cc_status status =
        series_save(db, id, self->stored ? NULL : owner_id, &self->rules, self->template, err);
    if (!status && self->rules.paused)
        status = series_round_stop(db, &self->round, id, err);
    return status ? status : finish_round(db, call, err);
}

static void note_ignored(series_change *self, const cJSON *body) {
    static const char *const BESIDES_RULES[] = {"settings", "reason", NULL};
    cJSON *rules = series_rules_json(&self->rules);
    self->ignored = cJSON_CreateArray();
    ignored_keys_find(body, rules, BESIDES_RULES, self->ignored);
    ignored_keys_find(cJSON_GetObjectItemCaseSensitive(body, "settings"),
                      cJSON_GetObjectItem(self->template, "settings"), NULL, self->ignored);
    cJSON_Delete(rules);
}

/* Changes `rules` and `settings` as the body asks. A new `starts_at` is the new first date. */
static cc_status save_series(api_call *call, series_rules rules, tournament_settings settings,
                             const cJSON *pinned, cc_error *err) {
    series_change *self = call->state;
    const cJSON *asked = cJSON_GetObjectItemCaseSensitive(call->body, "settings");
    int64_t starts_before = settings.starts_at;
    char name[TEXT_SIZE(SERIES_NAME_LIMIT)];
    if (asked && !cJSON_IsObject(asked))
        return cc_fail(err, CC_INVALID, "\"settings\" must be an object");
    cc_status status = series_rules_read(&rules, call->body, err);
    if (!status)
        status = settings_entry(call, "create", &settings, pinned, asked, &self->template, err);
    if (!status)
        status = text_take_line(settings.name, SERIES_NAME_LIMIT, "a series' name", name, err);
    if (status)
        return status;
    if (settings.starts_at && settings.starts_at != starts_before)
        rules.dates.first_at = settings.starts_at;
    if (!rules.dates.first_at)
        return cc_fail(err, CC_INVALID, "\"settings\" needs \"starts_at\", the first date");
    self->rules = rules;
    note_ignored(self, call->body);
    return api_ask_store(call, STORE_WRITE, write_series, follow_round);
}

cc_status post_series(api_call *call, cc_error *err) {
    char id[TOURNAMENT_ID_SIZE];
    int repeat = 0;
    if (json_require(call->body, "repeat", err) ||
        json_choice(call->body, "repeat", REPEAT_NAMES, &repeat, err))
        return CC_INVALID;
    secret_id(id, sizeof id);
    if (!begin_change(call, id))
        return cc_out_of_memory(err);
    return save_series(call, series_rules_default((repeat_kind)repeat), settings_default(), NULL,
                       err);
}

static cc_status read_own_series(database *db, api_call *call, cc_error *err) {
    series_change *self = call->state;
    cc_status status = series_read(db, self->terms.set_id, &self->stored, err);
    if (!status && !privileges_are_hosts(call) &&
        strcmp(json_text(self->stored, "owner"), call->who.id) != 0)
        return cc_fail(err, CC_FORBIDDEN, "this needs the admin token, or the series' organiser");
    return status;
}

static cc_status change_series(api_call *call, cc_error *err) {
    const series_change *self = call->state;
    const cJSON *template = cJSON_GetObjectItem(self->stored, "template");
    series_rules rules = {0};
    tournament_settings settings;
    if (series_rules_read(&rules, cJSON_GetObjectItem(self->stored, "rules"), err) ||
        settings_restore(&settings, cJSON_GetObjectItem(template, "settings"), err))
        return CC_IO;
    return save_series(call, rules, settings, cJSON_GetObjectItem(template, "pinned"), err);
}

cc_status patch_series(api_call *call, cc_error *err) {
    return begin_change(call, call->parameters[0])
               ? api_ask_store(call, STORE_READ, read_own_series, change_series)
               : cc_out_of_memory(err);
}

static cc_status erase_series(database *db, api_call *call, cc_error *err) {
    series_change *self = call->state;
    cc_status status = read_own_series(db, call, err);
    if (!status)
        status = series_round_stop(db, &self->round, self->terms.set_id, err);
    return status ? status : series_delete(db, self->terms.set_id, err);
}

cc_status delete_series(api_call *call, cc_error *err) {
    return begin_change(call, call->parameters[0])
               ? api_ask_store(call, STORE_WRITE, erase_series, follow_round)
               : cc_out_of_memory(err);
}

static cc_status write_daily_cup(database *db, api_call *call, cc_error *err) {
    series_change *self = call->state;
    cc_status status = daily_cup_set(db, &self->daily, &self->round, err);
    return status ? status : finish_round(db, call, err);
}

cc_status post_daily_cup(api_call *call, cc_error *err) {
    series_change *self = begin_change(call, DAILY_CUP_ID);
    if (!self)
        return cc_out_of_memory(err);
    cc_status status = daily_cup_read(call->body, &self->daily, err);
    return status ? status : api_ask_store(call, STORE_WRITE, write_daily_cup, follow_round);
}
