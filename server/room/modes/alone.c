#include "server/room/modes/alone.h"

#include "server/base/json.h"
#include "server/room/resume.h"
#include "server/room/round.h"

enum {
    /* More would let a player think over every tick. */
    RANKED_PAUSES = 3,
    /* A lost connection pauses too. It is seldom the player's doing, but it can be. */
    RANKED_OUTAGES = 10,
};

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

void alone_describe_pauses(const room *self, cJSON *document) {
    const room_round *round = &self->state.round;
    cJSON *json = cJSON_AddObjectToObject(document, "pauses");
    cJSON_AddNumberToObject(json, "used", round->pauses);
    cJSON_AddNumberToObject(json, "allowed", RANKED_PAUSES);
    cJSON_AddBoolToObject(document, "self_paced", self->state.self_paced);
}

/* `count` is how often this cause has stopped the game while it was running. */
static void pause_and_count(room *self, int *count, int allowed) {
    if (self->state.phase == PHASE_PLAYING && !self->state.paused && ++*count > allowed)
        self->state.round.ranked = false;
    room_set_paused(self, true);
}

cc_status alone_pause(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)err;
    if (message->pause)
        pause_and_count(self, &self->state.round.pauses, RANKED_PAUSES);
    else
        room_set_paused(self, false);
    return CC_OK;
}

cc_status alone_set_own_pace(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    (void)err;
    self->changed |= !self->state.self_paced;
    self->state.self_paced = true;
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
    } else if (!self->connections[0].link && !resume_awaits(self, place)) {
        pause_and_count(self, &self->state.round.outages, RANKED_OUTAGES);
    }
    return self->connections[0].link && self->state.phase == PHASE_LOBBY;
}
