#include "server/tournament/live/games.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/tournament/live/pool.h"
#include "server/tournament/live/referee.h"

enum { FRESH_RETRY_MS = 500 };

live_game *games_find(const tournament *event, int number) {
    live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        if (each->shown.number == number)
            return each;
    }
    return NULL;
}

feed *games_feed(const tournament *event, int number, tournament_audience audience) {
    const live_game *found = games_find(event, number);
    bool announced = number <= event->views[AUDIENCE_PUBLIC].state.last_game_number;
    if (!found || (audience == AUDIENCE_PUBLIC && found->tape.size == 0 && !announced))
        return NULL;
    return found->shown.feeds[audience];
}

static void on_public_flush(void *context) {
    live_game *self = context;
    feed *shown = self->taping.source;
    if (self->room)
        feed_set_extra_viewers(room_feed(self->room), feed_viewers(shown));
    cc_span news = feed_read(shown, &self->tape_cursor);
    if (news.size > 0 && self->tape.size <= TAPE_MAX_BYTES)
        cc_buffer_append(&self->tape, news.bytes, news.size);
}

static void discard(live_game *self) {
    if (self->room)
        duel_disown(self->room);
    feed_unlisten(&self->taping);
    feed_delay_destroy(self->delay);
    cc_buffer_free(&self->tape);
    free(self);
}

static void close_game(void *context) {
    live_game *self = context;
    tournament *event = self->event;
    if (event->observer_state)
        event->config->observer->game_closed(event->observer_state, &self->shown);
    TAILQ_REMOVE(&event->games, self, link);
    discard(self);
}

void games_close_all(tournament *event) {
    for (live_game *each = TAILQ_FIRST(&event->games), *next; each; each = next) {
        next = TAILQ_NEXT(each, link);
        close_game(each);
    }
}

static void fill_in_players(live_game *self, tournament *event, int index, int number) {
    const cc_pairing *pairing = cc_bracket_pairing(event->state.bracket, index);
    self->event = event;
    referee_assign(self);
    self->taping = (feed_listener){.on_flush = on_public_flush, .context = self};
    self->shown = (tournament_game){.number = number,
                                    .match = index + 1,
                                    .side = cc_side_name(pairing->side),
                                    .round = pairing->round};
    game_feed_id(event->id, self->shown.number, self->shown.feed_id);
    text_copy(self->referee.game_id, sizeof self->referee.game_id, self->shown.feed_id);
    for (int slot = 0; slot < 2; slot++) {
        const entrant *seated = &event->state.entrants[pairing->players[slot]];
        self->referee.players[slot] = seated->who;
        self->wins[slot] = cc_pairing_wins(pairing, slot);
        self->shown.entrants[slot] = seated->id;
        self->shown.seeds[slot] = pairing->players[slot] + 1;
        text_copy(self->shown.names[slot], sizeof self->shown.names[slot], seated->who.name);
    }
}

static cc_status open_feeds(live_game *self, cc_error *err) {
    cc_status status =
        feed_delay_create(self->event->config->host->clock, room_feed(self->room),
                          tournament_delay_ms(self->event), close_game, self, &self->delay, err);
    if (status)
        return status;
    self->shown.feeds[AUDIENCE_CASTER] = room_feed(self->room);
    self->shown.feeds[AUDIENCE_PUBLIC] = feed_delay_output(self->delay);
    feed_listen(self->shown.feeds[AUDIENCE_PUBLIC], &self->taping);
    return CC_OK;
}

static void add_game(live_game *self) {
    tournament *event = self->event;
    TAILQ_INSERT_TAIL(&event->games, self, link);
    if (event->observer_state)
        event->config->observer->game_opened(event->observer_state, &self->shown);
}

static void claim_restored(tournament *event, open_game logged) {
    live_game *self = calloc(1, sizeof *self);
    if (!self)
        return;
    fill_in_players(self, event, logged.pairing, logged.number);
    self->room = duel_find_restored(event->config->rooms, &self->referee);
    if (self->room) /* first, so that the public's feed never has the room's own id */
        duel_claim(self->room, &self->referee);
    if (self->room && open_feeds(self, NULL) == CC_OK)
        add_game(self);
    else
        discard(self);
}

