/* Several players in one cave. They all act at once, after the scan, on the grid as the scan left
 * it, so that neither a seat's number nor its place in the scan counts for anything. */
#include "core/rules/cells.h"
#include "core/rules/company.h"
#include "core/rules/credit.h"
#include "core/rules/items.h"
#include "core/rules/player.h"
#include "core/rules/report.h"
#include "core/rules/starts.h"
#include "core/rules/timers.h"

enum { RESPAWN_MS = 2000 };

static bool has_left(const cc_player *player) {
    return player->pose == CC_POSE_EXITED || player->pose == CC_POSE_RETIRED;
}

static void take_off_grid(cc_sim *sim, int number, cc_pose pose) {
    cc_player *player = &sim->now.players[number];
    if (player->on_grid) {
        put(sim, player->cell, CC_SPACE);
        leave_credit(sim, player->cell, number, CC_CREDIT_TICKS);
    }
    player->on_grid = false;
    player->pose = pose;
}

static void notice_death(cc_sim *sim, int number) {
    cc_player *player = &sim->now.players[number];
    cc_element there = unmarked(sim->cells[player->cell]);
    bool intact = there == CC_INBOX || has_trait(there, CC_MINER);
    if (!player->on_grid || (intact && player->hit_by == CC_DEATH_NONE))
        return;
    cc_report_death(sim, number);
    player->on_grid = false;
    player->respawn_ms = RESPAWN_MS;
}

static void obey_buttons(cc_sim *sim, int number, cc_input input) {
    const cc_player *player = &sim->now.players[number];
    if (input.buttons & CC_BUTTON_GIVE_UP && player->on_grid)
        cc_give_up(sim, player->cell);
    notice_death(sim, number);
    if (input.buttons & CC_BUTTON_RETIRE && !has_left(player))
        take_off_grid(sim, number, CC_POSE_RETIRED);
}

static cc_plan plan_for(cc_sim *sim, int number, cc_input input) {
    const cc_player *player = &sim->now.players[number];
    if (!player->on_grid ||
        CC_ELEMENT_RULES[unmarked(sim->cells[player->cell])].turn != cc_player_turn)
        return (cc_plan){.deed = CC_STAYS, .odds = CC_NO_DRAW};
    return cc_plan_deed(sim, number, player->cell, input);
}

/* One draw serves every push of the tick. */
static void draw_for_pushes(cc_sim *sim, cc_plan *plans) {
    int32_t drawn = CC_NO_DRAW;
    for (cc_plan *plan = plans; plan < plans + sim->player_count; plan++) {
        if (plan->odds == CC_NO_DRAW)
            continue;
        if (drawn == CC_NO_DRAW)
            drawn = (int32_t)cc_twister_below(&sim->random.main, CC_CERTAIN);
        if (drawn >= plan->odds)
            plan->deed = CC_STAYS;
    }
}

/* Whether the plan needs that cell to itself. An exit, a teleporter and a switch serve all. */
static bool claims(const cc_plan *plan, int cell) {
    if (plan->deed == CC_STAYS || plan->deed == CC_LEAVES || plan->deed == CC_STOPS_STIRRING ||
        cell == CC_NO_CELL)
        return false;
    bool leaves_target =
        plan->deed == CC_TELEPORTS ||
        (plan->deed == CC_TOUCHES && plan->form == CC_PLAYER && plan->found != CC_CLOCK);
    return cell == plan->beyond || (cell == plan->target && !leaves_target);
}

static bool conflict(const cc_plan *plan, const cc_plan *other) {
    /* There is one gravity, and one store of skeletons. */
    if (plan->deed == other->deed && plan->found == other->found &&
        (plan->deed == CC_STIRS || (plan->deed == CC_TOUCHES && plan->found == CC_GRAVITY_SWITCH &&
                                    plan->direction != other->direction)))
        return true;
    return (claims(plan, plan->target) && claims(other, plan->target)) ||
           (claims(plan, plan->beyond) && claims(other, plan->beyond));
}

