#include "core/rules/report.h"

#include <string.h>

#include "core/rules/elements.h"
#include "core/rules/player.h"
#include "core/rules/timers.h"

/* The last places in a tick's events are kept for those that a cave cannot make in bulk. */
enum { RESERVED_EVENTS = 8 * CC_MAX_PLAYERS };
static const unsigned ESSENTIAL_EVENTS = 1 << CC_EVENT_TIMER | 1 << CC_EVENT_EXIT_OPEN |
                                         1 << CC_EVENT_DEATH | 1 << CC_EVENT_EXITED |
                                         1 << CC_EVENT_GRAVITY;

void cc_emit(cc_sim *sim, cc_cave_event kind, int player, int cell, int32_t value) {
    int limit = ESSENTIAL_EVENTS >> kind & 1 ? CC_MAX_EVENTS : CC_MAX_EVENTS - RESERVED_EVENTS;
    if (sim->delta.event_count < limit)
        sim->events[sim->delta.event_count++] =
            (cc_event){kind, player, cell % sim->width, cell / sim->width, value};
}

bool cc_report_look(cc_sim *sim, int cell) {
    uint8_t element = sim->elements[cell], before = sim->details[cell];
    sim->details[cell] = sim->looks.shown[element];
    sim->look_alikes[cell] = sim->looks.classic[element];
    return sim->details[cell] != before;
}

static cc_element settled(cc_sim *sim, cc_element element) {
    if (element == CC_TIME_PENALTY) {
        int32_t penalty_ms = cc_cave_seconds_ms(sim, sim->settings.penalty_time[sim->level]);
        sim->now.cave_ms = cc_saturate((int64_t)sim->now.cave_ms - penalty_ms);
        return CC_GRAVESTONE;
    }
    bool first_stage =
        element == CC_EXPLOSION_1 || element == CC_DIAMOND_BIRTH_1 || element == CC_LIT_BOMB_1;
    return first_stage && sim->settings.short_explosions ? element + 1 : element;
}

/* Ground, walls, boulders, diamonds and flies, which have no stages and are not counted. */
static bool is_common(cc_element element) {
    return element <= CC_BUTTERFLY_DOWN;
}

/* Not inlined, so that the loop that calls it stays short. */
static __attribute__((noinline)) cc_element settle_rarity(cc_sim *sim, int cell, cc_element before,
                                                          cc_element written) {
    cc_element after = settled(sim, written);
    sim->now.inboxes += (after == CC_INBOX) - (before == CC_INBOX);
    bits_remove(sim->miners, cell);
    bits_add_if(sim->miners, cell, has_trait(after, CC_MINER));
    return after;
}

/* Only a later cave has changes that do not show. */
static void keep_those_that_show(cc_sim *sim) {
    int count = 0;
    for (int i = 0; i < sim->delta.change_count; i++)
        if (cc_report_look(sim, (int)sim->changes[i].index))
            sim->changes[count++] = sim->changes[i];
    sim->delta.change_count = count;
}

void cc_settle_changes(cc_sim *sim) {
    cc_contents *cells = sim->cells;
    uint8_t *elements = sim->elements;
    const uint8_t *moved = sim->moved;
    cc_change *change = sim->changes;
    unsigned first = sim->scan_begin, scanned = sim->scan_end - first;
    int cost = 0;
    for (int word = 0, words = sim->words; word < words; word++) {
        for (uint64_t rest = sim->written[word]; rest; rest &= rest - 1) {
            size_t cell = word * BITS_PER_WORD + __builtin_ctzll(rest);
            cc_element before = elements[cell], after = unmarked(cells[cell]);
            if (!is_common(before) || !is_common(after))
                after = settle_rarity(sim, (int)cell, before, after);
            cells[cell] = elements[cell] = after;
            if (cell - first < scanned)
                cost += CC_ELEMENT_RULES[after].cost - CC_ELEMENT_RULES[before].cost;
            *change = (cc_change){cell, moved[cell]};
            change += after != before;
        }
        sim->written[word] = 0;
    }
    sim->now.grid_cost += cost;
    sim->delta.change_count = (int)(change - sim->changes);
    if (sim->is_later)
        keep_those_that_show(sim);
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

static void report_extras(cc_sim *sim) {
    const cc_later_progress *later = &sim->later;
    bool growing = sim->now.amoebas[1].state == CC_AMOEBA_AWAKE;
    sim->extras[CC_EXTRA_GRAVITY] = sim->now.gravity;
    sim->extras[CC_EXTRA_NEXT_GRAVITY] = later->gravity_ms > 0 ? later->next_gravity : CC_STILL;
    sim->extras[CC_EXTRA_GRAVITY_SECONDS] = cc_cave_seconds(sim, later->gravity_ms);
    memcpy(&sim->extras[CC_EXTRA_KEYS], later->keys, sizeof later->keys);
    sim->extras[CC_EXTRA_SKELETONS] = later->skeletons;
    sim->extras[CC_EXTRA_SKELETONS_FOR_POT] = sim->settings.skeletons_for_pot;
    sim->extras[CC_EXTRA_FLAGS] = sim->now.flags | (growing ? CC_AMOEBA_2_GROWING : 0);
    sim->extras[CC_EXTRA_BITER_DELAY] = later->biter_delay;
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
    sim->counters[CC_COUNTER_AMOEBA] = now->amoebas[0].state == CC_AMOEBA_AWAKE;
    for (int number = 0; number < sim->player_count; number++)
        report_player(sim, number);
    if (sim->is_later)
        report_extras(sim);
}