/* Backwards, since a game that had ended leaves the list as it is claimed. */
void games_claim_restored(tournament *event) {
    for (int i = event->state.game_count - 1; i >= 0; i--)
        if (i < event->state.game_count && !games_find(event, event->state.games[i].number))
            claim_restored(event, event->state.games[i]);
}

static cc_status open_room(live_game *self, const pool_cave *choice, cc_error *err) {
    const tournaments_config *config = self->event->config;
    const tournament_settings *settings = &self->event->state.settings;
    cave_copy cave = {0};
    room_options options = {.mode = settings->mode,
                            .visibility = ROOM_HIDDEN,
                            .cave = &cave.ref,
                            .level = settings->level,
                            .details = &self->referee};
    cc_status status = pool_load_cave(tournament_pool_source(self->event), choice, &cave, err);
    if (!status)
        status = directory_open(config->rooms, &options, &self->room, err);
    cave_copy_free(&cave);
    return status ? status : open_feeds(self, err);
}

/* A game whose fresh cave is still being generated is left for a later try. */
static cc_status open_game_of(tournament *event, int index, cc_error *err) {
    const tournament_settings *settings = &event->state.settings;
    const cc_pairing *pairing = cc_bracket_pairing(event->state.bracket, index);
    const pool_cave *cave =
        &settings->caves[(pairing->stage + cc_pairing_next_place(pairing)) % settings->cave_count];
    live_game *self = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    fill_in_players(self, event, index, event->state.last_game_number + 1);
    cc_status status = open_room(self, cave, err);
    if (!status) {
        cJSON *entry = game_entry_create("game_opened", &self->shown);
        pool_cave played = pool_cave_of(room_cave(self->room));
        cJSON_AddItemToObject(entry, "cave", pool_cave_json(&played));
        status = tournament_record(event, entry, err);
    }
    if (status) {
        bool generating =
            status == CC_CONFLICT && !self->room && strcmp(cave->set, FRESH_SET_ID) == 0;
        discard(self);
        if (generating && !event->step.pending)
            wakeup_in(&event->step, FRESH_RETRY_MS);
        return generating ? CC_OK : status;
    }
    add_game(self);
    return CC_OK;
}

static void record_because(tournament *event, cJSON *entry, const char *reason) {
    cc_error err;
    cJSON_AddStringToObject(entry, "reason", reason);
    if (tournament_record(event, entry, &err))
        log_error("tournament %s: %s", event->id, err.message);
}

static void open_due_games(tournament *event) {
    const ledger *state = &event->state;
    int next[CC_MAX_ENTRANTS];
    cc_bracket_next_pairings(state->bracket, next);
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        if (each->room)
            next[each->shown.seeds[0] - 1] = next[each->shown.seeds[1] - 1] = CC_NOBODY;
    }
    for (int index = 0; index < ledger_match_count(state) && !state->paused; index++) {
        const cc_pairing *pairing = cc_bracket_pairing(state->bracket, index);
        cc_error err;
        if (cc_pairing_is_playable(pairing) && next[pairing->players[0]] == index &&
            next[pairing->players[1]] == index && open_game_of(event, index, &err))
            record_because(event, entry_create("pause"), err.message);
    }
}

static void drop_games_without_rooms(tournament *event) {
    for (int i = event->state.game_count - 1; i >= 0; i--) {
        int number = event->state.games[i].number;
        const live_game *found = games_find(event, number);
        if (found && found->room)
            continue;
        cJSON *entry = entry_create("game_dropped");
        cJSON_AddNumberToObject(entry, "game", number);
        record_because(event, entry, found ? "its room closed" : "the server restarted");
    }
}

static void follow_ledger(const live_game *self) {
    const ledger *state = &self->event->state;
    const open_game *wanted = ledger_game(state, self->shown.number);
    if (wanted)
        duel_continue(self->room, state->paused || wanted->paused);
    else
        duel_call_off(self->room);
}

void games_reconcile(tournament *event) {
    if (!event->state.bracket)
        return;
    drop_games_without_rooms(event);
    if (!directory_is_draining(event->config->rooms))
        open_due_games(event);
    live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        if (each->room)
            follow_ledger(each);
    }
}
