#include "server/room/modes/airing.h"

#include "server/room/modes/refereed.h"
#include "server/room/round.h"

static cc_status open_airing(room *self, const room_options *options, cc_error *err) {
    const airing_details *details = options->details;
    cc_status status = round_keep_script(self, details->script, err);
    if (!status)
        status = round_set_up_script(self, err);
    if (status)
        return status;
    self->referee = details->referee;
    room_set_phase(self, PHASE_COUNTDOWN, refereed_timing(self).countdown_s * 1000 + 1);
    return CC_OK;
}

static void on_phase_ended(room *self) {
    if (self->state.phase == PHASE_COUNTDOWN)
        room_set_phase(self, PHASE_PLAYING, 0);
    else
        room_close(self);
}

static void on_finished(room *self, game_record *record) {
    record->match = NULL; /* each run is a match of its own */
    room_set_phase(self, PHASE_RESULT, refereed_timing(self).rest_s * 1000 + 1);
}

const room_mode AIRING_MODE = {
    .name = "race",
    .game = "caves",
    .rules = "race",
    .min_players = 1,
    .max_players = CC_MAX_PLAYERS,
    .permanent = true,
    .open = open_airing,
    .finished = on_finished,
    .phase_ended = on_phase_ended,
    .describe = refereed_describe,
    .close = refereed_close,
};
