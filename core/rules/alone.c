/* The classic rules for one player, who steers every miner in the cave. */
#include "core/rules/company.h"
#include "core/rules/elements.h"
#include "core/rules/player.h"
#include "core/rules/timers.h"

enum { TICKS_UNSEEN_UNTIL_DEAD = 16 };

static cc_status place(cc_sim *sim, const cc_cave *cave, uint32_t seed, cc_error *err) {
    (void)cave;
    (void)seed;
    (void)err;
    int inbox = -1, miner = -1;
    for (int i = 0; i < sim->size; i++) {
        int cell = sim->settings.active_guy_is_first ? sim->size - 1 - i : i;
        if (sim->cells[cell] == CC_INBOX)
            inbox = cell;
        if (has_trait(sim->cells[cell], CC_MINER))
            miner = cell;
    }
    sim->now.active_cell = inbox >= 0 ? inbox : 0;
    sim->now.players[0].cell = miner >= 0 ? miner : sim->now.active_cell;
    return CC_OK;
}

static void before_scan(cc_sim *sim, const cc_input *inputs) {
    sim->scan.input = inputs[0];
    if (inputs[0].buttons & CC_BUTTON_GIVE_UP && sim->now.state == CC_CAVE_PLAYING)
        cc_give_up(sim, sim->now.active_cell);
}

/* The first or last cell with a player or a birth in it, or -1. */
static int leading_miner(const cc_sim *sim) {
    if (!sim->settings.active_guy_is_first)
        return bits_last(sim->miners, sim->words);
    int cell = bits_next(sim->miners, 0, sim->size);
    return cell < sim->size ? cell : -1;
}

static void locate(cc_sim *sim) {
    cc_progress *now = &sim->now;
    int miner = leading_miner(sim);
    if (miner >= 0 && now->state != CC_CAVE_EXITED)
        now->players[0].cell = miner;
    if (miner >= 0 && now->state == CC_CAVE_PLAYING)
        now->active_cell = miner;

    now->ticks_unseen = sim->scan.player_seen ? 0 : now->ticks_unseen + 1;
    if (now->state == CC_CAVE_PLAYING && now->ticks_unseen >= TICKS_UNSEEN_UNTIL_DEAD)
        now->state = CC_CAVE_DEAD;
}

/* The classic state takes 16 ticks to notice a death. Those who watch should not have to. */
static bool is_lost(const cc_sim *sim) {
    if (sim->now.state == CC_CAVE_DEAD)
        return true;
    return sim->now.state != CC_CAVE_WAITING && sim->now.inboxes == 0 &&
           !has_trait(sim->cells[sim->now.players[0].cell], CC_MINER);
}

static void conclude(cc_sim *sim) {
    cc_progress *now = &sim->now;
    cc_player *player = &now->players[0];
    if (now->state == CC_CAVE_EXITED) {
        cc_award_exit(sim, 0);
    } else if (!is_lost(sim)) {
        now->lost_ms = 0;
        if (player->pose == CC_POSE_DEAD) /* some caves' effects bring a player back */
            player->pose = CC_POSE_UNBORN;
    } else if (player->pose == CC_POSE_DEAD) {
        now->lost_ms = cc_saturate((int64_t)now->lost_ms + now->frame_ms);
    } else {
        cc_report_death(sim, 0);
    }
}

const cc_company CC_ALONE = {
    .place = place,
    .before_scan = before_scan,
    .locate = locate,
    .conclude = conclude,
};