static bool is_contested(const cc_sim *sim, const cc_plan *plans, int number) {
    for (int other = 0; other < sim->player_count; other++)
        if (other != number && conflict(&plans[number], &plans[other]))
            return true;
    return false;
}

/* Everyone who reached for it gets it, and the quota counts it once. */
static void split_diamond(cc_sim *sim, int number, int cell) {
    if (cc_is_diamond(sim->cells[cell])) {
        cc_collect_diamond(sim, number, cell);
        put(sim, cell, CC_SPACE);
    } else {
        cc_award_diamond(sim, number, cell);
    }
}

static void carry_out(cc_sim *sim, const cc_plan *plans, int number) {
    const cc_plan *plan = &plans[number];
    if (plan->deed == CC_STAYS)
        return;
    if (is_contested(sim, plans, number)) {
        if (cc_is_diamond(plan->found))
            split_diamond(sim, number, plan->target);
    } else if (plan->deed == CC_LEAVES) {
        take_off_grid(sim, number, CC_POSE_EXITED);
        sim->now.players[number].cell = plan->target;
        cc_award_exit(sim, number);
    } else {
        cc_do_deed(sim, plan);
    }
}

/* Doors opened together all open, even by one key. And a player who dies or leaves while stirring
 * must not leave the others weightless for good. */
static void settle_shared_items(cc_sim *sim) {
    for (int kind = 0; kind < CC_KEY_KINDS; kind++)
        sim->later.keys[kind] = cc_saturate(sim->later.keys[kind]);
    bool stirring = false;
    for (const cc_player *player = sim->now.players; player < sim->now.players + sim->player_count;
         player++)
        stirring |= player->on_grid && sim->cells[player->cell] == CC_PLAYER_STIRRING;
    if (stirring)
        sim->now.flags |= CC_WEIGHTLESS;
    else if (has_flag(sim, CC_WEIGHTLESS))
        cc_finish_stirring(sim);
}

static void respawn(cc_sim *sim, int number) {
    cc_player *player = &sim->now.players[number];
    if (player->on_grid || has_left(player) || !cc_run_timer(sim, &player->respawn_ms))
        return;
    int cell = cc_find_start(sim, player->home, NULL);
    if (cell < 0)
        cell = cc_find_start(sim, player->cell, NULL);
    if (cell < 0)
        return;
    put(sim, cell, CC_PLAYER_BIRTH_1);
    player->cell = cell;
    player->on_grid = true;
    player->pose = CC_POSE_UNBORN;
    cc_emit(sim, CC_EVENT_HATCH, number, cell, 0);
}

static void after_scan(cc_sim *sim, const cc_input *inputs) {
    int count = sim->player_count;
    cc_plan plans[CC_MAX_PLAYERS];
    for (int number = 0; number < count; number++)
        obey_buttons(sim, number, inputs[number]);
    for (int number = 0; number < count; number++)
        plans[number] = plan_for(sim, number, inputs[number]);
    draw_for_pushes(sim, plans);
    for (int number = 0; number < count; number++)
        carry_out(sim, plans, number);
    if (sim->is_later)
        settle_shared_items(sim);
    if (sim->now.hatched && !sim->now.doomed)
        for (int start = 0; start < count; start++)
            respawn(sim, player_with_start(sim, start));
}

static void conclude(cc_sim *sim) {
    bool anyone_inside = false, anyone_exited = false;
    for (int number = 0; number < sim->player_count; number++) {
        anyone_inside |= !has_left(&sim->now.players[number]);
        anyone_exited |= sim->now.players[number].pose == CC_POSE_EXITED;
    }
    if (!anyone_inside)
        sim->now.state = anyone_exited ? CC_CAVE_EXITED : CC_CAVE_DEAD;
    if (sim->now.state == CC_CAVE_DEAD)
        sim->now.lost_ms = cc_saturate((int64_t)sim->now.lost_ms + sim->now.frame_ms);
}

const cc_company CC_SHARED = {
    .place = cc_place_starts,
    .after_scan = after_scan,
    .conclude = conclude,
};
