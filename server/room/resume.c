#include "server/room/resume.h"

#include "server/room/seats.h"

enum { RETURN_MS = 20000, COUNTDOWN_MS = 3000 };

static void enter(room *self, resume_stage stage, int64_t duration_ms) {
    self->resume.stage = stage;
    self->changed = true;
    if (duration_ms)
        wakeup_in(&self->resume.deadline, duration_ms);
    else
        wakeup_cancel(&self->resume.deadline);
    room_run_or_hold_game(self);
}

void resume_review(room *self) {
    if (self->resume.stage != RESUME_WAITING)
        return;
    for (int i = 0; i < self->state.capacity; i++)
        if (!self->state.seats[i].taken || self->connections[i].link)
            self->resume.awaited_seats &= ~(1 << i);
    if (self->resume.awaited_seats)
        return;
    if (self->state.phase == PHASE_PLAYING && !self->state.paused)
        enter(self, RESUME_COUNTDOWN, COUNTDOWN_MS);
    else
        enter(self, RESUME_NONE, 0);
}

static void on_deadline(void *context) {
    room *self = context;
    if (self->resume.stage == RESUME_COUNTDOWN) {
        enter(self, RESUME_NONE, 0);
    } else {
        self->resume.awaited_seats = 0;
        seats_announce(self); /* those who are missing now count as having dropped */
    }
    room_publish(self);
}

void resume_await_players(room *self, int seats) {
    wakeup_init(&self->resume.deadline, self->host->clock, on_deadline, self);
    self->resume.awaited_seats = seats;
    enter(self, RESUME_WAITING, seats ? RETURN_MS : 1);
}

bool resume_awaits(const room *self, const seat *place) {
    return self->resume.awaited_seats >> seats_number(self, place) & 1;
}

cJSON *resume_json(const room *self) {
    if (self->resume.stage == RESUME_NONE || self->state.phase != PHASE_PLAYING ||
        self->state.paused)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "waiting", self->resume.stage == RESUME_WAITING);
    cJSON_AddNumberToObject(json, "ends_ms",
                            (double)(self->resume.deadline.due_ms - self->out.epoch_ms));
    return json;
}
