#include "server/replay/standings_json.h"

#include "server/base/json.h"

void standing_add_fields(cJSON *object, const cc_standing *standing) {
    cJSON_AddNumberToObject(object, "rank", standing->rank);
    cJSON_AddStringToObject(object, "status", cc_seat_status_name(standing->status));
    cJSON_AddNumberToObject(object, "time_ms", standing->time_ms);
    cJSON_AddNumberToObject(object, "score", standing->score);
    cJSON_AddNumberToObject(object, "diamonds", standing->diamonds);
    cJSON_AddNumberToObject(object, "deaths", standing->deaths);
    cJSON_AddNumberToObject(object, "kills", standing->kills);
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
