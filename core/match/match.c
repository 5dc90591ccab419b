#include "core/match/match.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/match/digest.h"
#include "core/match/mode.h"

struct cc_match {
    cc_match_setup setup;
    int board_count;
    cc_board *boards[CC_MAX_PLAYERS];
    int64_t due_ms[CC_MAX_PLAYERS]; /* of each board's next tick */
    int32_t turns[CC_MAX_PLAYERS];
    int next_board; /* -1 once the match is over */
    int32_t time_ms, deadline_ms;

    cc_standing standings[CC_MAX_PLAYERS];
    cc_merit merits[CC_MAX_PLAYERS];
    cc_moves moves[CC_MAX_PLAYERS];
    bool moves_lost;
    uint64_t digest;
};

bool cc_rules_released(int version) {
    return version >= 1 && version <= CC_RULES_VERSION;
}

const char *cc_seat_status_name(cc_seat_status status) {
    static const char *const NAMES[] = {
        [CC_SEAT_PLAYING] = "playing", [CC_SEAT_EXITED] = "exited",
        [CC_SEAT_DEAD] = "dead",       [CC_SEAT_TIMEOUT] = "timeout",
        [CC_SEAT_RETIRED] = "retired", [CC_SEAT_UNOPPOSED] = "unopposed",
    };
    return NAMES[status];
}

static bool is_playing(const cc_match *match, int seat) {
    return match->standings[seat].status == CC_SEAT_PLAYING;
}

static bool plays_on(const cc_match *match, int seat, int board) {
    return is_playing(match, seat) && cc_match_place(match, seat).board == board;
}

static void weigh(cc_match *match, int seat) {
    const cc_mode *mode = match->setup.mode;
    cc_place place = cc_match_place(match, seat);
    if (mode->merit)
        match->merits[seat] =
            mode->merit(match->boards[place.board], place.player, &match->standings[seat]);
}

static bool staying_wins(const cc_match *match) {
    return match->setup.mode->last_left_wins &&
           match->setup.rules_version >= CC_RULES_LAST_LEFT_WINS;
}

static bool is_ahead(const cc_match *match, int seat, int other) {
    const cc_standing *self = &match->standings[seat], *rival = &match->standings[other];
    bool retired = self->status == CC_SEAT_RETIRED;
    if (retired != (rival->status == CC_SEAT_RETIRED))
        return !retired;
    if (retired && staying_wins(match) && self->time_ms != rival->time_ms)
        return self->time_ms > rival->time_ms;
    const int32_t *ours = match->merits[seat].keys, *theirs = match->merits[other].keys;
    for (int key = 0; key < CC_MERIT_KEYS; key++)
        if (ours[key] != theirs[key])
            return ours[key] > theirs[key];
    return false;
}

static void rank(cc_match *match) {
    for (int seat = 0; seat < match->setup.seat_count; seat++) {
        match->standings[seat].rank = 1;
        for (int other = 0; other < match->setup.seat_count; other++)
            match->standings[seat].rank += is_ahead(match, other, seat);
    }
}

/* The first seat with that rank, or -1. */
static int seat_ranked(const cc_match *match, int wanted) {
    for (int seat = 0; seat < match->setup.seat_count; seat++)
        if (match->standings[seat].rank == wanted)
            return seat;
    return -1;
}

cc_lead cc_match_lead(const cc_match *match) {
    cc_lead lead = {CC_LEAD_STAYED, seat_ranked(match, 1), seat_ranked(match, 2), 0};
    if (lead.over < 0) /* two who share the first rank leave no second */
        return (cc_lead){0};
    if (match->standings[lead.over].status == CC_SEAT_RETIRED)
        return lead;
    const cc_merit *ours = &match->merits[lead.seat], *theirs = &match->merits[lead.over];
    int key = 0;
    while (key < CC_MERIT_KEYS - 1 && ours->keys[key] == theirs->keys[key])
        key++;
    lead.by = ours->measures[key];
    lead.margin = lead.by > CC_LEAD_QUOTA ? ours->keys[key] - theirs->keys[key] : 0;
    return lead;
}

static void schedule(cc_match *match, int board) {
    int32_t tick_ms = cc_match_scene(match, board)->next_tick_ms;
    match->due_ms[board] += tick_ms > CC_MIN_TICK_MS ? tick_ms : CC_MIN_TICK_MS;
}

