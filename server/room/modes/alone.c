#include "server/room/modes/alone.h"

#include "server/base/json.h"
#include "server/room/round.h"

void alone_describe(const run_summary *run, cJSON *document) {
    cJSON *json = cJSON_AddObjectToObject(document, "run");
    if (run->lives == UNLIMITED_LIVES)
        cJSON_AddNullToObject(json, "lives");
    else
        cJSON_AddNumberToObject(json, "lives", run->lives);
    cJSON_AddNumberToObject(json, "score", (double)run->score);
    cJSON_AddNumberToObject(json, "time_ms", (double)run->time_ms);
    cJSON_AddBoolToObject(json, "speedrun", run->speedrun);
    json_add_optional(json, "ghost", run->ghost);
    json_add_optional(json, "outcome", run->outcome);
}

cc_status alone_pause(room *self, seat *sender, const cJSON *message, cc_error *err) {
    (void)sender;
    bool paused = true;
    cc_status status = json_bool(message, "paused", &paused, err);
    if (!status)
        room_set_paused(self, paused);
    return status;
}

bool alone_has_begun(const room *self) {
    return self->phase == PHASE_PLAYING && self->round.touched;
}

bool alone_follow_seat(room *self) {
    const seat *place = &self->seats[0];
    if (!place->taken) {
        if (alone_has_begun(self))
            round_abandon(self);
        room_close(self);
    } else if (!place->link) {
        room_set_paused(self, true);
    }
    return place->link && self->phase == PHASE_LOBBY;
}
