/* Several players in one cave. They all act at once, after the scan, on the grid as the scan left
 * it, so that neither a seat's number nor its place in the scan counts for anything. */
#include "core/rules/cells.h"
#include "core/rules/company.h"
#include "core/rules/credit.h"
#include "core/rules/player.h"
#include "core/rules/report.h"
#include "core/rules/starts.h"
#include "core/rules/timers.h"

enum { RESPAWN_MS = 2000 };

typedef enum { STAYS, ENTERS, PUSHES, LEAVES } deed;

typedef struct {
    deed deed;
    cc_reach reach;
    bool for_diamond;
} intent;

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

static intent intent_of(cc_sim *sim, int number, cc_input input) {
    const cc_player *player = &sim->now.players[number];
    if (!player->on_grid || unmarked(sim->cells[player->cell]) != CC_PLAYER)
        return (intent){.deed = STAYS};
    cc_reach reach = cc_player_reach(sim, number, player->cell, input);
    cc_contents target = sim->cells[reach.target];
    if (has_trait(target, CC_OPEN_EXIT))
        return (intent){LEAVES, reach, false};
    if (has_trait(target, CC_WALKABLE))
        return (intent){ENTERS, reach, target == CC_DIAMOND};
    return (intent){reach.beyond >= 0 ? PUSHES : STAYS, reach, false};
}

/* One draw serves every push of the tick. */
static void draw_for_pushes(cc_sim *sim, intent *intents) {
    bool attempted = false;
    for (int number = 0; number < sim->player_count; number++)
        attempted |= intents[number].deed == PUSHES;
    if (!attempted || chance(sim, sim->settings.push_probability))
        return;
    for (int number = 0; number < sim->player_count; number++)
        if (intents[number].deed == PUSHES)
            intents[number].deed = STAYS;
}

/* The cell that an intent needs to itself, or -1. An exit has room for all. */
static int claim_of(const intent *wish) {
    return wish->deed == ENTERS   ? wish->reach.target
           : wish->deed == PUSHES ? wish->reach.beyond
                                  : -1;
}

static bool is_contested(const cc_sim *sim, const intent *intents, int number) {
    int claim = claim_of(&intents[number]);
    for (int other = 0; other < sim->player_count; other++)
        if (other != number && claim >= 0 && claim == claim_of(&intents[other]))
            return true;
    return false;
}

/* Everyone who reached for it gets it, and the quota counts it once. */
static void split_diamond(cc_sim *sim, int number, int cell) {
    if (sim->cells[cell] == CC_DIAMOND) {
        cc_collect_diamond(sim, number, cell);
        put(sim, cell, CC_SPACE);
    } else {
        cc_award_diamond(sim, number, cell);
    }
}

static void carry_out(cc_sim *sim, const intent *intents, int number) {
    const intent *wish = &intents[number];
    cc_player *player = &sim->now.players[number];
    if (is_contested(sim, intents, number)) {
        if (wish->for_diamond)
            split_diamond(sim, number, wish->reach.target);
    } else if (wish->deed == ENTERS) {
        cc_player_enter(sim, number, player->cell, wish->reach);
    } else if (wish->deed == PUSHES) {
        cc_player_push(sim, number, player->cell, wish->reach);
    } else if (wish->deed == LEAVES) {
        take_off_grid(sim, number, CC_POSE_EXITED);
        player->cell = wish->reach.target;
        cc_award_exit(sim, number);
    }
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
    intent intents[CC_MAX_PLAYERS];
    for (int number = 0; number < count; number++)
        obey_buttons(sim, number, inputs[number]);
    for (int number = 0; number < count; number++)
        intents[number] = intent_of(sim, number, inputs[number]);
    draw_for_pushes(sim, intents);
    for (int number = 0; number < count; number++)
        carry_out(sim, intents, number);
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
