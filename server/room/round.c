#include "server/room/round.h"

#include <assert.h>
#include <string.h>

#include "core/rules/cave_scene.h"
#include "core/wire/record.h"
#include "server/base/log.h"
#include "server/caves/days.h"
#include "server/replay/standings_json.h"
#include "server/room/documents.h"
#include "server/room/pars/pars.h"
#include "server/room/seats.h"

/* The standings are far bigger than a tick, and boards carry live scores anyway. */
enum { STANDINGS_INTERVAL_MS = 1000 };
/* About what a game takes in the store, and each run of equal inputs in it. */
enum { STORED_GAME_BYTES = 1024, STORED_RUN_BYTES = 4 };
/* Everyone has the same luck on a daily cave: that with which the generator won it. */
enum { DAILY_SEED = 0 };

static const cc_input RETIRE = {.buttons = CC_BUTTON_RETIRE};

static seat *seat_playing(room *self, int match_seat) {
    seat *place = &self->state.seats[self->state.round.room_seats[match_seat]];
    return place->taken && place->match_seat == match_seat ? place : NULL;
}

static cc_input live_input(room *self, seat *place, int64_t due_ms) {
    const cc_match *match = game_match(self->game);
    cc_place at = cc_match_place(match, place->match_seat);
    seat_connection *from = seats_connection(self, place);
    if (from->bot)
        return cc_bot_think_on(from->bot, cc_match_board(match, at.board), at.player);
    cc_input numbered;
    if (forecasts_take_input(self, place, &numbered))
        return numbered;
    if (self->mode->read_input)
        return self->mode->read_input(self, place);
    return keys_take_input(&from->keys, due_ms, game_tick_ms(self->game, at.board),
                           self->cave.ref.cave->settings.diagonal_movement);
}

static bool read_inputs(void *context, int board, int64_t due_ms, cc_input *inputs) {
    room *self = context;
    room_round *round = &self->state.round;
    const cc_match *match = game_match(self->game);
    bool scripted = round->scripted && cc_playback_next(&self->playback, match, inputs);
    if (game_is_skipping(self->game) && !round->retiring)
        return scripted;
    for (int i = 0; i < round->seat_count; i++) {
        if (cc_match_place(match, i).board != board)
            continue;
        seat *place = seat_playing(self, i);
        if (round->retiring || (!place && !round->scripted))
            inputs[i] = RETIRE;
        else if (place)
            inputs[i] = live_input(self, place, due_ms);
        if (!round->touched && place && (inputs[i].direction || inputs[i].buttons)) {
            round->touched = true;
            self->marks.state_stored = false;
        }
    }
    /* A recording that has run out ends the game, unless someone is playing on. */
    return !round->scripted || scripted || seats_count_players(self) > 0;
}

static bool is_news(const cc_standing *now, const cc_standing *before) {
    return now->rank != before->rank || now->status != before->status ||
           now->deaths != before->deaths;
}

static void publish_standings(room *self) {
    room_round *round = &self->state.round;
    memcpy(self->shown.standings, cc_match_standings(game_match(self->game)),
           (size_t)round->seat_count * sizeof(cc_standing));
    self->shown.standings_ms = room_now_ms(self);
    publisher_document(&self->out, "standings", standings_document(self));
}

static void show_lead(room *self, cc_lead lead) {
    if (!lead_is_news(lead, self->shown.lead, room_now_ms(self) - self->shown.lead_ms))
        return;
    self->shown.lead = lead;
    self->shown.lead_ms = room_now_ms(self);
    publisher_document(&self->out, "lead", lead_json(lead, self->state.round.room_seats));
}

static void follow_standings(room *self) {
    show_lead(self, cc_match_lead(game_match(self->game)));
    room_round *round = &self->state.round;
    const cc_standing *standings = cc_match_standings(game_match(self->game));
    if (memcmp(standings, self->shown.standings, (size_t)round->seat_count * sizeof *standings) ==
        0)
        return;
    if (self->mode->standings_changed)
        self->mode->standings_changed(self);
    bool due = game_is_over(self->game) ||
               (round->seat_count > 1 &&
                room_now_ms(self) - self->shown.standings_ms >= STANDINGS_INTERVAL_MS);
    for (int i = 0; i < round->seat_count; i++)
        due |= is_news(&standings[i], &self->shown.standings[i]);
    if (due)
        publish_standings(self);
}

