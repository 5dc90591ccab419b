#include "server/room/modes/demo.h"

#include "server/room/round.h"

enum { RETRY_MS = 1000 };

typedef struct {
    int set_index;
    int laps; /* through all sets; each lap shows another cave of every set */
} demo;

/* The `nth` winning replay, counting round. NULL if there is none. */
static const cc_cave_replay *winning_replay(const cc_cave *cave, int nth) {
    for (int i = 0; cave->playable && i < cave->replay_count; i++) {
        const cc_cave_replay *replay = &cave->replays[(nth + i) % cave->replay_count];
        if (replay->success && replay->moves.ticks > 0)
            return replay;
    }
    return NULL;
}

static cc_status show(room *self, const cave_ref *cave, const cc_cave_replay *replay) {
    game_script script = {.rules = cc_mode_find(self->mode->rules),
                          .level = replay->level,
                          .seed = replay->seed,
                          .seat_count = 1,
                          .moves = {replay->moves}};
    player *who = &script.lineup[0];
    if (!replay->player || player_set_name(who, replay->player, NULL))
        player_set_name(who, "Demo", NULL);
    cc_status status = round_change_cave(self, cave, NULL);
    if (!status)
        status = round_keep_script(self, &script, NULL);
    return status ? status : round_set_up_script(self, NULL);
}

static bool show_one_of(room *self, const catalog_set *set, int lap) {
    int count = set->caves->cave_count;
    for (int i = 0; i < count; i++) {
        int index = (lap + i) % count;
        const cc_cave_replay *replay = winning_replay(&set->caves->caves[index], lap / count);
        /* A later cave's art would make every first visit to the lobby a third larger. */
        if (!replay || !set->caves->caves[index].classic)
            continue;
        cave_ref cave = catalog_cave(set, index + 1);
        return show(self, &cave, replay) == CC_OK;
    }
    return false;
}

static void show_next(room *self) {
    demo *state = self->mode_state;
    int count = catalog_count(self->host->catalog);
    for (int tried = 0; tried < count; tried++) {
        if (state->set_index >= count) {
            state->set_index = 0;
            state->laps++;
        }
        if (show_one_of(self, catalog_at(self->host->catalog, state->set_index++), state->laps)) {
            room_set_phase(self, PHASE_PLAYING, 0);
            return;
        }
    }
    room_set_phase(self, PHASE_LOBBY, RETRY_MS);
}

static cc_status open_demo(room *self, const room_options *options, cc_error *err) {
    (void)options;
    (void)err;
    show_next(self);
    return CC_OK;
}

static void on_finished(room *self, game_record *record) {
    record->match = NULL;
    show_next(self);
}

const room_mode DEMO_MODE = {
    .name = "demo",
    .game = "caves",
    .rules = "solo",
    .min_players = 1,
    .max_players = 1,
    .state_size = sizeof(demo),
    .permanent = true,
    .open = open_demo,
    .finished = on_finished,
    .phase_ended = show_next,
};
