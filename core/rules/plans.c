/* Which deed an input asks for. The first that applies is the one. */
#include "core/rules/deeds.h"
#include "core/rules/heading.h"
#include "core/rules/items.h"
#include "core/rules/teleporters.h"

static cc_direction allowed_direction(const cc_sim *sim, cc_input input) {
    if (input.direction >= CC_DIRECTION_COUNT)
        return CC_STILL;
    int dx = cc_direction_dx(input.direction);
    return dx == 0 || sim->settings.diagonal_movement ? input.direction : cc_direction_of(dx, 0);
}

static bool can_hammer(const cc_sim *sim, const cc_plan *plan) {
    return has_flag(sim, CC_HAMMER_HELD) && is_across(plan->direction, CC_DOWN) &&
           has_trait(plan->found, CC_EMPTY) && !is_empty(sim, plan->cell, CC_DOWN) &&
           has_trait(look(sim, plan->target, CC_DOWN), CC_BREAKABLE);
}

static cc_deed plan_teleport(cc_sim *sim, cc_plan *plan) {
    int teleporter = cc_next_teleporter(sim, plan->cell, plan->direction);
    if (teleporter < 0)
        return CC_STAYS;
    plan->beyond = neighbour(sim, teleporter, plan->direction);
    return CC_TELEPORTS;
}

static bool try_push(const cc_sim *sim, cc_plan *plan, cc_direction way) {
    if (!is_empty(sim, plan->target, way))
        return false;
    plan->beyond = neighbour(sim, plan->target, way);
    plan->push = way;
    return true;
}

/* A bladder slips aside if it cannot go straight on. It cannot be pushed the way it rises. */
static bool try_push_bladder(const cc_sim *sim, cc_plan *plan) {
    cc_direction down = lesser_gravity(sim);
    if (plan->direction == down)
        return try_push(sim, plan, down) ||
               try_push(sim, plan, cc_direction_turned(down, CLOCKWISE)) ||
               try_push(sim, plan, cc_direction_turned(down, ANTICLOCKWISE));
    return is_across(plan->direction, down) &&
           (try_push(sim, plan, plan->direction) || try_push(sim, plan, down) ||
            try_push(sim, plan, opposite(down)));
}

/* CC_NO_DRAW for anything that is not pushed as a boulder is. */
static int32_t push_odds(const cc_sim *sim, cc_contents contents) {
    bool sweet = has_flag(sim, CC_SWEET_EATEN);
    switch (contents) {
    case CC_BOULDER:
    case CC_NUT:
    case CC_NITRO:
    case CC_FLYING_BOULDER:
        return sweet ? sim->settings.push_probability_sweet : sim->settings.push_probability;
    case CC_WAITING_BOULDER:
        return CC_CERTAIN;
    case CC_CHASING_BOULDER:
        return sweet ? CC_CERTAIN : 0;
    case CC_MEGA_BOULDER:
        return sweet && sim->settings.sweet_pushes_mega_boulders ? CC_CERTAIN : 0;
    default:
        return CC_NO_DRAW;
    }
}

static bool plan_push(const cc_sim *sim, cc_plan *plan) {
    if (plan->found == CC_BOX)
        return plan->grabs && is_straight(plan->direction) && try_push(sim, plan, plan->direction);
    if (plan->found >= CC_BLADDER && plan->found <= CC_BLADDER_8)
        return try_push_bladder(sim, plan);
    int32_t odds = push_odds(sim, plan->found);
    if (odds == CC_NO_DRAW || !is_across(plan->direction, sim->now.gravity) ||
        !try_push(sim, plan, plan->direction))
        return false;
    plan->odds = odds;
    return true;
}

static bool can_stir(const cc_sim *sim, const cc_plan *plan) {
    return !plan->grabs && !has_flag(sim, CC_GRAVITY_SWITCH_ARMED) &&
           sim->later.skeletons >= sim->settings.skeletons_for_pot;
}

static cc_deed plan_firing(const cc_plan *plan) {
    if (plan->form == CC_PLAYER_WITH_BOMB)
        return has_trait(plan->found, CC_EMPTY | CC_SOIL) ? CC_LAYS_BOMB : CC_STAYS;
    return has_trait(plan->found, CC_EMPTY) && is_straight(plan->direction) ? CC_SHOOTS : CC_STAYS;
}

static cc_deed plan_reach(cc_sim *sim, cc_plan *plan) {
    bool armed = plan->form != CC_PLAYER;
    if (plan->grabs && armed)
        return plan_firing(plan);
    if (plan->grabs && can_hammer(sim, plan))
        return CC_HAMMERS;
    if (has_trait(plan->found, CC_WALKABLE | CC_EMPTY) || cc_can_open(sim, plan->found))
        return CC_TAKES;
    if (has_trait(plan->found, CC_OPEN_EXIT))
        return CC_LEAVES;
    if (plan->found == CC_TELEPORTER)
        return plan_teleport(sim, plan);
    if (plan_push(sim, plan))
        return CC_PUSHES;
    if (!armed && (plan->found == CC_BOMB || plan->found == CC_ROCKET_LAUNCHER))
        return CC_EQUIPS;
    if (!armed && plan->found == CC_POT && can_stir(sim, plan))
        return CC_STIRS;
    return cc_can_touch(sim, plan->found, plan->direction) ? CC_TOUCHES : CC_STAYS;
}

/* A disguise must not show in how the player leans on it. */
static cc_pose pose_for(const cc_sim *sim, const cc_plan *plan) {
    cc_contents seen = plan->found == CC_GLUED_BOULDER ? CC_BOULDER : plan->found;
    bool leans = push_odds(sim, seen) != CC_NO_DRAW && is_across(plan->direction, sim->now.gravity);
    return leans || plan->deed == CC_PUSHES ? CC_POSE_PUSHING
           : plan->grabs                    ? CC_POSE_GRABBING
                                            : CC_POSE_WALKING;
}

cc_plan cc_plan_deed(cc_sim *sim, int player, int cell, cc_input input) {
    cc_plan plan = {
        .player = player,
        .cell = cell,
        .form = unmarked(sim->cells[cell]),
        .direction = allowed_direction(sim, input),
        .grabs = input.buttons & CC_BUTTON_GRAB,
        .beyond = CC_NO_CELL,
        .odds = CC_NO_DRAW,
    };
    cc_player *self = &sim->now.players[player];
    self->pose = CC_POSE_STANDING;
    if (plan.form == CC_PLAYER_STIRRING && plan.grabs)
        plan.deed = CC_STOPS_STIRRING;
    if (plan.form >= CC_PLAYER_STIRRING || plan.direction == CC_STILL)
        return plan;
    plan.target = neighbour(sim, cell, plan.direction);
    plan.found = sim->cells[plan.target];
    plan.deed = plan_reach(sim, &plan);
    self->facing = plan.direction;
    self->pose = pose_for(sim, &plan);
    return plan;
}
