#include "server/tournament/series/series.h"

#include <stdio.h>

#include "server/base/json.h"
#include "server/base/log.h"
#include "server/store/tournaments/seasons.h"
#include "server/store/tournaments/series.h"
#include "server/store/tournaments/tournaments.h"
#include "server/tournament/series/daily_cup.h"

enum { LOOK_INTERVAL_MS = 2000, RETRY_MS = 60000 };

cc_status series_save(database *db, const char *id, const char *new_owner_id,
                      const series_rules *rules, const cJSON *template, cc_error *err) {
    cJSON *json = series_rules_json(rules);
    char *rules_text = cJSON_PrintUnformatted(json), *text = cJSON_PrintUnformatted(template);
    cc_status status = !rules_text || !text ? cc_out_of_memory(err)
                       : new_owner_id ? series_insert(db, id, new_owner_id, rules_text, text, err)
                                      : series_update(db, id, rules_text, text, err);
    cJSON_free(text);
    cJSON_free(rules_text);
    cJSON_Delete(json);
    return status;
}

static cc_status clear_old_events(database *db, series_round *round, const char *id,
                                  cc_error *err) {
    int before = cJSON_GetArraySize(round->cleared);
    cc_status status = series_list_old_events(db, id, round->cleared, err);
    for (const cJSON *old = cJSON_GetArrayItem(round->cleared, before); !status && old;
         old = old->next)
        status = tournament_clear_away(db, old->valuestring, err);
    return status;
}

/* Turns the template of `stored` into the first entry of its next event. The caller frees it. */
static char *write_first_entry(cJSON *stored, const occurrence *date, int64_t now) {
    cJSON *entry = cJSON_GetObjectItem(stored, "template");
    cJSON *settings = cJSON_GetObjectItem(entry, "settings");
    series_place place = {.number = (int)json_number(stored, "made") + 1};
    char name[TEXT_SIZE(TOURNAMENT_NAME_LIMIT)];
    snprintf(name, sizeof name, "%s #%d", json_text(settings, "name"), place.number);
    text_copy(place.id, sizeof place.id, json_text(stored, "id"));
    text_copy(place.season, sizeof place.season, date->season);
    cJSON_ReplaceItemInObject(settings, "name", cJSON_CreateString(name));
    cJSON_ReplaceItemInObject(settings, "starts_at", cJSON_CreateNumber((double)date->starts_at));
    cJSON_AddItemToObject(entry, "series", series_place_json(&place));
    cJSON_AddNumberToObject(entry, "seq", 1);
    cJSON_AddNumberToObject(entry, "at", (double)now);
    return cJSON_PrintUnformatted(entry);
}

/* Dates that passed while the server was down are skipped. */
static cc_status make_event(database *db, series_round *round, cJSON *stored, cc_error *err) {
    series_rules rules = {0};
    occurrence date;
    int64_t latest_at = (int64_t)json_number(stored, "latest_at");
    if (series_rules_read(&rules, cJSON_GetObjectItem(stored, "rules"), err) ||
        recurrence_next(&rules.dates, latest_at > round->now ? latest_at : round->now, &date, err))
        return CC_CONFLICT;
    char id[TOURNAMENT_ID_SIZE], *entry = write_first_entry(stored, &date, round->now);
    secret_id(id, sizeof id);
    cc_status status =
        entry ? tournament_save_entry(db, id, (stored_entry){1, entry, "", round->clock_ms}, err)
              : cc_out_of_memory(err);
    cJSON_free(entry);
    if (status)
        return status;
    cJSON_AddItemToArray(round->made, cJSON_CreateString(id));
    return series_add_event(db, id, date.season_ends_at, round->granted, err);
}

/* Gives the template of `stored` the look of the series' latest event. */
static cc_status inherit_brand(database *db, cJSON *stored, cc_error *err) {
    cJSON *latest = NULL;
    event_brand brand = {0};
    cc_status status = series_read_brand(db, json_text(stored, "id"), &latest, err);
    if (!status)
        status = brand_apply(&brand, latest, err);
    brand_carry_over(&brand, cJSON_GetObjectItem(stored, "template"));
    brand_free(&brand);
    cJSON_Delete(latest);
    return status;
}

