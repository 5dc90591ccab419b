/* Entries about the settings and about who takes part. */
#include <limits.h>
#include <string.h>

#include "server/base/json.h"
#include "server/tournament/ledger/entries.h"
#include "server/tournament/ledger/qualifier.h"

static cc_status apply_settings(ledger *self, const cJSON *entry, cc_error *err) {
    tournament_settings settings;
    if (settings_restore(&settings, cJSON_GetObjectItemCaseSensitive(entry, "settings"), err))
        return CC_INVALID;
    if (ledger_has_started(self) && settings_check_fixed(&self->settings, &settings, err))
        return CC_CONFLICT;
    if (self->entrant_count > settings_entrant_limit(&settings))
        return cc_fail(err, CC_CONFLICT, "that format holds %d players, and %d have entered",
                       settings_entrant_limit(&settings), self->entrant_count);
    ledger_note_settings(self, &settings);
    self->settings = settings;
    return CC_OK;
}

static cc_status apply_brand(ledger *self, const cJSON *entry, cc_error *err) {
    return brand_apply(&self->brand, entry, err);
}

static cc_status apply_create(ledger *self, const cJSON *entry, cc_error *err) {
    const cJSON *series = cJSON_GetObjectItemCaseSensitive(entry, "series");
    text_copy(self->series.id, sizeof self->series.id, json_text(series, "id"));
    text_copy(self->series.season, sizeof self->series.season, json_text(series, "season"));
    cc_status status = json_int(series, "number", 1, INT_MAX, &self->series.number, err);
    if (!status)
        status = json_int64(entry, "at", 0, INT64_MAX / 2, &self->created_at, err);
    if (!status)
        status = apply_settings(self, entry, err);
    return status ? status : apply_brand(self, entry, err);
}

/* An archive has the public ids, and no hashes. */
static cc_status read_identity(player *who, const cJSON *json, const cJSON *entry, int index,
                               cc_error *err) {
    const cJSON *hashes = cJSON_GetObjectItemCaseSensitive(entry, "hashes");
    const char *id = "", *hash = cJSON_GetStringValue(cJSON_GetArrayItem(hashes, index));
    if (json_string(json, "player", &id, err))
        return CC_INVALID;
    text_copy(who->id, sizeof who->id, id);
    text_copy(who->hash, sizeof who->hash, hash ? hash : "");
    return CC_OK;
}

static cc_status read_person(player *who, const cJSON *json, const cJSON *entry, int index,
                             cc_error *err) {
    static const char *const BOTS[] = {"easy", "medium", "hard", "remote", NULL};
    const char *name = "";
    int bot = CC_COUNT_OF(BOTS) - 1;
    if (json_string(json, "name", &name, err) ||
        text_restore_line(name, PLAYER_NAME_LIMIT, "a name", who->name, err) ||
        json_choice(json, "bot", BOTS, &bot, err))
        return CC_INVALID;
    who->bot = bot_kind_named(BOTS[bot]);
    return read_identity(who, json, entry, index, err);
}

static cc_status add_entrant(ledger *self, const cJSON *json, const cJSON *entry, int index,
                             cc_error *err) {
    player who = {0};
    if (read_person(&who, json, entry, index, err))
        return CC_INVALID;
    int limit = settings_entrant_limit(&self->settings);
    if (self->entrant_count >= limit)
        return cc_fail(err, CC_CONFLICT, "a tournament holds at most %d entrants", limit);
    bool is_here =
        who.bot || self->bracket || cJSON_IsTrue(cJSON_GetObjectItem(entry, "checked_in"));
    self->entrants[self->entrant_count++] = (entrant){.id = self->last_entrant_id + index + 1,
                                                      .who = who,
                                                      .name_hash = text_folded_hash(who.name),
                                                      .checked_in = is_here};
    return CC_OK;
}

cc_status ledger_enter(ledger *self, const cJSON *entry, cc_error *err) {
    int before = self->entrant_count;
    const cJSON *json;
    cJSON_ArrayForEach(json, cJSON_GetObjectItemCaseSensitive(entry, "entrants")) {
        cc_status status = add_entrant(self, json, entry, self->entrant_count - before, err);
        if (status) {
            self->entrant_count = before;
            return status;
        }
    }
    self->last_entrant_id += self->entrant_count - before;
    return CC_OK;
}

