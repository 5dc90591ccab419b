/* A snapshot as the two texts that are stored. */
#include <stdlib.h>

#include "core/cave/write.h"
#include "server/base/json.h"
#include "server/room/journal/snapshot.h"
#include "server/room/stored_state.h"

enum { SNAPSHOT_VERSION = 1 };

static const stored_field SNAPSHOT_FIELDS[] = {
    FIELD_NUMBER(room_snapshot, room_ms),
    FIELD_NUMBER(room_snapshot, present_seats),
    {0},
};

static const stored_field SCRIPT_FIELDS[] = {
    FIELD_NUMBER(game_script, rules_version),
    FIELD_NUMBER(game_script, level),
    FIELD_NUMBER(game_script, seed),
    FIELD_NUMBER(game_script, seat_count),
    FIELD_STRUCT(game_script, carried, CARRIED_FIELDS),
    FIELD_ARRAY(game_script, lineup, PLAYER_FIELDS),
    {0},
};

static const stored_field CAVE_FIELDS[] = {
    FIELD_NUMBER(cave_ref, origin), FIELD_TEXT(cave_ref, set_id),
    FIELD_TEXT(cave_ref, set_name), FIELD_NUMBER(cave_ref, number),
    FIELD_NUMBER(cave_ref, count),  FIELD_TEXT(cave_ref, key),
    FIELD_NUMBER(cave_ref, sealed), {0},
};

static const cJSON *member(const cJSON *json, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(json, key);
}

static const char *text_of(const cJSON *json) {
    return cJSON_IsString(json) ? json->valuestring : "";
}

static void add_script(cJSON *parent, const char *key, const game_script *script) {
    if (!script)
        return;
    cJSON *json = fields_to_json(SCRIPT_FIELDS, script);
    cJSON_AddItemToObject(parent, key, json);
    cJSON_AddStringToObject(json, "rules", cc_mode_name(script->rules));
    cJSON *inputs = cJSON_AddArrayToObject(json, "inputs");
    for (int i = 0; i < script->seat_count; i++) {
        cc_buffer text = {0};
        cc_moves_write(&script->moves[i], &text);
        cJSON_AddItemToArray(inputs, cJSON_CreateString(cc_buffer_text(&text)));
        cc_buffer_free(&text);
    }
}

static cc_status read_script(const cJSON *json, game_script **out, cc_error *err) {
    if (!json)
        return CC_OK;
    game_script *script = *out = calloc(1, sizeof *script);
    if (!script)
        return cc_out_of_memory(err);
    fields_from_json(SCRIPT_FIELDS, json, script);
    script->rules = cc_mode_find(text_of(member(json, "rules")));
    cc_status status =
        script->rules ? CC_OK : cc_fail(err, CC_UNSUPPORTED, "its rules are unknown");
    for (int i = 0; !status && i < script->seat_count; i++)
        status = cc_moves_parse_aimed(&script->moves[i],
                                      text_of(cJSON_GetArrayItem(member(json, "inputs"), i)), err);
    return status;
}

static cc_status add_cave(cJSON *parent, const cave_ref *cave, cc_error *err) {
    cc_buffer bdcff = {0};
    cc_status status = cc_cave_write(cave->cave, false, &bdcff, err);
    cJSON *json = fields_to_json(CAVE_FIELDS, cave);
    cJSON_AddStringToObject(json, "bdcff", cc_buffer_text(&bdcff));
    cJSON_AddItemToObject(parent, "cave", json);
    cc_buffer_free(&bdcff);
    return status;
}

static cc_status read_cave(const cJSON *json, cave_copy *out, cc_error *err) {
    cave_ref ref = {0};
    fields_from_json(CAVE_FIELDS, json, &ref);
    return json ? cave_copy_read(out, &ref, text_of(member(json, "bdcff")), err) : CC_OK;
}

/* Frees `json`. */
static cc_status print(cJSON *json, cc_buffer *out, cc_error *err) {
    char *text = cJSON_PrintUnformatted(json);
    cc_buffer_printf(out, "%s", text ? text : "");
    cc_status status = text && !out->failed ? CC_OK : cc_out_of_memory(err);
    cJSON_free(text);
    cJSON_Delete(json);
    return status;
}

cc_status snapshot_write(const room_snapshot *self, cc_buffer *state, cc_buffer *cave,
                         cc_error *err) {
    cJSON *json = fields_to_json(SNAPSHOT_FIELDS, self);
    cJSON_AddNumberToObject(json, "version", SNAPSHOT_VERSION);
    cJSON_AddStringToObject(json, "mode", self->mode->stored_name);
    cJSON_AddItemToObject(json, "room", fields_to_json(ROOM_STATE_FIELDS, &self->state));
    cJSON_AddItemToObject(json, "mode_state",
                          fields_to_json(self->mode->state_fields, self->mode_state));
    add_script(json, "game", self->played);
    cc_status status = print(json, state, err);
    if (status || !self->has_cave_and_script)
        return status;
    json = cJSON_CreateObject();
    add_script(json, "script", self->script);
    status = self->cave.owned ? add_cave(json, &self->cave.ref, err) : CC_OK;
    cc_status printed = print(json, cave, status ? NULL : err);
    return status ? status : printed;
}

static cc_status read_state(room_snapshot *out, const cJSON *json, cc_error *err) {
    int version = 0;
    out->mode = room_mode_find_stored(text_of(member(json, "mode")));
    if (json_int(json, "version", 1, SNAPSHOT_VERSION, &version, NULL) || !out->mode)
        return cc_fail(err, CC_UNSUPPORTED, "a newer cavecast stored it");
    out->mode_state = calloc(1, out->mode->state_size + 1);
    if (!out->mode_state)
        return cc_out_of_memory(err);
    fields_from_json(SNAPSHOT_FIELDS, json, out);
    fields_from_json(ROOM_STATE_FIELDS, member(json, "room"), &out->state);
    fields_from_json(out->mode->state_fields, member(json, "mode_state"), out->mode_state);
    return read_script(member(json, "game"), &out->played, err);
}

cc_status snapshot_read(room_snapshot *out, cc_span state, cc_span cave, cc_error *err) {
    *out = (room_snapshot){.has_cave_and_script = true};
    cJSON *state_json = NULL, *cave_json = NULL;
    cc_status status = json_parse_object(state, &state_json, err);
    if (!status)
        status = json_parse_object(cave, &cave_json, err);
    if (!status)
        status = read_state(out, state_json, err);
    if (!status)
        status = read_cave(member(cave_json, "cave"), &out->cave, err);
    if (!status)
        status = read_script(member(cave_json, "script"), &out->script, err);
    cJSON_Delete(state_json);
    cJSON_Delete(cave_json);
    return status;
}
