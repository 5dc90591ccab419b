#include "server/cli/verify/verify.h"

#include <stdio.h>
#include <string.h>

#include "core/cave/set.h"
#include "core/rules/cave_replay.h"
#include "server/base/json.h"
#include "server/replay/match_file.h"
#include "server/tournament/ledger/archive.h"

static void count(verify_tally *tally, const char *which, cc_status status, const cc_error *why) {
    if (status) {
        tally->failed++;
        tally->on_failure(tally->context, which, why->message);
    } else {
        tally->passed++;
    }
}

static void verify_cave(const cc_cave *cave, int number, verify_tally *tally) {
    for (int i = 0; i < cave->replay_count; i++) {
        if (!cave->replays[i].has_result) {
            tally->skipped++;
            continue;
        }
        cc_error why;
        char which[sizeof why.message];
        snprintf(which, sizeof which, "cave %d \"%s\", replay %d (level %d)", number, cave->name,
                 i + 1, cave->replays[i].level);
        count(tally, which, cc_cave_replay_verify(cave, &cave->replays[i], &why), &why);
    }
}

static cc_status verify_cave_set(cc_span bytes, verify_tally *tally, cc_error *err) {
    cc_cave_set *set;
    cc_status status = cc_cave_set_read(bytes, NULL, &set, err);
    for (int i = 0; !status && i < set->cave_count; i++)
        verify_cave(&set->caves[i], i + 1, tally);
    cc_cave_set_destroy(set);
    return status;
}

static cc_status verify_match(const cJSON *json, verify_tally *tally, cc_error *err) {
    match_file file;
    cc_error why;
    cc_status status = match_file_from_json(&file, json, err);
    if (!status)
        count(tally, cc_mode_name(file.setup.mode), match_file_verify(&file, &why), &why);
    match_file_free(&file);
    return status;
}

/* The kinds of JSON file, by their "format". */
static const struct {
    const char *format;
    cc_status (*verify)(const cJSON *json, verify_tally *tally, cc_error *err);
} JSON_KINDS[] = {
    {MATCH_FILE_FORMAT, verify_match},
    {ARCHIVE_FORMAT, archive_verify},
};

static cc_status verify_json(const cJSON *json, verify_tally *tally, cc_error *err) {
    const char *format = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "format"));
    for (size_t i = 0; format && i < CC_COUNT_OF(JSON_KINDS); i++)
        if (strcmp(format, JSON_KINDS[i].format) == 0)
            return JSON_KINDS[i].verify(json, tally, err);
    return cc_fail(err, CC_UNSUPPORTED,
                   "it is JSON, but its \"format\" is none that holds replays");
}

static bool opens_like_json(cc_span bytes) {
    static const char BYTE_ORDER_MARK_OR_SPACE[] = "\xEF\xBB\xBF \t\r\n";
    for (size_t i = 0; i < bytes.size; i++)
        if (!memchr(BYTE_ORDER_MARK_OR_SPACE, bytes.bytes[i], sizeof BYTE_ORDER_MARK_OR_SPACE - 1))
            return bytes.bytes[i] == '{';
    return false;
}

cc_status verify_bytes(cc_span bytes, verify_tally *tally, cc_error *err) {
    if (!opens_like_json(bytes))
        return verify_cave_set(bytes, tally, err);
    cJSON *json;
    cc_status status = json_parse_object(bytes, &json, err);
    if (!status)
        status = verify_json(json, tally, err);
    cJSON_Delete(json);
    return status;
}
