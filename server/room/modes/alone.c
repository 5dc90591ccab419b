#include "server/room/modes/alone.h"

#include "server/base/json.h"
#include "server/room/round.h"

void alone_describe(const run_summary *run, cJSON *document) {
    cJSON *json = json_replace_with_object(document, "run");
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

cc_status alone_pause(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)err;
    room_set_paused(self, message->pause);
    return CC_OK;
}

bool alone_has_begun(const room *self) {
    return self->state.phase == PHASE_PLAYING && self->state.round.touched;
}

bool alone_follow_seat(room *self) {
    const seat *place = &self->state.seats[0];
    if (!place->taken) {
        if (alone_has_begun(self))
            round_abandon(self);
        room_close(self);
    } else if (!self->connections[0].link) {
        room_set_paused(self, true);
    }
    return self->connections[0].link && self->state.phase == PHASE_LOBBY;
}