/* A conflict, such as a server that is full, has written nothing, and holds up no other series. */
static cc_status advance(database *db, series_round *round, const char *id, cc_error *err) {
    cJSON *stored = NULL;
    cc_error why;
    cc_status status = series_read(db, id, &stored, &why);
    if (!status)
        status = inherit_brand(db, stored, &why);
    if (!status)
        status = clear_old_events(db, round, id, &why);
    if (!status)
        status = make_event(db, round, stored, &why);
    cJSON_Delete(stored);
    if (status == CC_CONFLICT)
        return series_note_problem(db, id, why.message, round->now + RETRY_MS, err);
    return status ? cc_fail(err, status, "%s", why.message) : CC_OK;
}

series_round series_round_begin(const series_upkeep *self) {
    return (series_round){tournaments_now(self->events), scheduler_now_ms(self->next.clock),
                          cJSON_CreateArray(),           cJSON_CreateArray(),
                          cJSON_CreateArray(),           cJSON_CreateArray()};
}

cc_status series_round_stop(database *db, series_round *round, const char *id, cc_error *err) {
    return series_list_open_events(db, id, round->stopped, err);
}

cc_status series_round_work(database *db, series_round *round, cc_error *err) {
    cJSON *due = cJSON_CreateArray();
    cc_status status = series_list_due(db, round->now, due, err);
    for (const cJSON *id = cJSON_GetArrayItem(due, 0); !status && id; id = id->next)
        status = advance(db, round, id->valuestring, err);
    cJSON_Delete(due);
    return status ? status : seasons_settle(db, round->now, err);
}

void series_round_follow(const series_upkeep *self, const series_round *round) {
    if (!self->store)
        return;
    const cJSON *each;
    cJSON_ArrayForEach(each, round->cleared) {
        roles_revoke_in(self->roles, each->valuestring);
        tournaments_forget(self->events, each->valuestring);
    }
    cJSON_ArrayForEach(each, round->stopped) {
        tournaments_call_off(self->events, each->valuestring, "Its series has been stopped.");
    }
    cJSON_ArrayForEach(each, round->granted) {
        role_grant grant;
        if (!role_grant_read(each, &grant, NULL))
            roles_grant(self->roles, &grant, NULL);
    }
    cJSON_ArrayForEach(each, round->made) {
        tournaments_adopt(self->events, each->valuestring);
    }
}

void series_round_free(series_round *round) {
    cJSON_Delete(round->made);
    cJSON_Delete(round->cleared);
    cJSON_Delete(round->stopped);
    cJSON_Delete(round->granted);
    *round = (series_round){0};
}

static cc_status look(database *db, void *context, cc_error *err) {
    series_upkeep *self = context;
    cJSON *due = cJSON_CreateArray();
    cc_status status = seasons_need_settling(db, self->round.now, &self->needed, err);
    if (!status)
        status = series_list_due(db, self->round.now, due, err);
    self->needed |= cJSON_GetArraySize(due) > 0 || self->wants_daily_cup;
    cJSON_Delete(due);
    return status;
}

static cc_status work(database *db, void *context, cc_error *err) {
    series_upkeep *self = context;
    self->needed = false;
    const daily_cup_switch on = {.on = true, .minute_of_day = -1};
    cc_status status = self->wants_daily_cup ? daily_cup_set(db, &on, &self->round, err) : CC_OK;
    if (status == CC_CONFLICT)
        log_warn("there is no daily cup: %s", err->message);
    else if (status)
        return status;
    return series_round_work(db, &self->round, err);
}

static void on_done(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    series_upkeep *self = context;
    if (!status)
        series_round_follow(self, &self->round);
    if (!status && !self->needed) /* a look that wanted it would have said so */
        self->wants_daily_cup = false;
    series_round_free(&self->round);
    self->needed &= !status;
    if (self->store)
        wakeup_in(&self->next, self->needed ? 0 : LOOK_INTERVAL_MS);
}

static void submit(void *context) {
    series_upkeep *self = context;
    self->round = series_round_begin(self);
    store_submit(self->store, self->needed ? STORE_WRITE : STORE_READ,
                 (store_job){self->needed ? work : look, on_done, self});
}

void series_upkeep_start(series_upkeep *self, scheduler *clock, store *in, tournaments *events,
                         roles *granted) {
    *self = (series_upkeep){.store = in, .events = events, .roles = granted};
    wakeup_init(&self->next, clock, submit, self);
    wakeup_in(&self->next, 0);
}

void series_upkeep_stop(series_upkeep *self) {
    self->store = NULL;
    wakeup_cancel(&self->next);
}
