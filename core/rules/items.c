#include "core/rules/items.h"

#include "core/rules/heading.h"
#include "core/rules/player.h"
#include "core/rules/report.h"
#include "core/rules/timers.h"

enum { BITER_DELAYS = 4 };

/* The flag that an item sets for good, or that a switch flips. */
static const uint16_t FLAGS[CC_ELEMENT_COUNT] = {
    [CC_SWEET] = CC_SWEET_EATEN,
    [CC_RELEASE_KEY] = CC_RELEASE_KEY_HELD,
    [CC_HAMMER] = CC_HAMMER_HELD,
    [CC_CREATURE_SWITCH] = CC_CREATURES_REVERSED,
    [CC_EXPANDING_WALL_SWITCH] = CC_WALLS_SWAPPED,
    [CC_REPLICATOR_SWITCH] = CC_REPLICATORS_ON,
    [CC_CONVEYOR_SWITCH] = CC_BELTS_ON,
    [CC_CONVEYOR_DIRECTION_SWITCH] = CC_BELTS_REVERSED,
};

static void take_skeleton(cc_sim *sim, const cc_plan *plan) {
    sim->later.skeletons++;
    for (int i = 0; i < sim->settings.skeleton_diamonds; i++)
        cc_collect_diamond(sim, plan->player, plan->target);
}

void cc_take_item(cc_sim *sim, const cc_plan *plan) {
    cc_element item = plan->found;
    if (cc_is_diamond(item)) {
        cc_collect_diamond(sim, plan->player, plan->target);
        return;
    }
    if (item >= CC_KEY_1 && item <= CC_KEY_3)
        sim->later.keys[item - CC_KEY_1]++;
    else if (item >= CC_DOOR_1 && item <= CC_DOOR_3)
        sim->later.keys[item - CC_DOOR_1]--;
    else if (item == CC_SKELETON)
        take_skeleton(sim, plan);
    else if (FLAGS[item])
        sim->now.flags |= FLAGS[item];
    else
        return;
    cc_emit(sim, CC_EVENT_TAKE, plan->player, plan->target, item);
}

bool cc_can_touch(const cc_sim *sim, cc_contents contents, cc_direction direction) {
    if (contents == CC_GRAVITY_SWITCH)
        return has_flag(sim, CC_GRAVITY_SWITCH_ARMED) && is_straight(direction);
    return contents == CC_CLOCK || (contents >= CC_CREATURE_SWITCH && contents < CC_GRAVITY_SWITCH);
}

/* Past its maximum the timer goes round, as the original's three digits did. It may be below 0
 * until the tick ends. */
static void touch_clock(cc_sim *sim, const cc_plan *plan) {
    int64_t bonus_ms =
        (int64_t)cc_cave_seconds_ms(sim, 1) * sim->settings.clock_bonus_time[sim->level];
    int64_t left_ms = sim->now.cave_ms + bonus_ms;
    int32_t most_ms = cc_cave_seconds_ms(sim, sim->settings.max_cave_time);
    if (left_ms > most_ms)
        left_ms -= most_ms;
    sim->now.cave_ms = left_ms < 0 ? -cc_saturate(-left_ms) : cc_saturate(left_ms);
    put(sim, plan->target, CC_DIRT);
    cc_emit(sim, CC_EVENT_TAKE, plan->player, plan->target, CC_CLOCK);
}

static void throw_switch(cc_sim *sim, const cc_plan *plan) {
    cc_later_progress *later = &sim->later;
    if (plan->found == CC_GRAVITY_SWITCH) {
        sim->now.flags &= ~CC_GRAVITY_SWITCH_ARMED;
        later->gravity_ms = cc_cave_seconds_ms(sim, sim->settings.gravity_change_time);
        later->next_gravity = plan->direction;
    } else if (plan->found == CC_BITER_SWITCH) {
        later->biter_delay = later->biter_delay + 1 == BITER_DELAYS ? 0 : later->biter_delay + 1;
    } else {
        sim->now.flags ^= FLAGS[plan->found];
        if (plan->found == CC_EXPANDING_WALL_SWITCH)
            cc_wake_all(sim);
    }
}

void cc_touch_item(cc_sim *sim, const cc_plan *plan) {
    if (plan->found == CC_CLOCK) {
        touch_clock(sim, plan);
        return;
    }
    /* Players who share a cave and throw a switch together must not undo each other. */
    unsigned kind = 1U << (plan->found - CC_CREATURE_SWITCH);
    if (!is_shared(sim) || !(sim->scan.switches_touched & kind))
        throw_switch(sim, plan);
    sim->scan.switches_touched |= kind;
    cc_emit(sim, CC_EVENT_SWITCH, plan->player, plan->target, plan->found);
}