/* Such as a run of retries before the miner has even appeared. */
static bool nothing_happened(const room *self, const game_record *record) {
    if (!record->cave || self->state.round.seat_count > 1 || record->unlocked_cave)
        return false;
    const cc_scene *scene = cc_match_scene(record->match, 0);
    return cc_match_standings(record->match)->status != CC_SEAT_EXITED &&
           (!self->state.round.touched || scene->counters[CC_COUNTER_STATE] == CC_CAVE_WAITING);
}

static int64_t stored_bytes(const cc_match *match) {
    int64_t bytes = STORED_GAME_BYTES;
    for (int i = 0; i < cc_match_setup_of(match)->seat_count; i++)
        bytes +=
            cc_match_moves(match, i) ? cc_match_moves(match, i)->run_count * STORED_RUN_BYTES : 0;
    return bytes;
}

/* A ranked game is saved whatever the quota, or a loser could dodge the loss. None begins once the
 * quota is used up. */
static void save(room *self, const game_record *record) {
    const room_host *host = self->host;
    self->state.save.progress = SAVE_PENDING;
    self->state.save.round = record->round;
    self->marks.state_stored = false;
    self->changed = true;
    cc_error err;
    if (!record->ranked && quotas_check(host->quotas, self->quota_address, &err)) {
        room_report_saved(self, record->round, NULL, err.message);
        return;
    }
    quotas_charge(host->quotas, self->quota_address, stored_bytes(record->match));
    host->recorder.save(host->recorder.context, record);
}

void round_finish(room *self) {
    room_renew_permit(self, NULL); /* a daily cave's day may have ended during the game */
    game_record record = {
        .room_id = self->state.id,
        .round = self->state.round.number,
        .match = game_match(self->game),
        .cave = room_cave(self),
        .lineup = self->state.round.lineup,
        .seat_numbers = self->state.round.room_seats,
        .ranked = self->state.round.ranked,
        .unlisted = self->state.visibility == ROOM_UNLISTED,
        .by_program = self->state.round.lineup[0].bot == BOT_REMOTE && !self->state.unranked &&
                      !self->state.round.scripted,
    };
    self->mode->finished(self, &record);
    if (record.match && !self->state.unrecorded && !nothing_happened(self, &record))
        save(self, &record);
}

static void on_advanced(void *context) {
    room *self = context;
    follow_standings(self);
    if (self->mode->ticked)
        self->mode->ticked(self);
    if (game_is_over(self->game))
        round_finish(self);
    room_publish(self);
}

bool round_is_rated(const room *self) {
    return self->mode->rated && self->state.round.ranked && self->state.phase == PHASE_PLAYING;
}

void round_abandon(room *self) {
    assert(self->game);
    self->state.round.retiring = true;
    while (!game_is_over(self->game))
        game_force_tick(self->game);
    follow_standings(self);
    round_finish(self);
}

static void clear(room *self) {
    game_destroy(self->game);
    self->game = NULL;
    self->playback = (cc_playback){0};
    show_lead(self, (cc_lead){0});
    self->shown = (shown_game){0};
    self->state.round = (room_round){.number = self->state.round.number};
    for (int i = 0; i < self->state.capacity; i++)
        self->state.seats[i].match_seat = NO_SEAT;
    self->changed = true;
}

/* Anyone can publish a costly cave, so a ranked game on one may be slowed too, and is then no
 * longer a fair record. An expedition costs next to nothing. */
static int64_t spend(void *context, int64_t work, int64_t next_in_ms) {
    room *self = context;
    if (!self->host->budget || !room_cave(self))
        return 0;
    int64_t longer_ms = tick_budget_spend(self->host->budget, room_now_ms(self), work) - next_in_ms;
    bool spared =
        self->referee || (self->state.round.ranked && self->cave.ref.origin != CAVE_PUBLISHED);
    if (longer_ms <= 0 || spared)
        return 0;
    self->changed |= self->state.round.ranked;
    self->state.round.ranked = false;
    return longer_ms;
}

static int slowdown_of(const room *self) {
    return self->state.half_speed ? 2 : 1;
}

cc_status round_continue(room *self, cc_match *match, cc_error *err) {
    assert(!self->game);
    game_hooks hooks = {read_inputs, on_advanced, spend, self, self->host->ticks};
    cc_status status = game_create(match, slowdown_of(self), &self->out, hooks, &self->game, err);
    if (status)
        return status;
    show_lead(self, cc_match_lead(game_match(self->game)));
    publish_standings(self);
    return CC_OK;
}

