#include "server/director/rescue_clip.h"

#include <string.h>

#include "server/director/tape.h"

/* Of a longer attempt, the end is shown. */
enum { LONGEST_MS = 45000, AFTER_EXIT_MS = 1000, HOLD_MS = 3000 };

/* Frees `json`. */
static void write_json(cc_buffer *out, int64_t time_ms, const char *topic, cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    out->failed |= !text;
    cc_write_document(out, time_ms, topic, text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static void write_attempt(cc_buffer *out, int64_t time_ms, const cJSON *attempt, bool over) {
    cJSON *json = cJSON_Duplicate(attempt, true);
    cJSON_AddBoolToObject(json, "over", over);
    write_json(out, time_ms, "rescue", json);
}

/* Copies the records up to `until_ms`, and returns the time of the last. */
static int64_t copy_labelled(cc_span feed, int64_t until_ms, const cJSON *attempt,
                             const cJSON *place, cc_buffer *out) {
    int64_t end_ms = 0;
    for (cc_record record; cc_record_next(&feed, &record) && record.time_ms <= until_ms;) {
        end_ms = record.time_ms;
        if (record.kind != CC_RECORD_DOCUMENT || strcmp(record.topic, "room") != 0) {
            cc_buffer_append(out, record.bytes.bytes, record.bytes.size);
            continue;
        }
        cJSON *room = cJSON_ParseWithLength((const char *)record.body.bytes, record.body.size);
        cJSON_AddItemToObject(room, "tournament", cJSON_Duplicate(place, true));
        write_json(out, end_ms, "room", room);
        write_attempt(out, end_ms, attempt, false);
    }
    return end_ms;
}

cc_status rescue_clip_cut(cc_span feed, const cJSON *attempt, const cJSON *place, cc_buffer *clip,
                          cc_error *err) {
    int64_t from_ms = cJSON_GetObjectItem(attempt, "from_ms")->valueint;
    /* An exit decides a race, but in versus the others collect on. */
    bool is_race = strcmp(cJSON_GetObjectItem(attempt, "mode")->valuestring, "race") == 0;
    int64_t until_ms =
        is_race ? cJSON_GetObjectItem(attempt, "time_ms")->valueint + AFTER_EXIT_MS : INT64_MAX;
    cc_buffer labelled = {0};
    int64_t end_ms = copy_labelled(feed, until_ms, attempt, place, &labelled);
    /* The verdict is said twice, as a clip lasts until its last record. */
    write_attempt(&labelled, end_ms, attempt, true);
    write_attempt(&labelled, end_ms + HOLD_MS, attempt, true);
    if (from_ms < end_ms - LONGEST_MS)
        from_ms = end_ms - LONGEST_MS;
    tape_cut_recording(cc_buffer_span(&labelled), from_ms, clip);
    bool failed = labelled.failed || clip->size == 0;
    cc_buffer_free(&labelled);
    return failed ? cc_out_of_memory(err) : CC_OK;
}
