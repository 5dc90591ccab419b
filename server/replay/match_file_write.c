#include <inttypes.h>
#include <stdio.h>

#include "core/cave/write.h"
#include "server/base/json.h"
#include "server/replay/match_file.h"
#include "server/replay/standings_json.h"

static cc_status add_cave(cJSON *json, const cave_ref *ref, cc_error *err) {
    cJSON *cave = cJSON_AddObjectToObject(json, "cave");
    cJSON_AddStringToObject(cave, "set", ref->set_id);
    cJSON_AddStringToObject(cave, "set_name", ref->set_name);
    cJSON_AddNumberToObject(cave, "number", ref->number);
    cJSON_AddNumberToObject(cave, "count", ref->count);
    cc_buffer text = {0};
    cc_status status = cc_cave_write(ref->cave, false, &text, err);
    if (!status && !cJSON_AddStringToObject(cave, "bdcff", cc_buffer_text(&text)))
        status = cc_out_of_memory(err);
    cc_buffer_free(&text);
    return status;
}

static void add_carried(cJSON *json, const cc_match_setup *setup) {
    const cc_carried_field *fields = cc_mode_carried(setup->mode);
    cJSON *carried = fields->name ? cJSON_AddObjectToObject(json, "carried") : NULL;
    for (int i = 0; fields[i].name; i++)
        cJSON_AddNumberToObject(carried, fields[i].name, setup->carried.values[i]);
}

static cc_status add_seats(cJSON *json, const match_file *file, cc_error *err) {
    cJSON *seats = cJSON_AddArrayToObject(json, "seats");
    cc_buffer text = {0};
    bool complete = true;
    for (int seat = 0; complete && seat < file->setup.seat_count; seat++) {
        const match_entrant *entrant = &file->entrants[seat];
        cJSON *object = json_append_object(seats);
        cJSON_AddNumberToObject(object, "seat", entrant->seat);
        cJSON_AddStringToObject(object, "name", entrant->name);
        json_add_optional(object, "player", entrant->player);
        json_add_optional(object, "bot", entrant->bot);
        if (entrant->miner[0])
            cJSON_AddStringToObject(object, "miner", entrant->miner);
        cc_buffer_clear(&text);
        cc_moves_write(&file->moves[seat], &text);
        complete = !text.failed && cJSON_AddStringToObject(object, "inputs", cc_buffer_text(&text));
    }
    cc_buffer_free(&text);
    return complete ? CC_OK : cc_out_of_memory(err);
}

static void add_result(cJSON *json, const match_file *file) {
    cJSON *result = cJSON_AddObjectToObject(json, "result");
    char digest[2 * sizeof file->digest + 1];
    snprintf(digest, sizeof digest, "%016" PRIx64, file->digest);
    cJSON_AddNumberToObject(result, "duration_ms", file->duration_ms);
    cJSON_AddStringToObject(result, "digest", digest);
    cJSON *standings = cJSON_AddArrayToObject(result, "standings");
    for (int seat = 0; seat < file->setup.seat_count; seat++)
        standing_add_fields(json_append_object(standings), &file->standings[seat]);
}

static cc_status fill(cJSON *json, const match_file *file, cc_error *err) {
    cJSON_AddStringToObject(json, "format", MATCH_FILE_FORMAT);
    cJSON_AddNumberToObject(json, "version", MATCH_FILE_VERSION);
    cJSON_AddNumberToObject(json, "rules", file->setup.rules_version);
    cJSON_AddStringToObject(json, "mode", cc_mode_name(file->setup.mode));
    cJSON_AddNumberToObject(json, "level", file->setup.level);
    cJSON_AddNumberToObject(json, "seed", file->setup.seed);
    add_carried(json, &file->setup);
    add_result(json, file);
    cc_status status = add_seats(json, file, err);
    if (!status && file->setup.cave)
        status = add_cave(json, &file->cave.ref, err);
    return status;
}

cc_status match_file_write(const match_file *file, cc_buffer *out, cc_error *err) {
    cJSON *json = cJSON_CreateObject();
    cc_status status = fill(json, file, err);
    char *text = status ? NULL : cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    if (text)
        cc_buffer_printf(out, "%s\n", text);
    if (!status && (!text || out->failed))
        status = cc_out_of_memory(err);
    cJSON_free(text);
    return status;
}
