#include "server/room/round.h"

#include <string.h>

#include "core/wire/record.h"
#include "server/base/log.h"
#include "server/room/documents.h"
#include "server/room/seats.h"

/* The standings are far bigger than a tick, and boards carry live scores anyway. */
enum { STANDINGS_INTERVAL_MS = 1000 };

static const cc_input RETIRE = {.buttons = CC_BUTTON_RETIRE};

static seat *seat_playing(room *self, int match_seat) {
    seat *place = &self->seats[self->round.room_seats[match_seat]];
    return place->taken && place->match_seat == match_seat ? place : NULL;
}

static cc_input live_input(room *self, seat *place, int64_t due_ms) {
    const cc_match *match = game_match(self->round.game);
    cc_place at = cc_match_place(match, place->match_seat);
    const cc_scene *scene = cc_match_scene(match, at.board);
    if (place->bot)
        return cc_bot_think(place->bot, scene, at.player);
    if (self->mode->read_input)
        return self->mode->read_input(self, place);
    return keys_take_input(&place->keys, due_ms, scene->next_tick_ms,
                           self->cave.ref.cave->settings.diagonal_movement);
}

static bool read_inputs(void *context, int board, int64_t due_ms, cc_input *inputs) {
    room *self = context;
    room_round *round = &self->round;
    const cc_match *match = game_match(round->game);
    bool scripted = round->script && cc_playback_next(&round->playback, match, inputs);
    if (game_is_skipping(round->game) && !round->retiring)
        return scripted;
    for (int i = 0; i < round->seat_count; i++) {
        if (cc_match_place(match, i).board != board)
            continue;
        seat *place = seat_playing(self, i);
        if (round->retiring || (!place && !round->script))
            inputs[i] = RETIRE;
        else if (place)
            inputs[i] = live_input(self, place, due_ms);
        round->touched |= place && (inputs[i].direction || inputs[i].buttons);
    }
    /* A recording that has run out ends the game, unless someone is playing on. */
    return !round->script || scripted || seats_count_players(self) > 0;
}

static bool is_news(const cc_standing *now, const cc_standing *before) {
    return now->rank != before->rank || now->status != before->status ||
           now->deaths != before->deaths;
}

static void publish_standings(room *self) {
    room_round *round = &self->round;
    memcpy(round->shown, cc_match_standings(game_match(round->game)),
           (size_t)round->seat_count * sizeof(cc_standing));
    round->shown_ms = room_now_ms(self);
    publisher_document(&self->out, "standings", standings_document(self));
}

static void follow_standings(room *self) {
    room_round *round = &self->round;
    const cc_standing *standings = cc_match_standings(game_match(round->game));
    if (memcmp(standings, round->shown, (size_t)round->seat_count * sizeof *standings) == 0)
        return;
    if (self->mode->standings_changed)
        self->mode->standings_changed(self);
    bool due =
        game_is_over(round->game) ||
        (round->seat_count > 1 && room_now_ms(self) - round->shown_ms >= STANDINGS_INTERVAL_MS);
    for (int i = 0; i < round->seat_count; i++)
        due |= is_news(&standings[i], &round->shown[i]);
    if (due)
        publish_standings(self);
}

static void finish(room *self) {
    game_record record = {
        .room_id = self->id,
        .round = self->round.number,
        .match = game_match(self->round.game),
        .cave = self->cave.owned ? &self->cave.ref : NULL,
        .lineup = self->round.lineup,
        .seat_numbers = self->round.room_seats,
        .ranked = self->round.ranked,
    };
    self->mode->finished(self, &record);
    if (!record.match)
        return;
    self->save.state = SAVE_PENDING;
    self->save.round = record.round;
    self->changed = true;
    self->host->recorder.save(self->host->recorder.context, &record);
}

static void on_advanced(void *context) {
    room *self = context;
    follow_standings(self);
    if (self->mode->ticked)
        self->mode->ticked(self);
    if (game_is_over(self->round.game))
        finish(self);
    room_publish(self);
}

