#include "server/replay/standings_json.h"

#include "server/base/json.h"

const standing_field STANDING_FIELDS[] = {
    {"time_ms", offsetof(cc_standing, time_ms)},
    {"score", offsetof(cc_standing, score)},
    {"diamonds", offsetof(cc_standing, diamonds)},
    {"deaths", offsetof(cc_standing, deaths)},
    {"kills", offsetof(cc_standing, kills)},
    {"rank", offsetof(cc_standing, rank)},
    {0},
};

int32_t standing_value(const cc_standing *standing, const standing_field *field) {
    return *(const int32_t *)((const char *)standing + field->offset);
}

void standing_add_fields(cJSON *object, const cc_standing *standing) {
    cJSON_AddStringToObject(object, "status", cc_seat_status_name(standing->status));
    for (const standing_field *field = STANDING_FIELDS; field->key; field++)
        cJSON_AddNumberToObject(object, field->key, standing_value(standing, field));
}

cc_status standing_read_fields(const cJSON *object, cc_standing *standing, cc_error *err) {
    const char *names[CC_SEAT_STATUS_COUNT + 1] = {0};
    for (cc_seat_status each = 0; each < CC_SEAT_STATUS_COUNT; each++)
        names[each] = cc_seat_status_name(each);
    int choice = 0;
    cc_status status = json_require(object, "status", err);
    if (!status)
        status = json_choice(object, "status", names, &choice, err);
    standing->status = choice;
    for (const standing_field *field = STANDING_FIELDS; !status && field->key; field++) {
        int32_t *value = (int32_t *)((char *)standing + field->offset);
        status = json_require(object, field->key, err);
        if (!status)
            status = json_int(object, field->key, 0, INT32_MAX, value, err);
    }
    return status;
}

cJSON *standings_json(const cc_match *match, const char *const *names, const int *seat_numbers) {
    const cc_standing *standings = cc_match_standings(match);
    int count = cc_match_setup_of(match)->seat_count;
    cJSON *document = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(document, "items");
    for (int rank = 1; rank <= count; rank++) {
        for (int seat = 0; seat < count; seat++) {
            if (standings[seat].rank != rank)
                continue;
            cJSON *item = json_append_object(items);
            cJSON_AddNumberToObject(item, "seat", seat_numbers ? seat_numbers[seat] : seat);
            cJSON_AddStringToObject(item, "name", names[seat]);
            standing_add_fields(item, &standings[seat]);
        }
    }
    cJSON_AddNumberToObject(document, "deadline_ms", cc_match_deadline_ms(match));
    return document;
}

cJSON *lead_json(cc_lead lead, const int *seat_numbers) {
    static const char *const MEASURES[] = {
        [CC_LEAD_STAYED] = "stayed", [CC_LEAD_EXIT] = "exit",       [CC_LEAD_QUOTA] = "quota",
        [CC_LEAD_CELLS] = "cells",   [CC_LEAD_TIME_MS] = "time_ms", [CC_LEAD_DIAMONDS] = "diamonds",
        [CC_LEAD_KILLS] = "kills",   [CC_LEAD_SCORE] = "score",     [CC_LEAD_DEATHS] = "deaths",
    };
    if (lead.by == CC_LEAD_LEVEL)
        return NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "seat", seat_numbers[lead.seat]);
    cJSON_AddNumberToObject(json, "over", seat_numbers[lead.over]);
    cJSON_AddStringToObject(json, "by", MEASURES[lead.by]);
    cJSON_AddNumberToObject(json, "margin", lead.margin);
    return json;
}

/* A distance changes with every tick of either board, which is too fast to read. */
bool lead_is_news(cc_lead now, cc_lead shown, int64_t since_ms) {
    enum { DISTANCE_INTERVAL_MS = 1000 };
    if (now.by != shown.by || now.seat != shown.seat || now.over != shown.over)
        return true;
    return now.margin != shown.margin &&
           (now.by != CC_LEAD_CELLS || since_ms >= DISTANCE_INTERVAL_MS);
}
