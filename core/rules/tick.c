/* One tick: the scan, then the wrap-up. */
#include "core/rules/amoeba.h"
#include "core/rules/cells.h"
#include "core/rules/company.h"
#include "core/rules/hammer.h"
#include "core/rules/player.h"
#include "core/rules/report.h"
#include "core/rules/timers.h"

/* The wrap-up looks only at written cells, and the starting grid can hold what it looks for. What
 * starts marked has no turn to pay for. */
static void allow_for_starting_grid(cc_sim *sim) {
    for (int cell = 0; cell < sim->size; cell++) {
        note_written(sim, cell, CC_STILL);
        if (sim->cells[cell] & CC_MARK && cell >= sim->scan_begin && cell < sim->scan_end)
            sim->scan.cost -= CC_ELEMENT_RULES[sim->elements[cell]].cost;
    }
}

static void begin(cc_sim *sim) {
    sim->now.tick++;
    sim->scan = (cc_scan){
        .next_cell = sim->scan_begin,
        .cost = sim->now.grid_cost,
        .diamond_value = cc_diamond_value(sim),
        .doom_counts = sim->now.doomed,
    };
    if (sim->now.tick == 1)
        allow_for_starting_grid(sim);
}

/* Gives a turn to each cell that could use one. Turns wake cells ahead, so the set is read anew
 * after each, and one may move the scan on itself (scan_along). */
static void scan(cc_sim *sim) {
    int end = sim->scan_end;
    for (int cell; (cell = bits_next(sim->awake, sim->scan.next_cell, end)) < end;) {
        sim->scan.next_cell = cell + 1;
        if (!(sim->cells[cell] & CC_MARK))
            CC_ELEMENT_RULES[sim->cells[cell]].turn(sim, cell);
        sim->cells[cell] = unmarked(sim->cells[cell]);
    }
    sim->scan.next_cell = end;
}

/* Nobody explodes, but those still inside have lost. */
static void time_out(cc_sim *sim) {
    for (int number = 0; number < sim->player_count; number++) {
        cc_player *player = &sim->now.players[number];
        if (player->pose >= CC_POSE_DEAD)
            continue;
        player->death_cause = CC_DEATH_TIMEOUT;
        player->killer = CC_NOBODY;
        cc_emit(sim, CC_EVENT_DEATH, number, player->cell, CC_DEATH_TIMEOUT);
    }
}

static void wrap_up(cc_sim *sim, const cc_company *company) {
    cc_progress *now = &sim->now;
    now->cave_ms = cc_saturate(now->cave_ms);
    cc_settle_changes(sim);
    if (company->locate)
        company->locate(sim);
    if (sim->is_later)
        cc_note_trails(sim, now->tick);
    now->frame_ms = cc_frame_time_ms(sim, sim->scan.cost);
    if (sim->scan.doom_counts)
        now->state = CC_CAVE_DEAD;
    cc_judge_amoebas(sim);
    cc_run_timers(sim);
    if (now->cave_ms == 0)
        now->state = CC_CAVE_TIMEOUT;
    company->conclude(sim);
    if (now->state == CC_CAVE_TIMEOUT)
        time_out(sim);
}

const cc_delta *cc_sim_step(cc_sim *sim, const cc_input *inputs) {
    sim->delta.change_count = 0;
    sim->delta.event_count = 0;
    if (cc_sim_over(sim))
        return &sim->delta;

    const cc_company *company = company_of(sim);
    begin(sim);
    if (company->before_scan)
        company->before_scan(sim, inputs);
    if (sim->is_later)
        cc_run_hammer(sim);
    scan(sim);
    if (company->after_scan)
        company->after_scan(sim, inputs);
    wrap_up(sim, company);

    int32_t clock_before = sim->counters[CC_COUNTER_CLOCK];
    cc_report_scene(sim);
    if (sim->counters[CC_COUNTER_CLOCK] != clock_before)
        cc_emit(sim, CC_EVENT_TIMER, CC_NOBODY, 0, sim->counters[CC_COUNTER_CLOCK]);
    return &sim->delta;
}
