#include "core/match/cave_modes.h"

/* Long enough to see the explosion out. */
enum { AFTERMATH_MS = 1000 };

cc_status cc_create_cave_board(const cc_match_setup *setup, cc_board **out, cc_error *err) {
    cc_sim *sim;
    cc_status status =
        cc_sim_create(setup->cave, setup->level, setup->seed, setup->seat_count, &sim, err);
    *out = status ? NULL : cc_sim_board(sim);
    return status;
}

void cc_count_cave_tick(const cc_scene *scene, const cc_delta *delta, int player,
                        cc_standing *standing) {
    standing->score = cc_player_counter_of(scene, player, CC_PLAYER_SCORE);
    standing->diamonds = cc_player_counter_of(scene, player, CC_PLAYER_DIAMONDS);
    for (int i = 0; i < delta->event_count; i++) {
        const cc_event *event = &delta->events[i];
        if (event->kind != CC_EVENT_DEATH || event->value == CC_DEATH_TIMEOUT)
            continue;
        standing->deaths += event->player == player;
        standing->kills += cc_player_counter_of(scene, event->player, CC_PLAYER_KILLER) == player;
    }
}

void cc_tally_cave(const cc_board *board, const cc_delta *delta, int player,
                   cc_standing *standing) {
    const cc_sim *sim = (const cc_sim *)board;
    const cc_scene *scene = cc_sim_scene(sim);
    cc_count_cave_tick(scene, delta, player, standing);
    if (scene->actors[player].pose == CC_POSE_EXITED)
        standing->status = CC_SEAT_EXITED;
    else if (cc_sim_state(sim) == CC_CAVE_TIMEOUT)
        standing->status = CC_SEAT_TIMEOUT;
    else if (cc_sim_state(sim) == CC_CAVE_DEAD && cc_sim_lost_ms(sim) >= AFTERMATH_MS)
        standing->status = CC_SEAT_DEAD;
}
