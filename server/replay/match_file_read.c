#include <stdlib.h>
#include <string.h>

#include "core/cave/set.h"
#include "server/base/json.h"
#include "server/base/text.h"
#include "server/replay/match_file.h"
#include "server/replay/standings_json.h"

/* Reads fields until one is wrong, and then does nothing, so the first error is the one kept. */
typedef struct {
    cc_status status;
    cc_error *err;
} reader;

static bool has(reader *in, const cJSON *object, const char *key) {
    if (!in->status)
        in->status = json_require(object, key, in->err);
    return !in->status;
}

static int64_t number(reader *in, const cJSON *object, const char *key, int64_t min, int64_t max) {
    int64_t value = min;
    if (has(in, object, key))
        in->status = json_int64(object, key, min, max, &value, in->err);
    return value;
}

static const char *text(reader *in, const cJSON *object, const char *key) {
    const char *value = "";
    if (has(in, object, key))
        in->status = json_string(object, key, &value, in->err);
    return value;
}

static const cJSON *member(reader *in, const cJSON *object, const char *key) {
    return has(in, object, key) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* An optional text that is only for showing. */
static void label(reader *in, const cJSON *object, const char *key, char *out, size_t size) {
    const char *value = "";
    if (!in->status)
        in->status = json_string(object, key, &value, in->err);
    if (!in->status && (strlen(value) >= size || !text_is_utf8(text_span(value))))
        in->status = cc_fail(in->err, CC_INVALID, "\"%s\" must be UTF-8 of at most %zu bytes", key,
                             size - 1);
    if (!in->status)
        text_copy(out, size, value);
}

static void expect_version(reader *in, const cJSON *json, const char *key, int known) {
    int version = number(in, json, key, 1, INT32_MAX);
    if (!in->status && version != known)
        in->status = cc_fail(in->err, CC_UNSUPPORTED,
                             "\"%s\" is %d, and this cavecast knows only %d", key, version, known);
}

static void read_setup(reader *in, const cJSON *json, cc_match_setup *setup) {
    const char *format = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "format"));
    if (!format || strcmp(format, MATCH_FILE_FORMAT) != 0)
        in->status = cc_fail(in->err, CC_INVALID, "\"format\" is not \"" MATCH_FILE_FORMAT "\"");
    expect_version(in, json, "version", MATCH_FILE_VERSION);
    setup->rules_version = number(in, json, "rules", 1, INT32_MAX);
    if (!in->status && !cc_rules_released(setup->rules_version))
        in->status = cc_fail(in->err, CC_UNSUPPORTED,
                             "\"rules\" is %d, and this cavecast knows only 1 to %d",
                             setup->rules_version, CC_RULES_VERSION);
    setup->mode = cc_mode_find(text(in, json, "mode"));
    if (!in->status && !setup->mode)
        in->status = cc_fail(in->err, CC_UNSUPPORTED, "\"mode\" is not one this cavecast knows");
    setup->level = number(in, json, "level", 1, CC_LEVELS);
    setup->seed = number(in, json, "seed", 0, UINT32_MAX);
}

/* A field is 0 in a file from before it existed. */
static void read_carried(reader *in, const cJSON *json, cc_match_setup *setup) {
    const cc_carried_field *fields = cc_mode_carried(setup->mode);
    for (int i = 0; fields[i].name; i++) {
        const cJSON *carried = member(in, json, "carried");
        if (cJSON_GetObjectItemCaseSensitive(carried, fields[i].name))
            setup->carried.values[i] = number(in, carried, fields[i].name, 0, fields[i].max);
    }
}

static void read_cave(reader *in, const cJSON *json, match_file *file) {
    cave_ref ref = {0};
    label(in, json, "set", ref.set_id, sizeof ref.set_id);
    label(in, json, "set_name", ref.set_name, sizeof ref.set_name);
    ref.origin = cave_origin_of_set(ref.set_id);
    ref.number = number(in, json, "number", 0, INT32_MAX);
    ref.count = number(in, json, "count", 0, INT32_MAX);
    const char *bdcff = text(in, json, "bdcff");
    cc_cave_set *set = NULL;
    if (!in->status)
        in->status =
            cc_cave_set_read((cc_span){(const uint8_t *)bdcff, strlen(bdcff)}, NULL, &set, in->err);
    if (!in->status && set->cave_count != 1)
        in->status = cc_fail(in->err, CC_INVALID, "\"bdcff\" must hold exactly one cave");
    if (!in->status) {
        ref.cave = &set->caves[0];
        in->status = cave_copy_set(&file->cave, &ref, in->err);
        file->setup.cave = file->cave.owned;
    }
    cc_cave_set_destroy(set);
}

