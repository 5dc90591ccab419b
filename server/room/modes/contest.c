#include "server/room/modes/contest.h"

#include "server/room/absence.h"
#include "server/room/resume.h"
#include "server/room/round.h"
#include "server/room/seats.h"

enum { COUNTDOWN_MS = 3000 };

typedef struct {
    bool cave_seen;
} contest;

static const stored_field STATE_FIELDS[] = {FIELD_NUMBER(contest, cave_seen), {0}};

static bool is_between_games(const room *self) {
    return self->state.phase == PHASE_LOBBY || self->state.phase == PHASE_RESULT;
}

static cc_status require_between_games(const room *self, cc_error *err) {
    return is_between_games(self) ? CC_OK : cc_fail(err, CC_CONFLICT, "wait for the game to end");
}

/* An owner who is awaited holds nobody up. */
static bool all_are_ready(const room *self) {
    int ready = 0;
    for (const seat *place = self->state.seats; place < self->state.seats + self->state.capacity;
         place++) {
        if (seat_is_occupied(place) && !place->ready && !place->awaited)
            return false;
        ready += place->ready;
    }
    return ready >= self->mode->min_players && seats_are_attended(self);
}

static void ask_everyone_again(room *self) {
    for (seat *place = self->state.seats; place < self->state.seats + self->state.capacity; place++)
        place->ready = player_is_own_bot(&place->who);
}

static void return_to_lobby(room *self) {
    cc_error err;
    if (round_preview(self, &err))
        round_give_up(self, &err);
    else
        room_set_phase(self, PHASE_LOBBY, 0);
}

/* A sealed cave is good for one countdown: after that it has been seen. */
static cc_status set_up_unseen(room *self, cc_error *err) {
    contest *state = self->mode_state;
    cc_status status = CC_OK;
    if (self->cave.ref.sealed && state->cave_seen) {
        cave_ref next;
        status = catalog_pick(self->host->catalog, self->cave.ref.set_id, 0, &next, err);
        if (!status)
            status = round_change_cave(self, &next, err);
    }
    state->cave_seen = true;
    return status ? status : round_set_up(self, secret_seed(), err);
}

static void start_if_ready(room *self) {
    if (!is_between_games(self) || !all_are_ready(self))
        return;
    seat *awaited = absence_awaited(self);
    if (awaited) {
        seats_lapse(self, awaited); /* which leads here again */
        return;
    }
    cc_error err;
    if (set_up_unseen(self, &err) == CC_OK) {
        room_set_phase(self, PHASE_COUNTDOWN, COUNTDOWN_MS);
        return;
    }
    /* Such as a cave with no room for this many players: the owner can choose another. */
    for (int i = 0; i < self->state.capacity; i++) {
        player_link *link = self->connections[i].link;
        if (link)
            link->refuse(link, err.message);
    }
    ask_everyone_again(self);
    return_to_lobby(self);
}

static void review_readiness(room *self) {
    self->changed = true;
    bool lineup_stands =
        all_are_ready(self) && seats_count_occupied(self) == self->state.round.seat_count;
    if (self->state.phase == PHASE_COUNTDOWN && !lineup_stands)
        return_to_lobby(self);
    start_if_ready(self);
}

static void on_seats_changed(room *self) {
    for (seat *place = self->state.seats; place < self->state.seats + self->state.capacity; place++)
        if (!seats_is_present(self, place) && !resume_awaits(self, place))
            place->ready = false;
    review_readiness(self);
    /* The room is about to close, and those who had finished still deserve their result. */
    if (self->state.phase == PHASE_PLAYING && seats_count_players(self) == 0)
        round_abandon(self);
}

/* Someone has left, and the match will learn of it on their next tick. */
static bool is_retirement_due(const room *self) {
    const cc_standing *standings = cc_match_standings(game_match(self->game));
    for (int i = 0; i < self->state.round.seat_count; i++)
        if (standings[i].status == CC_SEAT_PLAYING &&
            self->state.seats[self->state.round.room_seats[i]].match_seat != i)
            return true;
    return false;
}