static cc_status enter_late(ledger *self, const cJSON *entry, cc_error *err) {
    if (!self->settings.late_entry || self->qualifier)
        return cc_fail(err, CC_CONFLICT, "the tournament has already started");
    cc_bracket *grown = cc_bracket_copy(self->bracket);
    cc_status status = grown ? CC_OK : cc_out_of_memory(err);
    for (int left = cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(entry, "entrants"));
         !status && left > 0; left--)
        status = cc_bracket_add_latecomer(&grown, err);
    if (!status)
        status = ledger_enter(self, entry, err);
    cc_bracket_destroy(status ? grown : self->bracket);
    if (!status)
        self->bracket = grown;
    return status;
}

static cc_status apply_enter(ledger *self, const cJSON *entry, cc_error *err) {
    return (self->bracket ? enter_late : ledger_enter)(self, entry, err);
}

static void remove_from(entrant *list, int *count, int place) {
    memmove(list + place, list + place + 1, (size_t)(--*count - place) * sizeof *list);
}

static void note_departure(ledger *self, const player *who, const char *why) {
    departure *gone = &self->departures[self->departure_count++ % DEPARTURE_LIMIT];
    memcpy(gone->player_id, who->id, sizeof gone->player_id);
    gone->why = why;
}

static void remove_entrant(ledger *self, int place, const char *why) {
    note_departure(self, &self->entrants[place].who, why);
    remove_from(self->entrants, &self->entrant_count, place);
}

static cc_status apply_remove(ledger *self, const cJSON *entry, cc_error *err) {
    int place;
    cc_status status = ledger_read_entrant(self, entry, "entrant", &place, err);
    const char *reason = "";
    json_string(entry, "reason", &reason, NULL);
    if (!status)
        remove_entrant(self, place, strcmp(reason, "withdrew") == 0 ? "withdrew" : "removed");
    return status;
}

static cc_status apply_check_in(ledger *self, const cJSON *entry, cc_error *err) {
    int place;
    bool checked_in = true;
    cc_status status = ledger_read_entrant(self, entry, "entrant", &place, err);
    if (!status)
        status = json_bool(entry, "checked_in", &checked_in, err);
    if (!status)
        self->entrants[place].checked_in = checked_in;
    return status;
}

static cc_status apply_rename(ledger *self, const cJSON *entry, cc_error *err) {
    int place;
    const char *name = "";
    cc_status status = ledger_read_entrant(self, entry, "entrant", &place, err);
    if (!status)
        status = json_string(entry, "name", &name, err);
    if (status)
        return status;
    entrant *renamed = &self->entrants[place];
    status = text_restore_line(name, PLAYER_NAME_LIMIT, "a name", renamed->who.name, err);
    entrant_note_name(renamed);
    return status;
}

static cc_status apply_link(ledger *self, const cJSON *entry, cc_error *err) {
    int place;
    cc_status status = ledger_read_entrant(self, entry, "entrant", &place, err);
    if (status)
        return status;
    const open_game *game = ledger_game_of(self, place);
    if (!self->entrants[place].who.id[0])
        return cc_fail(err, CC_CONFLICT, "the server's bots have no seat link");
    if ((game && game->started) ||
        (qualifier_is_on(self) && self->qualifier->runners[place].open_try))
        return cc_fail(err, CC_CONFLICT, "that player is in a game; wait for its end");
    player before = self->entrants[place].who;
    status = read_identity(&self->entrants[place].who, entry, entry, 0, err);
    if (!status)
        note_departure(self, &before, "link_replaced");
    if (!status && game) /* its seat is kept for the old token */
        ledger_drop_game(self, game);
    return status;
}

