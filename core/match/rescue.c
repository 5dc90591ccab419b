#include "core/match/rescue.h"

#include "core/match/cave_modes.h"

enum {
    RUN_UP_MS = 4000,
    /* A death this shortly before falling behind is taken to be the reason. */
    DEATH_EXPLAINS_MS = 3000,
    /* Who ran out of time while still collecting needs more than a run-up to make it good. */
    LEAST_TIME_TO_CATCH_UP_MS = 15000,
    NEVER = -1,
};

const char *cc_loss_cause_name(cc_loss_cause cause) {
    static const char *const NAMES[] = {[CC_LOSS_DEATH] = "death",
                                        [CC_LOSS_OVERTAKEN] = "overtaken",
                                        [CC_LOSS_STALLED] = "stalled"};
    return NAMES[cause];
}

static bool has_rivals(const cc_match_setup *setup) {
    return setup->seat_count > 1 && setup->mode->merit;
}

/* The best placed of those who stayed and lost, or NEVER. */
static int find_loser(const cc_match_setup *setup, const cc_standing *standings) {
    int loser = NEVER;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const cc_standing *each = &standings[seat];
        if (!has_rivals(setup) && each->status == CC_SEAT_EXITED)
            return NEVER;
        bool stayed = each->status != CC_SEAT_RETIRED;
        /* A lone player often retries before the explosion is over. */
        bool lost = has_rivals(setup) ? stayed && each->rank > 1
                                      : stayed || (setup->seat_count == 1 && each->deaths > 0);
        if (lost && (loser == NEVER || each->rank < standings[loser].rank))
            loser = seat;
    }
    return loser;
}

/* When each thing last happened. */
typedef struct {
    int32_t level_ms;             /* the loser was not behind the winner */
    int32_t death_by_then_ms;     /* the loser's latest death as of `level_ms`, or NEVER */
    int32_t diamond_ms, death_ms; /* anyone's; the death may be NEVER */
    int dead_seat;
} history;

/* Giving up and running out of time only end what had gone wrong before. */
static bool is_accident(const cc_event *event) {
    return event->kind == CC_EVENT_DEATH && event->value != CC_DEATH_TIMEOUT &&
           event->value != CC_DEATH_GAVE_UP;
}

static history play_through(cc_match *match, cc_playback playback, const cc_standing *final,
                            int loser) {
    const cc_match_setup *setup = cc_match_setup_of(match);
    const cc_standing *now = cc_match_standings(match);
    history seen = {.death_by_then_ms = NEVER, .death_ms = NEVER};
    int32_t losers_death_ms = NEVER;
    int winner = 0;
    while (winner < setup->seat_count - 1 && final[winner].rank > 1)
        winner++;
    for (cc_input inputs[CC_MAX_PLAYERS]; cc_playback_next(&playback, match, inputs);) {
        int board = cc_match_next_board(match);
        bool was_level = now[loser].rank <= now[winner].rank;
        const cc_delta *delta = cc_match_step(match, inputs);
        int32_t time_ms = cc_match_time_ms(match);
        for (const cc_event *event = delta->events; event < delta->events + delta->event_count;
             event++) {
            int seat = setup->mode->board_per_seat ? board : event->player;
            if (event->kind == CC_EVENT_DIAMOND)
                seen.diamond_ms = time_ms;
            if (!is_accident(event))
                continue;
            seen.death_ms = time_ms;
            seen.dead_seat = seat;
            losers_death_ms = seat == loser ? time_ms : losers_death_ms;
        }
        if (was_level && now[loser].status == CC_SEAT_PLAYING) {
            seen.level_ms = time_ms;
            seen.death_by_then_ms = losers_death_ms;
        }
    }
    return seen;
}

static cc_deciding_moment before(int32_t time_ms, int seat, cc_loss_cause cause) {
    return (cc_deciding_moment){seat, time_ms > RUN_UP_MS ? time_ms - RUN_UP_MS : 0, cause};
}

static cc_deciding_moment moment_against_rivals(const history *seen, int loser) {
    bool died = seen->death_by_then_ms != NEVER &&
                seen->level_ms - seen->death_by_then_ms <= DEATH_EXPLAINS_MS;
    return died ? before(seen->death_by_then_ms, loser, CC_LOSS_DEATH)
                : before(seen->level_ms, loser, CC_LOSS_OVERTAKEN);
}

static cc_deciding_moment moment_against_cave(const history *seen, const cc_standing *final,
                                              int loser) {
    int32_t end_ms = final[loser].time_ms;
    if (seen->death_ms != NEVER && end_ms - seen->death_ms <= DEATH_EXPLAINS_MS &&
        final[loser].status != CC_SEAT_TIMEOUT) {
        bool stayed = final[seen->dead_seat].status != CC_SEAT_RETIRED;
        return before(seen->death_ms, stayed ? seen->dead_seat : loser, CC_LOSS_DEATH);
    }
    int32_t latest_ms = end_ms - LEAST_TIME_TO_CATCH_UP_MS;
    return before(seen->diamond_ms < latest_ms ? seen->diamond_ms : latest_ms, loser,
                  CC_LOSS_STALLED);
}

cc_status cc_find_deciding_moment(const cc_match_setup *setup, cc_playback playback,
                                  const cc_standing *standings, cc_deciding_moment *out,
                                  cc_error *err) {
    int loser = setup->cave ? find_loser(setup, standings) : NEVER;
    if (loser == NEVER)
        return cc_fail(err, CC_NOT_FOUND, "that game has no loss to save");
    cc_match *match;
    cc_status status = cc_match_create(setup, &match, err);
    if (status)
        return status;
    history seen = play_through(match, playback, standings, loser);
    cc_match_destroy(match);
    *out = has_rivals(setup) ? moment_against_rivals(&seen, loser)
                             : moment_against_cave(&seen, standings, loser);
    return CC_OK;
}

/* Each part outweighs all that follow it. The whole stays exact as a double. */
static int64_t cost_of(const cc_rescue_result *result, bool by_margin) {
    const int64_t per_diamond = CC_MAX_MATCH_MS + 1, per_save = INT64_C(1) << 50;
    int64_t shortfall = by_margin        ? -(int64_t)result->margin
                        : result->exited ? 0
                                         : (1 << 24) - (int64_t)result->diamonds;
    return !result->saved * per_save + shortfall * per_diamond + result->time_ms;
}

cc_rescue_result cc_judge_rescue(const cc_match *match, int seat) {
    const cc_match_setup *setup = cc_match_setup_of(match);
    const cc_standing *all = cc_match_standings(match), *own = &all[seat];
    cc_rescue_result result = {.exited = own->status == CC_SEAT_EXITED,
                               .time_ms = own->time_ms,
                               .diamonds = own->diamonds};
    bool leads_alone = true;
    int32_t most = 0;
    for (const cc_standing *other = all; other < all + setup->seat_count; other++) {
        if (other == own)
            continue;
        leads_alone &= other->rank > 1;
        most = other->diamonds > most ? other->diamonds : most;
        if (has_rivals(setup))
            continue;
        result.diamonds += other->diamonds;
        if (other->status == CC_SEAT_EXITED &&
            (!result.exited || other->time_ms < result.time_ms)) {
            result.exited = true;
            result.time_ms = other->time_ms;
        }
    }
    result.margin = own->diamonds - most;
    result.saved = has_rivals(setup) ? leads_alone : result.exited;
    result.cost = cost_of(&result, has_rivals(setup) && !setup->mode->board_per_seat);
    return result;
}
