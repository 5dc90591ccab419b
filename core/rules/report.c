#include "core/rules/report.h"

#include <string.h>

#include "core/rules/elements.h"
#include "core/rules/player.h"
#include "core/rules/timers.h"

/* The last places in a tick's events are kept for those that a cave cannot make in bulk. */
enum { RESERVED_EVENTS = 8 * CC_MAX_PLAYERS };
static const unsigned ESSENTIAL_EVENTS =
    1 << CC_EVENT_TIMER | 1 << CC_EVENT_EXIT_OPEN | 1 << CC_EVENT_DEATH | 1 << CC_EVENT_EXITED;

void cc_emit(cc_sim *sim, cc_cave_event kind, int player, int cell, int32_t value) {
    int limit = ESSENTIAL_EVENTS >> kind & 1 ? CC_MAX_EVENTS : CC_MAX_EVENTS - RESERVED_EVENTS;
    if (sim->delta.event_count < limit)
        sim->events[sim->delta.event_count++] =
            (cc_event){kind, player, cell % sim->width, cell / sim->width, value};
}

static void update_totals(cc_sim *sim, int cell, cc_element before, cc_element after) {
    if (cell >= sim->scan_begin && cell < sim->scan_end)
        sim->now.grid_cost += CC_ELEMENT_RULES[after].cost - CC_ELEMENT_RULES[before].cost;
    sim->now.inboxes += (after == CC_INBOX) - (before == CC_INBOX);
    bits_remove(sim->miners, cell);
    bits_add_if(sim->miners, cell, has_trait(after, CC_MINER));
}

void cc_report_changes(cc_sim *sim) {
    int count = 0;
    for (int cell = 0; (cell = bits_next(sim->written, cell, sim->size)) < sim->size; cell++) {
        if (sim->cells[cell] == sim->picture[cell])
            continue;
        update_totals(sim, cell, sim->picture[cell], sim->cells[cell]);
        sim->picture[cell] = sim->cells[cell];
        sim->changes[count++] = (cc_change){cell, sim->moved[cell]};
    }
    sim->delta.change_count = count;
    memset(sim->written, 0, sim->words * sizeof *sim->written);
}

static void report_player(cc_sim *sim, int number) {
    const cc_player *player = &sim->now.players[number];
    sim->actors[number] = (cc_actor){
        .id = number,
        .x = player->cell % sim->width,
        .y = player->cell / sim->width,
        .facing = player->facing,
        .pose = player->pose,
    };
    int32_t *counters = &sim->counters[CC_COUNTER_PLAYERS + number * CC_PLAYER_COUNTERS];
    counters[CC_PLAYER_SCORE] = player->score;
    counters[CC_PLAYER_DIAMONDS] = player->diamonds;
    counters[CC_PLAYER_DEATH_CAUSE] = player->death_cause;
    counters[CC_PLAYER_KILLER] = player->killer;
}

void cc_report_scene(cc_sim *sim) {
    const cc_progress *now = &sim->now;
    sim->scene.tick = now->tick;
    sim->scene.next_tick_ms = now->frame_ms;
    sim->counters[CC_COUNTER_STATE] = now->state;
    sim->counters[CC_COUNTER_CLOCK] = cc_cave_clock(sim);
    sim->counters[CC_COUNTER_REQUIRED] = now->required > 0 ? now->required : 0;
    sim->counters[CC_COUNTER_DIAMOND_VALUE] = cc_diamond_value(sim);
    sim->counters[CC_COUNTER_EXIT_OPEN] = now->gate_open;
    sim->counters[CC_COUNTER_MAGIC_WALL] = now->magic_wall;
    sim->counters[CC_COUNTER_DIAMONDS] = now->diamonds;
    sim->counters[CC_COUNTER_AMOEBA] = now->amoeba == CC_AMOEBA_AWAKE;
    for (int number = 0; number < sim->player_count; number++)
        report_player(sim, number);
}
