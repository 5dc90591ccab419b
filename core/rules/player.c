#include "core/rules/player.h"

#include "core/rules/cells.h"
#include "core/rules/deeds.h"
#include "core/rules/explosion.h"
#include "core/rules/report.h"
#include "core/rules/timers.h"

/* In a shared cave, whose cell this is; CC_NOBODY for a player that an effect made. */
static int player_in(const cc_sim *sim, int cell) {
    if (!is_shared(sim))
        return 0;
    for (int number = 0; number < sim->player_count; number++)
        if (sim->now.players[number].on_grid && sim->now.players[number].cell == cell)
            return number;
    return CC_NOBODY;
}

static void add_score(cc_sim *sim, int player, int cell, int64_t points) {
    int32_t *score = &sim->now.players[player].score;
    int32_t before = *score;
    *score = cc_saturate(before + points);
    if (*score != before)
        cc_emit(sim, CC_EVENT_SCORE, player, cell, *score - before);
}

int32_t cc_diamond_value(const cc_sim *sim) {
    return sim->now.gate_open ? sim->settings.extra_diamond_value : sim->settings.diamond_value;
}

void cc_award_diamond(cc_sim *sim, int player, int cell) {
    cc_emit(sim, CC_EVENT_DIAMOND, player, cell, 0);
    if (player == CC_NOBODY)
        return;
    sim->now.players[player].diamonds++;
    /* In a shared cave the value changes between ticks, so that no seat comes first. */
    add_score(sim, player, cell, is_shared(sim) ? sim->scan.diamond_value : cc_diamond_value(sim));
}

void cc_collect_diamond(cc_sim *sim, int player, int cell) {
    cc_award_diamond(sim, player, cell);
    if (++sim->now.diamonds == sim->now.required) {
        sim->now.gate_open = true;
        cc_emit(sim, CC_EVENT_EXIT_OPEN, CC_NOBODY, cell, 0);
    }
}

void cc_award_exit(cc_sim *sim, int player) {
    int cell = sim->now.players[player].cell;
    int32_t bonus = cc_saturate((int64_t)sim->settings.time_value[sim->level] * cc_cave_clock(sim));
    sim->now.players[player].pose = CC_POSE_EXITED;
    add_score(sim, player, cell, bonus);
    cc_emit(sim, CC_EVENT_EXITED, player, cell, bonus);
}

void cc_note_trails(cc_sim *sim, int tick) {
    for (int number = 0; number < sim->player_count; number++) {
        const cc_player *player = &sim->now.players[number];
        sim->later.trails[number][tick % CC_CHASE_LAG_TICKS] = !is_shared(sim)
                                                                   ? sim->now.active_cell
                                                               : player->on_grid ? player->cell
                                                                                 : CC_NO_CELL;
    }
}

void cc_strike(cc_sim *sim, int cell, cc_death_cause cause, int credit) {
    cc_element victim = unmarked(sim->cells[cell]);
    if (victim != CC_INBOX && !has_trait(victim, CC_MINER))
        return;
    int player = player_in(sim, cell);
    if (player == CC_NOBODY)
        return;
    sim->now.players[player].hit_by = cause;
    sim->now.players[player].hit_credit = credit == player ? CC_NOBODY : credit;
}

void cc_give_up(cc_sim *sim, int cell) {
    if (!has_trait(unmarked(sim->cells[cell]), CC_MINER))
        return;
    cc_strike(sim, cell, CC_DEATH_GAVE_UP, CC_NOBODY);
    put(sim, cell, CC_EXPLOSION_1);
}

void cc_report_death(cc_sim *sim, int player) {
    cc_player *victim = &sim->now.players[player];
    victim->pose = CC_POSE_DEAD;
    victim->death_cause = sim->scan.doom_counts ? CC_DEATH_DOLL : victim->hit_by;
    victim->killer = victim->hit_credit;
    victim->hit_by = CC_DEATH_NONE;
    victim->hit_credit = CC_NOBODY;
    cc_emit(sim, CC_EVENT_DEATH, player, victim->cell, victim->death_cause);
}

static void act_alone(cc_sim *sim, int cell) {
    if (sim->now.state != CC_CAVE_EXITED)
        sim->now.state = CC_CAVE_PLAYING;
    cc_plan plan = cc_plan_deed(sim, 0, cell, sim->scan.input);
    if (plan.deed == CC_LEAVES)
        sim->now.state = CC_CAVE_EXITED;
    if (plan.odds == CC_NO_DRAW || chance(sim, plan.odds))
        cc_do_deed(sim, &plan);
}

/* Players who share a cave act together after the scan (shared.c). */
void cc_player_turn(cc_sim *sim, int cell) {
    sim->scan.player_seen = true;
    if (sim->scan.doom_counts) {
        cc_explode(sim, cell, CC_DEATH_DOLL, CC_NOBODY);
        return;
    }
    bool hammering = sim->cells[cell] >= CC_PLAYER_HAMMERING_LEFT;
    if (!is_shared(sim))
        act_alone(sim, cell);
    if (hammering && sim->later.hammer_wait == 0)
        put(sim, cell, CC_PLAYER);
}

void cc_player_birth_turn(cc_sim *sim, int cell) {
    sim->scan.player_seen = true;
    put(sim, cell, sim->cells[cell] + 1);
}

void cc_inbox_turn(cc_sim *sim, int cell) {
    sim->scan.player_seen = true;
    bool its_tick = (sim->now.tick + ++sim->scan.inboxes_met) % 2 == 1;
    if (sim->now.hatched && (its_tick || is_shared(sim))) {
        put(sim, cell, CC_PLAYER_BIRTH_1);
        cc_emit(sim, CC_EVENT_HATCH, player_in(sim, cell), cell, 0);
    }
}
