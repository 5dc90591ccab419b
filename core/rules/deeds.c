/* Carrying out what plans.c has chosen. */
#include "core/rules/deeds.h"

#include "core/rules/credit.h"
#include "core/rules/heading.h"
#include "core/rules/items.h"
#include "core/rules/player.h"
#include "core/rules/report.h"

static void go_to(cc_sim *sim, const cc_plan *plan, int cell, cc_element form, cc_direction moved) {
    if (sim->cells[cell] == CC_LAVA)
        cc_strike(sim, plan->cell, CC_DEATH_LAVA, CC_NOBODY);
    cc_write_cell(sim, cell, form, moved);
    put(sim, plan->cell, CC_SPACE);
    sim->now.players[plan->player].cell = cell;
    leave_credit(sim, plan->cell, plan->player, CC_CREDIT_TICKS);
}

/* The player moves into the target or, when grabbing, leaves `left_by_grab` there. */
static void enter_or_grab(cc_sim *sim, const cc_plan *plan, cc_element left_by_grab) {
    if (!plan->grabs) {
        go_to(sim, plan, plan->target, plan->form, plan->direction);
        return;
    }
    put(sim, plan->target, left_by_grab);
    leave_credit(sim, plan->target, plan->player, CC_CREDIT_TICKS);
}

static void take(cc_sim *sim, const cc_plan *plan) {
    cc_take_item(sim, plan);
    enter_or_grab(sim, plan, sim->settings.snap_effect);
}

static void push(cc_sim *sim, const cc_plan *plan) {
    cc_element thing = plan->found;
    if (thing == CC_BOULDER)
        thing = sim->settings.boulder_bouncing_effect;
    else if (thing >= CC_BLADDER_1 && thing <= CC_BLADDER_8)
        thing = CC_BLADDER;
    cc_write_cell(sim, plan->beyond, thing, plan->push);
    leave_credit(sim, plan->beyond, plan->player, CC_CREDIT_TICKS);
    cc_emit(sim, CC_EVENT_PUSH, plan->player, plan->beyond, 0);
    enter_or_grab(sim, plan, CC_SPACE);
}

static void teleport(cc_sim *sim, const cc_plan *plan) {
    go_to(sim, plan, plan->beyond, plan->form, CC_STILL);
    cc_emit(sim, CC_EVENT_TELEPORT, plan->player, plan->beyond, plan->cell);
}

static void equip(cc_sim *sim, const cc_plan *plan) {
    cc_plan armed = *plan;
    armed.form = plan->found == CC_BOMB ? CC_PLAYER_WITH_BOMB : CC_PLAYER_WITH_LAUNCHER;
    if (plan->grabs)
        put(sim, plan->cell, armed.form);
    enter_or_grab(sim, &armed, CC_SPACE);
    cc_emit(sim, CC_EVENT_TAKE, plan->player, plan->target, plan->found);
}

/* A player who carries something tramples what they touch. */
static void touch(cc_sim *sim, const cc_plan *plan) {
    cc_touch_item(sim, plan);
    if (plan->form != CC_PLAYER)
        go_to(sim, plan, plan->target, plan->form, plan->direction);
}

static void stir(cc_sim *sim, const cc_plan *plan) {
    sim->later.skeletons -= sim->settings.skeletons_for_pot;
    sim->now.flags |= CC_WEIGHTLESS;
    go_to(sim, plan, plan->target, CC_PLAYER_STIRRING, plan->direction);
    cc_emit(sim, CC_EVENT_TAKE, plan->player, plan->target, CC_POT);
}

void cc_finish_stirring(cc_sim *sim) {
    sim->now.flags = (sim->now.flags & ~CC_WEIGHTLESS) | CC_GRAVITY_SWITCH_ARMED;
}

static void stop_stirring(cc_sim *sim, const cc_plan *plan) {
    put(sim, plan->cell, CC_PLAYER);
    cc_finish_stirring(sim);
}

/* Puts the tool in the target, and the player in a new form. */
static void use(cc_sim *sim, const cc_plan *plan, cc_element tool, cc_element form) {
    put(sim, plan->target, tool);
    put(sim, plan->cell, form);
    leave_credit(sim, plan->target, plan->player,
                 tool == CC_LIT_BOMB_1 ? CC_FUSE_CREDIT_TICKS : CC_CREDIT_TICKS);
    cc_emit(sim, CC_EVENT_USE, plan->player, plan->target, tool);
}

static void hammer(cc_sim *sim, const cc_plan *plan) {
    int rightwards = plan->direction == CC_RIGHT;
    sim->later.hammer_wait = sim->settings.hammer_ticks;
    use(sim, plan, CC_HAMMER_ACTIVE_LEFT + rightwards, CC_PLAYER_HAMMERING_LEFT + rightwards);
}

static void lay_bomb(cc_sim *sim, const cc_plan *plan) {
    use(sim, plan, CC_LIT_BOMB_1, CC_PLAYER);
}

static void shoot(cc_sim *sim, const cc_plan *plan) {
    static const uint8_t ROCKETS[] = {[CC_LEFT] = CC_ROCKET_LEFT,
                                      [CC_UP] = CC_ROCKET_UP,
                                      [CC_RIGHT] = CC_ROCKET_RIGHT,
                                      [CC_DOWN] = CC_ROCKET_DOWN};
    use(sim, plan, ROCKETS[plan->direction],
        sim->settings.launcher_is_infinite ? plan->form : CC_PLAYER);
}

void cc_do_deed(cc_sim *sim, const cc_plan *plan) {
    static void (*const DEEDS[])(cc_sim *, const cc_plan *) = {
        [CC_TAKES] = take,     [CC_LEAVES] = take,
        [CC_PUSHES] = push,    [CC_TELEPORTS] = teleport,
        [CC_EQUIPS] = equip,   [CC_TOUCHES] = touch,
        [CC_STIRS] = stir,     [CC_STOPS_STIRRING] = stop_stirring,
        [CC_HAMMERS] = hammer, [CC_LAYS_BOMB] = lay_bomb,
        [CC_SHOOTS] = shoot,
    };
    if (plan->deed != CC_STAYS)
        DEEDS[plan->deed](sim, plan);
}
