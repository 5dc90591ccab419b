#include "server/room/modes/rivals.h"

#include <string.h>

#include "server/room/round.h"
#include "server/room/seats.h"

enum { COUNTDOWN_MS = 3000 };

static cc_status set_up(room *self, cc_error *err) {
    if (!self->script)
        return round_set_up(self, secret_seed(), err);
    cc_status status = round_set_up_script(self, err);
    if (!status)
        round_hand_over(self, &self->state.seats[0], 0);
    return status;
}

static void count_down(room *self) {
    cc_error err;
    if (set_up(self, &err))
        round_give_up(self, &err);
    else
        room_set_phase(self, PHASE_COUNTDOWN, COUNTDOWN_MS);
}

static cc_status open_rivals(room *self, const room_options *options, cc_error *err) {
    const rivals_details *details = options->details;
    cc_status status = round_preview(self, err);
    if (!status && details->recordings)
        return round_keep_script(self, details->recordings, err);
    for (int i = 1; i < self->state.capacity && !status; i++)
        status = seats_add_bot(self, details->bot_strength, err);
    return status;
}

static void on_seats_changed(room *self) {
    if (!self->state.seats[0].taken)
        room_close(self);
    else if (self->connections[0].link && self->state.phase == PHASE_LOBBY)
        count_down(self);
}

static void begin_play(room *self) {
    room_set_phase(self, PHASE_PLAYING, 0);
}

static void on_finished(room *self, game_record *record) {
    if (!self->state.round.touched || !cc_match_over(record->match))
        record->match = NULL;
    room_set_phase(self, PHASE_RESULT, 0);
}

static cc_status on_ready(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    if (self->state.phase == PHASE_PLAYING)
        return cc_fail(err, CC_CONFLICT, "the game has already begun");
    if (message->ready && self->state.phase == PHASE_RESULT)
        count_down(self);
    return CC_OK;
}

static void describe(const room *self, cJSON *document) {
    cJSON_AddStringToObject(document, "rivals", self->script ? "recordings" : "bots");
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_READY, .handle = on_ready, .begins_game = true},
    {0},
};

#define RIVALS(mode_name)                                                                          \
    {                                                                                              \
        .name = (mode_name), .stored_name = "rivals_" mode_name, .game = "caves",                  \
        .rules = (mode_name), .min_players = 2, .max_players = CC_MAX_PLAYERS, .actions = ACTIONS, \
        .open = open_rivals, .finished = on_finished, .seats_changed = on_seats_changed,           \
        .phase_ended = begin_play, .describe = describe,                                           \
    }

static const room_mode MODES[] = {RIVALS("race"), RIVALS("coop"), RIVALS("versus")};

const room_mode *rivals_mode(const char *name) {
    for (size_t i = 0; i < CC_COUNT_OF(MODES); i++)
        if (strcmp(MODES[i].name, name) == 0)
            return &MODES[i];
    return NULL;
}