/* The board that is due first among those with someone playing, or -1. */
static int earliest_board(const cc_match *match) {
    int earliest = -1;
    for (int seat = 0; seat < match->setup.seat_count; seat++) {
        int board = cc_match_place(match, seat).board;
        if (is_playing(match, seat) &&
            (earliest < 0 || match->due_ms[board] < match->due_ms[earliest]))
            earliest = board;
    }
    return earliest;
}

static void call_time(cc_match *match) {
    for (int seat = 0; seat < match->setup.seat_count; seat++) {
        if (!is_playing(match, seat))
            continue;
        match->standings[seat].status = CC_SEAT_TIMEOUT;
        match->standings[seat].time_ms = match->deadline_ms;
        weigh(match, seat);
    }
    match->next_board = -1;
}

static void look_ahead(cc_match *match) {
    match->next_board = earliest_board(match);
    if (match->next_board >= 0 && match->due_ms[match->next_board] > match->deadline_ms)
        call_time(match);
    rank(match);
}

static void digest_scene(cc_match *match, const cc_scene *scene, const cc_delta *delta) {
    const cc_mode *mode = match->setup.mode;
    int players = mode->board_per_seat ? 1 : match->setup.seat_count;
    int counters = mode->digested.counters + players * mode->digested.counters_per_player;
    match->digest = cc_digest_tick(match->digest, match->time_ms, scene, counters, delta);
}

static void begin(cc_match *match) {
    const cc_mode *mode = match->setup.mode;
    match->deadline_ms =
        mode->time_limit_ms ? mode->time_limit_ms(match->boards[0]) : CC_MAX_MATCH_MS;
    match->digest = cc_digest_begin(match->setup.level, match->setup.seed);
    for (int board = 0; board < match->board_count; board++) {
        schedule(match, board);
        digest_scene(match, cc_match_scene(match, board), &(cc_delta){.restarted = true});
    }
    for (int seat = 0; seat < match->setup.seat_count; seat++)
        weigh(match, seat);
    look_ahead(match);
}

cc_status cc_match_create(const cc_match_setup *setup, cc_match **out, cc_error *err) {
    const cc_mode *mode = setup->mode;
    *out = NULL;
    if (setup->seat_count < mode->min_seats || setup->seat_count > mode->max_seats)
        return cc_fail(err, CC_INVALID, "%s takes %d to %d players, not %d", mode->name,
                       mode->min_seats, mode->max_seats, setup->seat_count);
    if (setup->rules_version && !cc_rules_released(setup->rules_version))
        return cc_fail(err, CC_UNSUPPORTED,
                       "the rules are version %d, and this cavecast knows 1 to %d",
                       setup->rules_version, CC_RULES_VERSION);
    cc_match *match = calloc(1, sizeof *match);
    if (!match)
        return cc_out_of_memory(err);
    match->setup = *setup;
    if (!setup->rules_version)
        match->setup.rules_version = CC_RULES_VERSION;
    int boards = mode->board_per_seat ? setup->seat_count : 1;
    do {
        cc_status status =
            mode->create_board(&match->setup, &match->boards[match->board_count], err);
        if (status) {
            cc_match_destroy(match);
            return status;
        }
    } while (++match->board_count < boards);
    begin(match);
    *out = match;
    return CC_OK;
}

cc_status cc_match_check(const cc_match_setup *setup, cc_error *err) {
    cc_match *match;
    cc_status status = cc_match_create(setup, &match, err);
    cc_match_destroy(match);
    return status;
}

cc_match *cc_match_clone(const cc_match *match) {
    cc_match *clone = malloc(sizeof *clone);
    if (!clone)
        return NULL;
    *clone = *match;
    memset(clone->moves, 0, sizeof clone->moves);
    for (clone->board_count = 0; clone->board_count < match->board_count; clone->board_count++) {
        const cc_board *board = match->boards[clone->board_count];
        clone->boards[clone->board_count] = board->clone(board);
        if (!clone->boards[clone->board_count]) {
            cc_match_destroy(clone);
            return NULL;
        }
    }
    for (int seat = 0; seat < match->setup.seat_count; seat++)
        clone->moves_lost |= cc_moves_copy(&clone->moves[seat], &match->moves[seat], NULL) != CC_OK;
    return clone;
}

void cc_match_destroy(cc_match *match) {
    if (!match)
        return;
    for (int board = 0; board < match->board_count; board++)
        match->boards[board]->destroy(match->boards[board]);
    for (int seat = 0; seat < match->setup.seat_count; seat++)
        cc_moves_free(&match->moves[seat]);
    free(match);
}