bool round_is_rated(const room *self) {
    return self->mode->rated && self->round.ranked && self->phase == PHASE_PLAYING;
}

void round_abandon(room *self) {
    self->round.retiring = true;
    while (!game_is_over(self->round.game))
        game_force_tick(self->round.game);
    follow_standings(self);
    finish(self);
}

static void clear(room *self) {
    game_destroy(self->round.game);
    self->round = (room_round){.number = self->round.number};
    for (int i = 0; i < self->capacity; i++)
        self->seats[i].match_seat = NO_SEAT;
    self->changed = true;
}

static cc_status create_game(room *self, cc_match_setup setup, cc_error *err) {
    setup.cave = self->cave.owned;
    cc_match *match;
    cc_status status = cc_match_create(&setup, &match, err);
    if (!status)
        status = game_create(match, &self->out,
                             (game_hooks){read_inputs, on_advanced, self, self->host->ticks},
                             &self->round.game, err);
    if (status) {
        clear(self);
        return status;
    }
    self->round.number++;
    publish_standings(self);
    return CC_OK;
}

static cc_match_setup own_setup(const room *self, uint32_t seed, int seat_count) {
    return (cc_match_setup){.mode = cc_mode_find(self->mode->rules),
                            .level = self->level,
                            .seed = seed,
                            .seat_count = seat_count,
                            .carried = self->carried};
}

cc_status round_set_up(room *self, uint32_t seed, cc_error *err) {
    if (room_host_refuses_games(self->host, err))
        return CC_IO;
    clear(self);
    room_round *round = &self->round;
    round->ranked = !self->unranked;
    for (int i = 0; i < self->capacity; i++) {
        if (!seat_is_occupied(&self->seats[i]))
            continue;
        round_hand_over(self, &self->seats[i], round->seat_count++);
        round->ranked &= !self->seats[i].who.bot;
    }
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

cc_status round_check(const room *self, const cc_cave *cave, int level, cc_error *err) {
    cc_match_setup setup = own_setup(self, 0, self->mode->min_players);
    setup.cave = cave;
    setup.level = level;
    cc_match *match = NULL;
    cc_status status = cc_match_create(&setup, &match, err);
    cc_match_destroy(match);
    return status ? CC_UNSUPPORTED : CC_OK;
}

cc_status round_set_up_script(room *self, const game_script *script, cc_error *err) {
    clear(self);
    room_round *round = &self->round;
    round->script = script;
    round->seat_count = script->seat_count;
    for (int i = 0; i < script->seat_count; i++) {
        round->lineup[i] = script->lineup[i];
        round->room_seats[i] = i;
        round->playback.moves[i] = &script->moves[i];
    }
    self->level = script->level;
    cc_match_setup setup = own_setup(self, script->seed, script->seat_count);
    setup.mode = script->rules;
    setup.rules_version = script->rules_version;
    return create_game(self, setup, err);
}

void round_hand_over(room *self, seat *place, int match_seat) {
    room_round *round = &self->round;
    int number = seats_number(self, place);
    /* A scripted seat that was shown under this number takes the one that falls free. */
    if (round->script)
        round->room_seats[number] = round->room_seats[match_seat];
    round->room_seats[match_seat] = number;
    round->lineup[match_seat] = place->who;
    place->match_seat = match_seat;
}

cc_status round_change_cave(room *self, const cave_ref *cave, cc_error *err) {
    cave_copy next = {0};
    cc_status status = cave_copy_set(&next, cave, err);
    if (status)
        return status;
    clear(self);
    cave_copy_free(&self->cave);
    self->cave = next;
    return CC_OK;
}

void round_give_up(room *self, const cc_error *err) {
    log_warn("closing room %s: %s", self->id, err->message);
    room_set_phase(self, PHASE_LOBBY, 0);
    room_close(self);
}
