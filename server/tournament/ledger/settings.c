#include "server/tournament/ledger/settings.h"

#include <stddef.h>
#include <string.h>

#include "core/cave/limits.h"
#include "server/base/json.h"
#include "server/feed/delay.h"
#include "server/room/modes/duel.h"

typedef struct {
    const char *key;
    size_t offset;
    int min, max;
    bool fixed; /* by the start */
} number_field;

#define NUMBER(key, min, max, fixed)                                                               \
    { #key, offsetof(tournament_settings, key), min, max, fixed }

static const number_field NUMBERS[] = {
    NUMBER(best_of, 1, CC_MAX_BEST_OF, true),
    NUMBER(rounds, 0, CC_MAX_SWISS_ROUNDS, true),
    NUMBER(group_size, CC_MIN_GROUP_SIZE, CC_MAX_GROUP_SIZE, true),
    NUMBER(group_advance, 1, CC_MAX_GROUP_SIZE - 1, true),
    NUMBER(qualifier_s, 0, WINDOW_MAX_S, true),
    NUMBER(qualifier_tries, 0, TRIES_PER_CAVE_LIMIT, true),
    NUMBER(qualifier_caves, 1, CC_MAX_QUALIFIER_CAVES, true),
    NUMBER(qualifier_cut, 0, CC_MAX_ENTRANTS, true),
    NUMBER(air_after_s, 0, WINDOW_MAX_S, true),
    NUMBER(level, 1, CC_LEVELS, true),
    NUMBER(delay_s, 0, FEED_DELAY_MAX_MS / 1000, true),
    NUMBER(no_show_s, 1, 3600, false),
    NUMBER(countdown_s, 0, 30, false),
    NUMBER(check_in_s, 0, WINDOW_MAX_S, false),
    NUMBER(min_players, 2, CC_MAX_ENTRANTS, false),
    NUMBER(rest_s, 0, 600, false),
    NUMBER(sign_ups_per_address, 1, CC_MAX_ENTRANTS, false),
    {"heat_size", offsetof(tournament_settings, cup.heat_size), CC_MIN_HEAT_SIZE, CC_MAX_PLAYERS,
     true},
    {"heat_games", offsetof(tournament_settings, cup.heat_games), 1, CC_MAX_HEAT_GAMES, true},
    {"final_games", offsetof(tournament_settings, cup.final_games), 1, CC_MAX_HEAT_GAMES, true},
};

static int number_in(const tournament_settings *self, const number_field *field) {
    return *(const int *)((const char *)self + field->offset);
}

tournament_settings settings_default(void) {
    return (tournament_settings){.name = "Tournament",
                                 .format = cc_format_find("single"),
                                 .mode = duel_mode("race"),
                                 .best_of = 1,
                                 .group_size = 4,
                                 .group_advance = 2,
                                 .qualifier_caves = 1,
                                 .level = 1,
                                 .no_show_s = 120,
                                 .countdown_s = 3,
                                 .rest_s = 8,
                                 .min_players = 2,
                                 .sign_ups_per_address = CC_MAX_DUELLISTS / 2,
                                 .cup = {.heat_size = CC_MAX_PLAYERS,
                                         .heat_games = 2,
                                         .final_games = 3,
                                         .lower_heats = true},
                                 .sign_up = true};
}

bool settings_are_premiere(const tournament_settings *self) {
    return self->format == cc_format_find("premiere");
}

static cc_status read_last_rounds(tournament_settings *self, const cJSON *json, cc_error *err) {
    if (json_require(json, "best_of_last", NULL))
        return CC_OK;
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(json, "best_of_last");
    bool sound = cJSON_IsArray(list) && cJSON_GetArraySize(list) <= CC_MAX_LAST_ROUNDS;
    memset(self->best_of_last, 0, sizeof self->best_of_last);
    int *length = self->best_of_last;
    for (const cJSON *item = list->child; sound && item; item = item->next) {
        *length++ = item->valueint;
        sound = cJSON_IsNumber(item) && item->valuedouble == item->valueint &&
                item->valueint >= 1 && item->valueint <= CC_MAX_BEST_OF;
    }
    return sound
               ? CC_OK
               : cc_fail(
                     err, CC_INVALID,
                     "\"best_of_last\" must list up to %d numbers from 1 to %d, the final's first",
                     CC_MAX_LAST_ROUNDS, CC_MAX_BEST_OF);
}

static cJSON *last_rounds_json(const tournament_settings *self) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < CC_MAX_LAST_ROUNDS && self->best_of_last[i]; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(self->best_of_last[i]));
    return list;
}