/* Records the input and gives it as recorded, so that live play and replay cannot differ. */
static cc_input record(cc_match *match, int seat, cc_input input) {
    bool aimed = match->setup.mode->aimed;
    input.buttons &=
        CC_BUTTON_GRAB | CC_BUTTON_GIVE_UP | CC_BUTTON_RETIRE | (aimed ? CC_BUTTON_DASH : 0);
    if (!aimed || !(input.buttons & CC_BUTTON_GRAB))
        input.aim = 0;
    if (input.direction >= CC_DIRECTION_COUNT)
        input.direction = CC_STILL;
    match->moves_lost |= cc_moves_append(&match->moves[seat], input, 1, NULL) != CC_OK;
    match->digest = cc_digest_input(match->digest, input);
    return input;
}

static void judge(cc_match *match, int seat, const cc_delta *delta, cc_input input) {
    const cc_mode *mode = match->setup.mode;
    cc_place place = cc_match_place(match, seat);
    cc_standing *standing = &match->standings[seat];
    mode->tally(match->boards[place.board], delta, place.player, standing);
    if (input.buttons & CC_BUTTON_RETIRE && standing->status != CC_SEAT_EXITED)
        standing->status = CC_SEAT_RETIRED;
    if (standing->status != CC_SEAT_PLAYING)
        standing->time_ms = match->time_ms;
    if (standing->status == CC_SEAT_EXITED && mode->closing_ms > 0 &&
        match->time_ms + mode->closing_ms < match->deadline_ms)
        match->deadline_ms = match->time_ms + mode->closing_ms;
    weigh(match, seat);
}

/* Decided on the seat's own tick, so that two who leave together are both seen to leave. */
static void end_if_unopposed(cc_match *match, int seat) {
    for (int other = 0; other < match->setup.seat_count; other++)
        if (other != seat && match->standings[other].status != CC_SEAT_RETIRED)
            return;
    match->standings[seat].status = CC_SEAT_UNOPPOSED;
    match->standings[seat].time_ms = match->time_ms;
}

const cc_delta *cc_match_step(cc_match *match, const cc_input *inputs) {
    assert(!cc_match_over(match));
    int board = match->next_board;
    match->time_ms = match->due_ms[board];
    match->turns[board]++;
    cc_input applied[CC_MAX_PLAYERS] = {0};
    for (int seat = 0; seat < match->setup.seat_count; seat++)
        if (plays_on(match, seat, board))
            applied[cc_match_place(match, seat).player] = record(match, seat, inputs[seat]);

    const cc_delta *delta = match->boards[board]->step(match->boards[board], applied);
    digest_scene(match, cc_match_scene(match, board), delta);
    for (int seat = 0; seat < match->setup.seat_count; seat++)
        if (plays_on(match, seat, board))
            judge(match, seat, delta, inputs[seat]);
    for (int seat = 0; staying_wins(match) && seat < match->setup.seat_count; seat++)
        if (plays_on(match, seat, board))
            end_if_unopposed(match, seat);
    schedule(match, board);
    look_ahead(match);
    return delta;
}

const cc_match_setup *cc_match_setup_of(const cc_match *match) {
    return &match->setup;
}

int cc_match_board_count(const cc_match *match) {
    return match->board_count;
}

const cc_board *cc_match_board(const cc_match *match, int board) {
    return match->boards[board];
}

const cc_scene *cc_match_scene(const cc_match *match, int board) {
    return match->boards[board]->scene(match->boards[board]);
}

cc_place cc_match_place(const cc_match *match, int seat) {
    return match->setup.mode->board_per_seat ? (cc_place){seat, 0} : (cc_place){0, seat};
}

bool cc_match_over(const cc_match *match) {
    return match->next_board < 0;
}

int32_t cc_match_time_ms(const cc_match *match) {
    return match->time_ms;
}

int32_t cc_match_deadline_ms(const cc_match *match) {
    return match->deadline_ms;
}

int32_t cc_match_due_ms(const cc_match *match, int board) {
    return (int32_t)match->due_ms[board];
}

int32_t cc_match_turns(const cc_match *match, int board) {
    return match->turns[board];
}

int cc_match_next_board(const cc_match *match) {
    return match->next_board;
}

int32_t cc_match_next_ms(const cc_match *match) {
    assert(!cc_match_over(match));
    return match->due_ms[match->next_board];
}

const cc_standing *cc_match_standings(const cc_match *match) {
    return match->standings;
}

const cc_moves *cc_match_moves(const cc_match *match, int seat) {
    return match->moves_lost ? NULL : &match->moves[seat];
}

uint64_t cc_match_digest(const cc_match *match) {
    return match->digest;
}
