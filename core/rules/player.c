#include "core/rules/player.h"

#include "core/rules/cells.h"
#include "core/rules/credit.h"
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

static cc_direction allowed_direction(const cc_sim *sim, cc_input input) {
    if (input.direction >= CC_DIRECTION_COUNT)
        return CC_STILL;
    int dx = cc_direction_dx(input.direction);
    return dx == 0 || sim->settings.diagonal_movement ? input.direction : cc_direction_of(dx, 0);
}

cc_reach cc_player_reach(cc_sim *sim, int player, int cell, cc_input input) {
    cc_direction direction = allowed_direction(sim, input);
    cc_reach reach = {direction, input.buttons & CC_BUTTON_GRAB, cell, -1};
    cc_player *self = &sim->now.players[player];
    self->pose = CC_POSE_STANDING;
    if (direction == CC_STILL)
        return reach;

    reach.target = neighbour(sim, cell, direction);
    bool pushes =
        sim->cells[reach.target] == CC_BOULDER && (direction == CC_LEFT || direction == CC_RIGHT);
    if (pushes && is_empty(sim, reach.target, direction))
        reach.beyond = neighbour(sim, reach.target, direction);
    self->facing = direction;
    self->pose = pushes ? CC_POSE_PUSHING : reach.grabs ? CC_POSE_GRABBING : CC_POSE_WALKING;
    return reach;
}

/* The player moves into the target or, when grabbing, leaves `left_by_grab` there. */
static void take_target(cc_sim *sim, int player, int cell, cc_reach reach,
                        cc_element left_by_grab) {
    if (reach.grabs) {
        put(sim, reach.target, left_by_grab);
    } else {
        move(sim, cell, reach.direction, CC_PLAYER);
        sim->now.players[player].cell = reach.target;
    }
    leave_credit(sim, reach.grabs ? reach.target : cell, player, CC_CREDIT_TICKS);
}

void cc_player_enter(cc_sim *sim, int player, int cell, cc_reach reach) {
    if (sim->cells[reach.target] == CC_DIAMOND)
        cc_collect_diamond(sim, player, reach.target);
    take_target(sim, player, cell, reach, sim->settings.snap_effect);
}

void cc_player_push(cc_sim *sim, int player, int cell, cc_reach reach) {
    cc_write_cell(sim, reach.beyond, sim->settings.boulder_bouncing_effect, reach.direction);
    leave_credit(sim, reach.beyond, player, CC_CREDIT_TICKS);
    cc_emit(sim, CC_EVENT_PUSH, player, reach.beyond, 0);
    take_target(sim, player, cell, reach, CC_SPACE);
}

static void act_alone(cc_sim *sim, int cell) {
    if (sim->now.state != CC_CAVE_EXITED)
        sim->now.state = CC_CAVE_PLAYING;
    cc_reach reach = cc_player_reach(sim, 0, cell, sim->scan.input);
    cc_contents target = sim->cells[reach.target];
    if (has_trait(target, CC_OPEN_EXIT))
        sim->now.state = CC_CAVE_EXITED;
    if (has_trait(target, CC_WALKABLE | CC_OPEN_EXIT))
        cc_player_enter(sim, 0, cell, reach);
    else if (reach.beyond >= 0 && chance(sim, sim->settings.push_probability))
        cc_player_push(sim, 0, cell, reach);
}

/* Players who share a cave act together after the scan (shared.c). */
void cc_player_turn(cc_sim *sim, int cell) {
    sim->scan.player_seen = true;
    if (sim->scan.doom_counts)
        cc_explode(sim, cell, CC_DEATH_DOLL, CC_NOBODY);
    else if (!is_shared(sim))
        act_alone(sim, cell);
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