static cc_status apply_seeding(ledger *self, const cJSON *entry, cc_error *err) {
    const cJSON *order = cJSON_GetObjectItemCaseSensitive(entry, "order");
    entrant seeded[CC_MAX_ENTRANTS];
    bool listed[CC_MAX_ENTRANTS] = {0};
    bool sound = cJSON_IsArray(order) && cJSON_GetArraySize(order) == self->entrant_count;
    for (int i = 0; sound && i < self->entrant_count; i++) {
        const cJSON *id = cJSON_GetArrayItem(order, i);
        int place = ledger_place_of_id(self, id->valueint);
        sound = cJSON_IsNumber(id) && place != CC_NOBODY && !listed[place];
        if (sound) {
            listed[place] = true;
            seeded[i] = self->entrants[place];
        }
    }
    if (!sound)
        return cc_fail(err, CC_INVALID, "\"order\" must list every entrant's id once");
    memcpy(self->entrants, seeded, (size_t)self->entrant_count * sizeof *seeded);
    return CC_OK;
}

static bool takes_part(const ledger *self, int place) {
    return !self->settings.check_in || self->entrants[place].checked_in;
}

cc_status ledger_begin_play(ledger *self, const cJSON *entry, cc_error *err) {
    cc_bracket_settings settings = {.format = self->settings.format,
                                    .best_of = self->settings.best_of,
                                    .rounds = self->settings.rounds,
                                    .cup = self->settings.cup,
                                    .group_size = self->settings.group_size,
                                    .group_advance = self->settings.group_advance,
                                    .rules = 1};
    memcpy(settings.best_of_last, self->settings.best_of_last, sizeof settings.best_of_last);
    if (json_int(entry, "rules", 1, INT_MAX, &settings.rules, err))
        return CC_INVALID;
    for (int place = 0; place < self->entrant_count; place++)
        settings.player_count += takes_part(self, place);
    if (settings.player_count < 2 && self->entrant_count >= 2)
        return cc_fail(err, CC_CONFLICT, "at least two players must check in");
    cc_status status = cc_bracket_create(&settings, &self->bracket, err);
    for (int place = self->entrant_count - 1; !status && place >= 0; place--)
        if (!takes_part(self, place))
            remove_entrant(self, place, "missed_check_in");
    return status;
}

static cc_status apply_start(ledger *self, const cJSON *entry, cc_error *err) {
    return (self->settings.qualifier_s ? ledger_open_qualifier : ledger_begin_play)(self, entry,
                                                                                    err);
}

static cc_status apply_add_caster(ledger *self, const cJSON *entry, cc_error *err) {
    entrant caster = {.id = self->last_caster_id + 1};
    if (read_person(&caster.who, entry, entry, 0, err))
        return CC_INVALID;
    if (self->caster_count == CASTER_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a tournament has at most %d casters", CASTER_LIMIT);
    self->casters[self->caster_count++] = caster;
    self->last_caster_id = caster.id;
    return CC_OK;
}

static cc_status apply_remove_caster(ledger *self, const cJSON *entry, cc_error *err) {
    int id = 0;
    if (json_require(entry, "caster", err) || json_int(entry, "caster", 1, INT_MAX, &id, err))
        return CC_INVALID;
    for (int place = 0; place < self->caster_count; place++) {
        if (self->casters[place].id == id) {
            remove_from(self->casters, &self->caster_count, place);
            return CC_OK;
        }
    }
    return cc_fail(err, CC_NOT_FOUND, "there is no caster %d", id);
}

const entry_kind SET_UP_ENTRIES[] = {
    {"create", BEFORE_START, apply_create},
    {"settings", ANY_TIME, apply_settings},
    {"brand", ANY_TIME, apply_brand},
    {"enter", ANY_TIME, apply_enter},
    {"remove", BEFORE_START, apply_remove},
    {"check_in", BEFORE_START, apply_check_in},
    {"rename", BEFORE_START, apply_rename},
    {"link", ANY_TIME, apply_link},
    {"seeding", BEFORE_START, apply_seeding},
    {"start", BEFORE_START, apply_start},
    {"add_caster", ANY_TIME, apply_add_caster},
    {"remove_caster", ANY_TIME, apply_remove_caster},
    {0},
};
