/* A copy of one cave for each seat. The earliest exit wins. */
#include <stdlib.h>

#include "core/cave/element.h"
#include "core/match/cave_modes.h"

enum { RESTART_AFTER_MS = 700, CAVE_TIMES_ALLOWED = 2 };

/* A cave that starts over when its player dies or its clock runs out. */
typedef struct {
    cc_board board;
    cc_sim *sim, *start;
} lane;

static const cc_delta *step_lane(cc_board *board, const cc_input *inputs) {
    static const cc_delta RESTARTED = {.restarted = true};
    lane *self = (lane *)board;
    if (cc_sim_lost_ms(self->sim) < RESTART_AFTER_MS && cc_sim_state(self->sim) != CC_CAVE_TIMEOUT)
        return cc_sim_step(self->sim, inputs);
    cc_sim_copy(self->sim, self->start);
    return &RESTARTED;
}

static const cc_scene *lane_scene(const cc_board *board) {
    return cc_sim_scene(((const lane *)board)->sim);
}

static void destroy_lane(cc_board *board) {
    lane *self = (lane *)board;
    cc_sim_destroy(self->sim);
    cc_sim_destroy(self->start);
    free(self);
}

static cc_board *clone_lane(const cc_board *board) {
    const lane *model = (const lane *)board;
    lane *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (lane){model->board, cc_sim_clone(model->sim), cc_sim_clone(model->start)};
    if (self->sim && self->start)
        return &self->board;
    destroy_lane(&self->board);
    return NULL;
}

static void copy_lane(cc_board *to, const cc_board *from) {
    cc_sim_copy(((lane *)to)->sim, ((const lane *)from)->sim);
}

static cc_status create_lane(const cc_match_setup *setup, cc_board **out, cc_error *err) {
    lane *self = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->board = (cc_board){step_lane, lane_scene, clone_lane, copy_lane, destroy_lane};
    cc_status status = cc_sim_create(setup->cave, setup->level, setup->seed, 1, &self->start, err);
    if (!status) {
        self->sim = cc_sim_clone(self->start);
        status = self->sim ? CC_OK : cc_out_of_memory(err);
    }
    if (status)
        destroy_lane(&self->board);
    else
        *out = &self->board;
    return status;
}

static int32_t time_limit_ms(const cc_board *board) {
    int64_t limit_ms =
        (int64_t)CAVE_TIMES_ALLOWED * cc_sim_time_left_ms(((const lane *)board)->sim);
    return limit_ms < CC_MAX_CONTEST_MS ? limit_ms : CC_MAX_CONTEST_MS;
}

static void tally(const cc_board *board, const cc_delta *delta, int player, cc_standing *standing) {
    const cc_scene *scene = lane_scene(board);
    cc_count_cave_tick(scene, delta, player, standing);
    if (scene->counters[CC_COUNTER_STATE] == CC_CAVE_EXITED)
        standing->status = CC_SEAT_EXITED;
}

static int distance_to_exit(const cc_scene *scene) {
    const cc_actor *miner = &scene->actors[0];
    int nearest = scene->width + scene->height;
    for (int cell = 0; cell < scene->width * scene->height; cell++) {
        if (scene->cells[cell] < CC_EXIT || scene->cells[cell] > CC_HIDDEN_EXIT_OPEN)
            continue;
        int distance = abs(cell % scene->width - miner->x) + abs(cell / scene->width - miner->y);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

enum { COLLECTING, HEADING_OUT, FINISHED };

static cc_merit merit(const cc_board *board, int player, const cc_standing *standing) {
    const cc_scene *scene = board->scene(board);
    if (standing->status == CC_SEAT_EXITED)
        return (cc_merit){{FINISHED, -standing->time_ms, standing->diamonds},
                          {CC_LEAD_EXIT, CC_LEAD_TIME_MS, CC_LEAD_DIAMONDS}};
    /* Mid-race, diamonds beyond the quota are no lead. */
    if (standing->status == CC_SEAT_PLAYING && scene->counters[CC_COUNTER_EXIT_OPEN] &&
        scene->actors[player].pose != CC_POSE_DEAD)
        return (cc_merit){{HEADING_OUT, -distance_to_exit(scene), standing->diamonds},
                          {CC_LEAD_QUOTA, CC_LEAD_CELLS, CC_LEAD_DIAMONDS}};
    return (cc_merit){{COLLECTING, standing->diamonds}, {CC_LEAD_LEVEL, CC_LEAD_DIAMONDS}};
}

const cc_mode CC_RACE = {
    .name = "race",
    .game = "caves",
    .min_seats = 2,
    .max_seats = CC_MAX_PLAYERS,
    .board_per_seat = true,
    .closing_ms = 30 * 1000,
    .last_left_wins = true,
    .digested = CC_CAVE_DIGESTED,
    .create_board = create_lane,
    .time_limit_ms = time_limit_ms,
    .tally = tally,
    .merit = merit,
};

static cc_status create_solo_board(const cc_match_setup *setup, cc_board **out, cc_error *err) {
    cc_match_setup alone = *setup;
    alone.seat_count = 1;
    return cc_create_cave_board(&alone, out, err);
}

const cc_mode CC_SIDE_BY_SIDE = {
    .name = "race",
    .game = "caves",
    .min_seats = 1,
    .max_seats = CC_MAX_PLAYERS,
    .board_per_seat = true,
    .digested = CC_CAVE_DIGESTED,
    .create_board = create_solo_board,
    .tally = cc_tally_cave,
    .merit = merit,
};
