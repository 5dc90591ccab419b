#include "server/tournament/live/games.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/tournament/ledger/heats.h"
#include "server/tournament/live/pool.h"
#include "server/tournament/live/referee.h"

enum { FRESH_RETRY_MS = 500 };
/* A round of a cup opens dozens of rooms, which all at once would make other games' ticks late. */
enum { HEATS_OPENED_AT_ONCE = 2, HEAT_OPENING_GAP_MS = 20 };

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
    cJSON_Delete(self->heat);
    free(self);
}

static void close_game(void *context) {
    live_game *self = context;
    tournament *event = self->event;
    if (event->observer_state)
        event->config->observer->game_closed(event->observer_state, &self->shown);
    TAILQ_REMOVE(&event->games, self, link);
    discard(self);
    tournament_wake(event); /* a premiere waits for this */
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
    int players[CC_MAX_PLAYERS], count = ledger_line_up(&event->state, index, players);
    self->shown.player_count = self->referee.player_count = count;
    if (ledger_heat(&event->state, index))
        self->heat = heat_progress_json(&event->state, index);
    for (int slot = 0; !self->heat && slot < 2; slot++)
        self->wins[slot] = cc_pairing_wins(pairing, slot);
    for (int slot = 0; slot < count; slot++) {
        const entrant *seated = &event->state.entrants[players[slot]];
        self->referee.players[slot] = seated->who;
        self->shown.entrants[slot] = seated->id;
        self->shown.seeds[slot] = players[slot] + 1;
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
    room_options options = {.mode = self->heat ? &HEAT_MODE : settings->mode,
                            .capacity = self->shown.player_count,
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

cc_status games_open_unlogged(live_game *game, const room_options *options, cc_error *err) {
    game->taping = (feed_listener){.on_flush = on_public_flush, .context = game};
    cc_status status = directory_open(game->event->config->rooms, options, &game->room, err);
    if (!status)
        status = open_feeds(game, err);
    (status ? discard : add_game)(game);
    return status;
}

/* Counts the games of a match, and goes on from round to round. A cup repeats no cave until it has
 * used the whole pool. */
static int pool_turn(const ledger *state, int index) {
    const cc_pairing *pairing = cc_bracket_pairing(state->bracket, index);
    const cc_heat *heat = ledger_heat(state, index);
    return heat ? pairing->stage * state->settings.cup.heat_games + cc_heat_next_turn(heat)
                : pairing->stage + cc_pairing_next_place(pairing);
}

/* A game whose fresh cave is still being generated is left for a later try. */
static cc_status open_game_of(tournament *event, int index, cc_error *err) {
    const tournament_settings *settings = &event->state.settings;
    const pool_cave *cave =
        &settings->caves[pool_turn(&event->state, index) % settings->cave_count];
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

static bool is_due(const ledger *state, int index, const bool *in_a_room) {
    int players[CC_MAX_PLAYERS], count = ledger_line_up(state, index, players);
    for (int slot = 0; slot < count; slot++)
        if (in_a_room[players[slot]])
            return false;
    return count > 0;
}

static void open_due_heats(tournament *event) {
    const ledger *state = &event->state;
    bool in_a_room[CC_MAX_ENTRANTS] = {0};
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        for (int slot = 0; each->room && slot < each->shown.player_count; slot++)
            in_a_room[each->shown.seeds[slot] - 1] = true;
    }
    int last_to_open = state->last_game_number + HEATS_OPENED_AT_ONCE;
    for (int index = 0; index < ledger_match_count(state) && !state->paused; index++) {
        if (!is_due(state, index, in_a_room))
            continue;
        if (state->last_game_number == last_to_open) {
            wakeup_in(&event->step, HEAT_OPENING_GAP_MS);
            return;
        }
        cc_error err;
        if (open_game_of(event, index, &err))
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
        (cc_format_has_heats(event->state.settings.format) ? open_due_heats
                                                           : open_due_games)(event);
    live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        if (each->room)
            follow_ledger(each);
    }
}