/* Inputs and forecasts name their round, so those for the boards as they were are then ignored. */
static void renumber(room *self) {
    self->state.round.number++;
    self->changed = true;
}

cc_status round_replace_match(room *self, cc_match *match, cc_error *err) {
    game_destroy(self->game);
    self->game = NULL;
    cc_status status = round_continue(self, match, err);
    if (status)
        clear(self);
    else
        renumber(self);
    return status;
}

void round_set_half_speed(room *self, bool on) {
    if (self->state.half_speed == on)
        return;
    self->state.half_speed = on;
    if (self->game)
        game_set_slowdown(self->game, slowdown_of(self));
    renumber(self);
}

static cc_status create_game(room *self, cc_match_setup setup, cc_error *err) {
    setup.cave = self->cave.owned;
    cc_match *match;
    cc_status status = cc_match_create(&setup, &match, err);
    if (!status)
        status = round_continue(self, match, err);
    if (status) {
        clear(self);
        return status;
    }
    self->state.round.number++;
    return CC_OK;
}

static cc_match_setup own_setup(const room *self, uint32_t seed, int seat_count) {
    return (cc_match_setup){.mode = cc_mode_find(self->mode->rules),
                            .level = self->state.level,
                            .seed = seed,
                            .seat_count = seat_count,
                            .carried = self->state.carried};
}

cc_status round_set_up(room *self, uint32_t seed, cc_error *err) {
    cc_status status = room_renew_permit(self, err);
    if (status)
        return status;
    clear(self);
    room_round *round = &self->state.round;
    bool has_quota = self->referee || !quotas_check(self->host->quotas, self->quota_address, NULL);
    round->ranked = !self->state.unranked && has_quota;
    for (int i = 0; i < self->state.capacity; i++) {
        if (!seat_is_occupied(&self->state.seats[i]))
            continue;
        round_hand_over(self, &self->state.seats[i], round->seat_count++);
        round->ranked &= !self->state.seats[i].who.bot;
    }
    pars_request(self->host->pars, &self->cave.ref, self->state.level, self->quota_address);
    if (cave_is_daily(room_cave(self)) && !self->referee)
        seed = DAILY_SEED;
    return create_game(self, own_setup(self, seed, round->seat_count), err);
}

cc_status round_preview(room *self, cc_error *err) {
    clear(self);
    if (self->cave.ref.sealed) {
        cc_write_boards(&self->out.records, publisher_stamp_now(&self->out), 0);
        publisher_document(&self->out, "standings", NULL);
        return CC_OK;
    }
    return create_game(self, own_setup(self, 0, self->mode->min_players), err);
}

cc_status round_keep_script(room *self, const game_script *script, cc_error *err) {
    assert(!self->state.round.scripted); /* or its playback would borrow the one that goes */
    script_destroy(self->script);
    self->marks.cave_stored = false;
    return script_copy(script, &self->script, err);
}

cc_status round_set_up_script(room *self, cc_error *err) {
    const game_script *script = self->script;
    assert(script);
    clear(self);
    room_round *round = &self->state.round;
    round->scripted = true;
    round->seat_count = script->seat_count;
    for (int i = 0; i < script->seat_count; i++) {
        round->lineup[i] = script->lineup[i];
        round->room_seats[i] = i;
    }
    self->state.level = script->level;
    self->playback = script_playback(script);
    return create_game(self, script_setup(script, NULL), err);
}

void round_hand_over(room *self, seat *place, int match_seat) {
    assert(place->taken && match_seat >= 0 && match_seat < self->state.round.seat_count);
    room_round *round = &self->state.round;
    int number = seats_number(self, place);
    /* A scripted seat that was shown under this number takes the one that falls free. */
    if (round->scripted)
        round->room_seats[number] = round->room_seats[match_seat];
    round->room_seats[match_seat] = number;
    round->lineup[match_seat] = place->who;
    place->match_seat = match_seat;
    if (round->scripted && self->game) /* they still have the recording's name there */
        publish_standings(self);
}

cc_status round_change_cave(room *self, const cave_ref *cave, cc_error *err) {
    cave_copy next = {0};
    cc_status status = cave_copy_set(&next, cave, err);
    if (status)
        return status;
    clear(self);
    cave_copy_free(&self->cave);
    self->cave = next;
    self->marks.cave_stored = false;
    return CC_OK;
}

void round_give_up(room *self, const cc_error *err) {
    log_warn("closing room %s: %s", self->state.id, err->message);
    room_set_phase(self, PHASE_LOBBY, 0);
    room_close(self);
}