static void read_seat(reader *in, const cJSON *json, match_file *file, int seat) {
    match_entrant *entrant = &file->entrants[seat];
    entrant->seat = number(in, json, "seat", 0, CC_MAX_PLAYERS - 1);
    for (int other = 0; !in->status && other < seat; other++)
        if (file->entrants[other].seat == entrant->seat)
            in->status = cc_fail(in->err, CC_INVALID, "seat %d is there twice", entrant->seat);
    label(in, json, "name", entrant->name, sizeof entrant->name);
    label(in, json, "player", entrant->player, sizeof entrant->player);
    label(in, json, "bot", entrant->bot, sizeof entrant->bot);
    label(in, json, "miner", entrant->miner, sizeof entrant->miner);
    const char *inputs = text(in, json, "inputs");
    if (!in->status)
        in->status = cc_mode_is_aimed(file->setup.mode)
                         ? cc_moves_parse_aimed(&file->moves[seat], inputs, in->err)
                         : cc_moves_parse(&file->moves[seat], inputs, in->err);
}

static void read_seats(reader *in, const cJSON *seats, match_file *file) {
    int count = cJSON_IsArray(seats) ? cJSON_GetArraySize(seats) : 0;
    if (!in->status && (count < 1 || count > CC_MAX_PLAYERS))
        in->status =
            cc_fail(in->err, CC_INVALID, "\"seats\" must be a list of 1 to %d", CC_MAX_PLAYERS);
    file->setup.seat_count = count;
    for (int seat = 0; !in->status && seat < count; seat++)
        read_seat(in, cJSON_GetArrayItem(seats, seat), file, seat);
}

static void read_result(reader *in, const cJSON *json, match_file *file) {
    enum { DIGEST_DIGITS = 2 * sizeof file->digest };
    file->duration_ms = number(in, json, "duration_ms", 0, CC_MAX_MATCH_MS);
    const char *digest = text(in, json, "digest");
    if (!in->status &&
        (strspn(digest, "0123456789abcdefABCDEF") != DIGEST_DIGITS || digest[DIGEST_DIGITS]))
        in->status =
            cc_fail(in->err, CC_INVALID, "\"digest\" must be %d hex digits", DIGEST_DIGITS);
    file->digest = strtoull(digest, NULL, 16);

    const cJSON *standings = member(in, json, "standings");
    if (!in->status &&
        (!cJSON_IsArray(standings) || cJSON_GetArraySize(standings) != file->setup.seat_count))
        in->status = cc_fail(in->err, CC_INVALID, "\"standings\" must have one entry per seat");
    for (int seat = 0; !in->status && seat < file->setup.seat_count; seat++)
        in->status = standing_read_fields(cJSON_GetArrayItem(standings, seat),
                                          &file->standings[seat], in->err);
}

cc_status match_file_from_json(match_file *file, const cJSON *json, cc_error *err) {
    reader in = {.err = err};
    *file = (match_file){0};
    read_setup(&in, json, &file->setup);
    read_seats(&in, member(&in, json, "seats"), file);
    read_result(&in, member(&in, json, "result"), file);
    if (!in.status)
        read_carried(&in, json, &file->setup);
    if (!in.status && cc_mode_needs_cave(file->setup.mode))
        read_cave(&in, member(&in, json, "cave"), file);
    if (in.status)
        match_file_free(file);
    return in.status;
}

cc_status match_file_read(match_file *file, cc_span bytes, cc_error *err) {
    *file = (match_file){0};
    if (bytes.size > MATCH_FILE_MAX_BYTES)
        return cc_fail(err, CC_LIMIT, "a match file is at most %d MB", MATCH_FILE_MAX_BYTES >> 20);
    cJSON *json;
    cc_status status = json_parse_object(bytes, &json, err);
    if (!status)
        status = match_file_from_json(file, json, err);
    cJSON_Delete(json);
    return status;
}
