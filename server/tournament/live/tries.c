#include "server/tournament/live/tries.h"

#include <stdlib.h>

#include "server/room/modes/one_try.h"
#include "server/tournament/ledger/qualifier_json.h"
#include "server/tournament/live/referee.h"

enum { ARRIVAL_S = 30, RESULT_S = 60 };

typedef struct live_try {
    tournament *event;
    int number, place, entrant, cave;
    duel_referee referee;
    room *room; /* NULL once it has closed */
} live_try;

static cJSON *entry_about(const char *type, int number, int entrant_id, int cave) {
    cJSON *entry = entry_create(type);
    cJSON_AddNumberToObject(entry, "try", number);
    cJSON_AddNumberToObject(entry, "entrant", entrant_id);
    cJSON_AddNumberToObject(entry, "cave", cave + 1);
    return entry;
}

cJSON *try_entry_create(const ledger *state, int place, int cave) {
    return entry_about("try_started", state->last_game_number + 1, state->entrants[place].id, cave);
}

static cc_status give_back(const live_try *self, const char *reason) {
    cJSON *entry = entry_about("try_dropped", self->number, self->entrant, self->cave);
    cJSON_AddStringToObject(entry, "reason", reason);
    return tournament_record(self->event, entry, NULL);
}

static duel_timing timing(void *context) {
    const live_try *self = context;
    return (duel_timing){.no_show_s = ARRIVAL_S,
                         .countdown_s = self->event->state.settings.countdown_s,
                         .rest_s = self->referee.players[0].hash[0] ? RESULT_S : 0};
}

static cc_status on_no_show(void *context, int present_slot) {
    (void)present_slot;
    return give_back(context, "the player did not come");
}

static cJSON *result_entry(const void *context, const match_file *file) {
    const live_try *self = context;
    const cc_standing *result = &file->standings[0];
    cJSON *entry = entry_about("try_finished", self->number, self->entrant, self->cave);
    cJSON_AddBoolToObject(entry, "cleared", result->status == CC_SEAT_EXITED);
    cJSON_AddNumberToObject(entry, "time_ms", result->time_ms);
    cJSON_AddNumberToObject(entry, "diamonds", result->diamonds);
    entry_add_hash(entry, self->referee.players[0].hash);
    return entry;
}

static cc_status on_finished(void *context, const game_record *record) {
    const live_try *self = context;
    return referee_log_result(self->event, &self->referee, record, result_entry);
}

static void describe(void *context, cJSON *document) {
    const live_try *self = context;
    const ledger *state = &self->event->state;
    cJSON *json = referee_describe_event(self->event, self->number, document);
    cJSON *own = cJSON_AddObjectToObject(json, "try");
    cJSON_AddNumberToObject(own, "cave", self->cave + 1);
    cJSON_AddBoolToObject(own, "premiere", settings_are_premiere(&state->settings));
    cJSON_AddBoolToObject(own, "unlimited",
                          qualifier_tries_allowed(&state->settings) == TRIES_PER_CAVE_LIMIT);
    cJSON_AddItemToObject(own, "caves", qualifier_own_caves_json(state, self->place));
}

static void on_closed(void *context) {
    live_try *self = context;
    self->room = NULL;
    tournament_wake(self->event);
}

static void discard(tournament *event, int place) {
    live_try *self = event->window.tries[place];
    event->window.tries[place] = NULL;
    if (self && self->room)
        duel_disown(self->room);
    free(self);
}

/* For that entrant's open try, and still without a room. NULL if out of memory. */
static live_try *add_try(tournament *event, int place) {
    const window_runner *own = &event->state.qualifier->runners[place];
    discard(event, place);
    live_try *self = event->window.tries[place] = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    *self = (live_try){.event = event,
                       .number = own->open_try,
                       .place = place,
                       .entrant = event->state.entrants[place].id,
                       .cave = own->open_cave,
                       .referee = {.player_count = 1,
                                   .players = {event->state.entrants[place].who},
                                   .context = self,
                                   .timing = timing,
                                   .no_show = on_no_show,
                                   .finished = on_finished,
                                   .describe = describe,
                                   .closed = on_closed}};
    game_feed_id(event->id, self->number, self->referee.game_id);
    return self;
}

static cc_status open_room(live_try *self, cc_error *err) {
    const ledger *state = &self->event->state;
    cave_copy cave = {0};
    one_try_details details = {&self->referee, (uint32_t)state->qualifier->seed};
    room_options options = {.mode = &ONE_TRY_MODE,
                            .visibility = ROOM_HIDDEN,
                            .cave = &cave.ref,
                            .level = state->settings.level,
                            .details = &details};
    cc_status status = pool_load_cave(tournament_pool_source(self->event),
                                      &state->qualifier->caves[self->cave], &cave, err);
    if (!status)
        status = directory_open(self->event->config->rooms, &options, &self->room, err);
    cave_copy_free(&cave);
    return status;
}

static void follow_ledger(tournament *event, int place) {
    int wanted = event->state.qualifier->runners[place].open_try;
    live_try *self = event->window.tries[place];
    cc_error why = {"its room closed"};
    if (wanted && (!self || self->number != wanted)) {
        self = add_try(event, place);
        if (self)
            open_room(self, &why);
    }
    if (!self)
        return;
    if (wanted && self->room)
        one_try_continue(self->room, event->state.paused);
    else if (wanted)
        give_back(self, why.message);
    else if (self->room)
        duel_call_off(self->room);
    else
        discard(event, place);
}

int tries_reconcile(tournament *event) {
    int count, open = 0;
    qualifier_field(&event->state, &count);
    for (int place = 0; place < count; place++) {
        follow_ledger(event, place);
        open += event->state.qualifier->runners[place].open_try != 0;
    }
    return open;
}

void tries_claim_restored(tournament *event) {
    for (int place = 0; qualifier_is_on(&event->state) && place < event->state.entrant_count;
         place++) {
        live_try *self =
            event->state.qualifier->runners[place].open_try ? add_try(event, place) : NULL;
        if (self)
            self->room = one_try_find_restored(event->config->rooms, &self->referee);
        if (self && self->room)
            one_try_claim(self->room, &self->referee);
        else
            discard(event, place);
    }
}

void tries_close_all(tournament *event) {
    for (int place = 0; place < CC_MAX_ENTRANTS; place++)
        discard(event, place);
}

void tries_end(tournament *event, bool all) {
    for (int place = 0; place < CC_MAX_ENTRANTS; place++) {
        const live_try *self = event->window.tries[place];
        if (self && self->room && (all || one_try_is_interrupted(self->room)))
            one_try_end(self->room);
    }
}

void tries_forget_player(tournament *event, erasure gone) {
    for (int place = 0; place < CC_MAX_ENTRANTS; place++)
        if (event->window.tries[place])
            erase_from_player(gone, &event->window.tries[place]->referee.players[0]);
}

const room *tries_room_of(const tournament *event, int place) {
    const live_try *self = event->window.tries[place];
    return self && self->number == event->state.qualifier->runners[place].open_try ? self->room
                                                                                   : NULL;
}