/* The last player to leave stayed longest, even if the one before went within the same tick. */
static void on_seat_leaving(room *self, const seat *place) {
    if (self->state.phase != PHASE_PLAYING || place->match_seat == NO_SEAT ||
        seats_count_occupied(self) > 1 || !is_retirement_due(self))
        return;
    const cc_match *match = game_match(self->game);
    while (!game_is_over(self->game) &&
           (is_retirement_due(self) || cc_match_next_ms(match) == cc_match_time_ms(match)))
        game_force_tick(self->game);
}

static cc_status open_contest(room *self, const room_options *options, cc_error *err) {
    (void)options;
    return round_preview(self, err);
}

static void begin_play(room *self) {
    room_set_phase(self, PHASE_PLAYING, 0);
}

static void on_finished(room *self, game_record *record) {
    (void)record;
    ask_everyone_again(self);
    room_set_phase(self, PHASE_RESULT, 0);
}

static cc_status on_ready(room *self, seat *sender, const room_message *message, cc_error *err) {
    if (self->state.phase == PHASE_PLAYING)
        return cc_fail(err, CC_CONFLICT, "the game has already begun");
    sender->ready = message->ready;
    review_readiness(self);
    return CC_OK;
}

static cc_status on_add_bot(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    cc_status status = require_between_games(self, err);
    return status ? status : seats_add_bot(self, message->add_bot, err);
}

static cc_status on_kick(room *self, seat *sender, const room_message *message, cc_error *err) {
    seat *place = &self->state.seats[message->kick_seat];
    if (!place->taken || place == sender)
        return cc_fail(err, CC_CONFLICT, "there is nobody to remove from that seat");
    if (round_is_rated(self) && place->match_seat != NO_SEAT)
        return cc_fail(err, CC_CONFLICT, "wait for the rated game to end");
    if (place->awaited) /* a stand-in may free the seat, but not bar the room's owner */
        seats_lapse(self, place);
    else
        seats_kick(self, place, "the room's owner removed you");
    return CC_OK;
}

static cc_status on_choose(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    const char *set = message->choose.set;
    int level = message->choose.level ? message->choose.level : self->state.level;
    int number = message->choose.cave || set ? message->choose.cave : self->cave.ref.number;
    cave_ref cave;
    cc_status status = require_between_games(self, err);
    if (!status)
        status = catalog_pick(self->host->catalog, set ? set : self->cave.ref.set_id, number, &cave,
                              err);
    if (!status)
        status = cave_check_start(cave.cave, cc_mode_find(self->mode->rules), level,
                                  self->mode->min_players, err);
    if (!status)
        status = round_change_cave(self, &cave, err);
    if (status)
        return status;
    self->state.level = level;
    ((contest *)self->mode_state)->cave_seen = false;
    ask_everyone_again(self);
    return_to_lobby(self);
    return CC_OK;
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_READY, .handle = on_ready},
    {.type = MESSAGE_ADD_BOT, .handle = on_add_bot, .owner_only = true},
    {.type = MESSAGE_KICK, .handle = on_kick, .owner_only = true},
    {.type = MESSAGE_CHOOSE, .handle = on_choose, .owner_only = true},
    {0},
};

#define CONTEST(mode_name, set, is_rated)                                                          \
    {                                                                                              \
        .name = (mode_name), .game = "caves", .rules = (mode_name), .default_set = (set),          \
        .rated = (is_rated), .min_players = 2, .max_players = CC_MAX_PLAYERS,                      \
        .state_size = sizeof(contest), .state_fields = STATE_FIELDS, .stored_name = (mode_name),   \
        .actions = ACTIONS, .open = open_contest, .finished = on_finished,                         \
        .admits = is_between_games, .seats_changed = on_seats_changed,                             \
        .seat_leaving = on_seat_leaving, .phase_ended = begin_play,                                \
    }

const room_mode RACE_MODE = CONTEST("race", "races", true);
const room_mode COOP_MODE = CONTEST("coop", "arenas", false);
const room_mode VERSUS_MODE = CONTEST("versus", "arenas", true);