static cc_status check_stages(const tournament_settings *self, cc_error *err) {
    if (self->format == cc_format_find("groups") && self->group_advance >= self->group_size)
        return cc_fail(err, CC_INVALID, "\"group_advance\" must be less than \"group_size\"");
    if (self->qualifier_cut == 1)
        return cc_fail(err, CC_INVALID, "\"qualifier_cut\" must be 0, for no cut, or at least 2");
    if (settings_are_premiere(self) && !self->qualifier_s)
        return cc_fail(err, CC_INVALID,
                       "a premiere needs \"qualifier_s\", the length of its window");
    return CC_OK;
}

bool settings_have_check_in_window(const tournament_settings *self) {
    return self->check_in && self->check_in_s && self->starts_at;
}

/* Here alone null is a value, which takes the setting away. */
static cc_status read_timetable(tournament_settings *self, const cJSON *json, cc_error *err) {
    const char *description = NULL;
    if (cJSON_IsNull(cJSON_GetObjectItemCaseSensitive(json, "starts_at")))
        self->starts_at = 0;
    if (json_int64(json, "starts_at", 0, LATEST_START_MS, &self->starts_at, NULL))
        return cc_fail(err, CC_INVALID,
                       "\"starts_at\" must be whole milliseconds since 1970, or null");
    if (json_number(json, "check_in_s") > 0 && json_require(json, "check_in", NULL))
        self->check_in = true;
    if (json_bool(json, "late_entry", &self->late_entry, err) ||
        json_string(json, "description", &description, err))
        return CC_INVALID;
    if (self->late_entry && self->format != cc_format_find("swiss") && !self->qualifier_s)
        return cc_fail(err, CC_INVALID,
                       "\"late_entry\" needs the format swiss, or a qualifier's window");
    if (self->min_players > settings_entrant_limit(self))
        return cc_fail(err, CC_INVALID, "\"min_players\" cannot be reached: this format holds %d",
                       settings_entrant_limit(self));
    return description ? text_take_paragraphs(description, DESCRIPTION_LIMIT, "the description",
                                              self->description, err)
                       : CC_OK;
}

cc_status settings_read(tournament_settings *self, const cJSON *json, cc_error *err) {
    const char *format = cc_format_name(self->format), *mode = self->mode->name;
    if (json_string(json, "format", &format, err) || json_string(json, "mode", &mode, err) ||
        json_bool(json, "sign_up", &self->sign_up, err) ||
        json_bool(json, "lower_heats", &self->cup.lower_heats, err) ||
        json_bool(json, "claimed_only", &self->claimed_only, err) ||
        json_bool(json, "check_in", &self->check_in, err))
        return CC_INVALID;
    for (const number_field *field = NUMBERS; field < NUMBERS + CC_COUNT_OF(NUMBERS); field++)
        if (json_int(json, field->key, field->min, field->max,
                     (int *)((char *)self + field->offset), err))
            return CC_INVALID;
    self->format = cc_format_find(format);
    self->mode = duel_mode(mode);
    if (!self->format)
        return cc_fail(
            err, CC_INVALID,
            "\"format\" must be single, double, round_robin, swiss, groups, cup or premiere");
    if (cc_format_has_heats(self->format) && self->mode != duel_mode("race"))
        return cc_fail(err, CC_INVALID, "a cup's \"mode\" must be race");
    if (read_last_rounds(self, json, err) || check_stages(self, err) ||
        read_timetable(self, json, err))
        return CC_INVALID;
    return self->mode ? CC_OK : cc_fail(err, CC_INVALID, "\"mode\" must be race or versus");
}

static cc_status read_pool(tournament_settings *self, const cJSON *json, cc_error *err) {
    const cJSON *caves = cJSON_GetObjectItemCaseSensitive(json, "caves");
    self->cave_count = cJSON_IsArray(caves) ? cJSON_GetArraySize(caves) : 0;
    if (self->cave_count < 1 || self->cave_count > POOL_LIMIT)
        return cc_fail(err, CC_INVALID, "\"caves\" must be a list of 1 to %d caves", POOL_LIMIT);
    for (int i = 0; i < self->cave_count; i++)
        if (pool_cave_read(&self->caves[i], cJSON_GetArrayItem(caves, i), err))
            return CC_INVALID;
    return CC_OK;
}

