#include "server/room/modes/demo.h"

#include "server/room/round.h"

enum { RETRY_MS = 1000, LOADING_MS = 50 };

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

/* 0 if there is none. A later cave's art would make every first visit to the lobby a third larger.
 */
static int number_to_show(const catalog_set *set, int lap) {
    for (int i = 0; i < set->cave_count; i++) {
        int index = (lap + i) % set->cave_count;
        const cave_outline *cave = &set->outlines[index];
        if (cave->has_win && cave->playable && cave->classic)
            return index + 1;
    }
    return 0;
}

/* Moves on to the first set, from the present one, that has something to show. NULL if none has. */
static const catalog_set *find_set(const catalog *sets, demo *state) {
    for (int tried = 0; tried < catalog_count(sets); tried++, state->set_index++) {
        if (state->set_index >= catalog_count(sets)) {
            state->set_index = 0;
            state->laps++;
        }
        if (number_to_show(catalog_at(sets, state->set_index), state->laps))
            return catalog_at(sets, state->set_index);
    }
    return NULL;
}

static bool show_one_of(room *self, const catalog_set *set, int lap) {
    cave_ref cave;
    if (catalog_pick_in(set, number_to_show(set, lap), &cave, NULL))
        return false;
    const cc_cave_replay *replay = winning_replay(cave.cave, lap / set->cave_count);
    return replay && show(self, &cave, replay) == CC_OK;
}

static void show_next(room *self) {
    demo *state = self->mode_state;
    const catalog *sets = self->host->catalog;
    const catalog_set *set = find_set(sets, state);
    if (!set || catalog_would_miss(sets, set->id, "")) {
        room_set_phase(self, PHASE_LOBBY, set ? LOADING_MS : RETRY_MS);
        return;
    }
    bool shown = show_one_of(self, set, state->laps);
    room_set_phase(self, shown ? PHASE_PLAYING : PHASE_LOBBY, shown ? 0 : LOADING_MS);
    state->set_index++;
    catalog_would_miss(sets, find_set(sets, state)->id, ""); /* so that it follows with no gap */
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