cc_status settings_restore(tournament_settings *out, const cJSON *json, cc_error *err) {
    const char *name = NULL;
    *out = settings_default();
    if (json_string(json, "name", &name, err) ||
        (name && text_restore_line(name, TOURNAMENT_NAME_LIMIT, "the name", out->name, err)) ||
        settings_read(out, json, err) || read_pool(out, json, err))
        return CC_INVALID;
    return CC_OK;
}

cJSON *settings_json(const tournament_settings *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", self->name);
    cJSON_AddStringToObject(json, "format", cc_format_name(self->format));
    cJSON_AddStringToObject(json, "mode", self->mode->name);
    for (size_t i = 0; i < CC_COUNT_OF(NUMBERS); i++)
        cJSON_AddNumberToObject(json, NUMBERS[i].key, number_in(self, &NUMBERS[i]));
    cJSON_AddItemToObject(json, "best_of_last", last_rounds_json(self));
    cJSON_AddBoolToObject(json, "sign_up", self->sign_up);
    cJSON_AddBoolToObject(json, "check_in", self->check_in);
    cJSON_AddBoolToObject(json, "claimed_only", self->claimed_only);
    cJSON_AddBoolToObject(json, "lower_heats", self->cup.lower_heats);
    cJSON_AddBoolToObject(json, "late_entry", self->late_entry);
    cJSON_AddStringToObject(json, "description", self->description);
    json_add_time(json, "starts_at", self->starts_at);
    cJSON *caves = cJSON_AddArrayToObject(json, "caves");
    for (int i = 0; i < self->cave_count; i++)
        cJSON_AddItemToArray(caves, pool_cave_json(&self->caves[i]));
    return json;
}

int settings_entrant_limit(const tournament_settings *self) {
    int most = cc_format_max_players(self->format);
    bool cut_to_fit = self->qualifier_s && self->qualifier_cut && self->qualifier_cut <= most;
    return cut_to_fit ? CC_MAX_ENTRANTS : most;
}

cc_status settings_check_fixed(const tournament_settings *before, const tournament_settings *after,
                               cc_error *err) {
    const char *key = before->format != after->format ? "format" : NULL;
    if (before->mode != after->mode)
        key = "mode";
    if (before->starts_at != after->starts_at)
        key = "starts_at";
    if (before->cup.lower_heats != after->cup.lower_heats)
        key = "lower_heats";
    if (memcmp(before->best_of_last, after->best_of_last, sizeof before->best_of_last) != 0)
        key = "best_of_last";
    for (const number_field *field = NUMBERS; field < NUMBERS + CC_COUNT_OF(NUMBERS); field++)
        if (field->fixed && number_in(before, field) != number_in(after, field))
            key = field->key;
    return key ? cc_fail(err, CC_CONFLICT, "\"%s\" cannot change after the start", key) : CC_OK;
}

pool_cave pool_cave_fresh(void) {
    return (pool_cave){.set = FRESH_SET_ID, .name = "A fresh cave", .number = 1};
}

pool_cave pool_cave_of(const cave_ref *ref) {
    pool_cave cave = {.number = ref->number};
    text_copy(cave.set, sizeof cave.set, ref->set_id);
    text_copy(cave.key, sizeof cave.key, ref->key);
    text_copy(cave.name, sizeof cave.name, ref->cave->name);
    return cave;
}

cc_status pool_cave_read(pool_cave *self, const cJSON *json, cc_error *err) {
    const char *set = "", *name = "", *key = "";
    *self = (pool_cave){0};
    if (json_require(json, "set", err) || json_string(json, "set", &set, err) ||
        json_string(json, "name", &name, err) || json_string(json, "key", &key, err) ||
        json_int(json, "cave", 1, CC_MAX_CAVES, &self->number, err))
        return CC_INVALID;
    text_copy(self->set, sizeof self->set, set);
    text_copy(self->name, sizeof self->name, name);
    text_copy(self->key, sizeof self->key, key);
    return CC_OK;
}

cJSON *pool_cave_json(const pool_cave *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "set", self->set);
    cJSON_AddNumberToObject(json, "cave", self->number);
    cJSON_AddStringToObject(json, "name", self->name);
    if (self->key[0])
        cJSON_AddStringToObject(json, "key", self->key);
    return json;
}
