#include "server/tournament/live/identities.h"

#include "server/tournament/ledger/qualifier.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/tries.h"

static void erase_from_ledger(erasure gone, ledger *state) {
    for (entrant *each = state->entrants; each < state->entrants + state->entrant_count; each++)
        if (erase_from_player(gone, &each->who))
            entrant_note_name(each);
    for (int place = 0; place < state->caster_count; place++)
        erase_from_player(gone, &state->casters[place].who);
    for (int place = 0; state->qualifier && place < state->qualifier->field_count; place++)
        erase_from_player(gone, &state->qualifier->field[place].who);
}

static void erase_from_lines(erasure gone, journal_line *lines, size_t count) {
    for (size_t i = 0; i < count; i++) {
        erase_from_json(gone, lines[i].entry);
        erase_from_json_text(gone, &lines[i].file);
    }
}

static void erase_from_game(erasure gone, live_game *live) {
    for (size_t slot = 0; slot < CC_COUNT_OF(live->referee.players); slot++)
        if (erase_from_player(gone, &live->referee.players[slot]))
            text_copy(live->shown.names[slot], sizeof live->shown.names[slot],
                      live->referee.players[slot].name);
}

static void withdraw(tournament *self, const player *who) {
    int place = ledger_place_of(&self->state, who);
    if (place == CC_NOBODY || self->state.bracket)
        return;
    cJSON *entry = entry_create("remove");
    cJSON_AddNumberToObject(entry, "entrant", self->state.entrants[place].id);
    cJSON_AddStringToObject(entry, "reason", "withdrew");
    tournament_record(self, entry, NULL);
}

void tournament_forget_player(tournament *self, erasure gone) {
    if (!gone.renames)
        withdraw(self, gone.who);
    erase_from_ledger(gone, &self->state);
    erase_from_ledger(gone, &self->change.outcome);
    erase_from_lines(gone, self->log.lines, (size_t)(self->log.count - self->log.forgotten));
    erase_from_lines(gone, &self->log.proposal, 1);
    erase_from_lines(gone, (journal_line *)self->change.held_reports.bytes,
                     self->change.held_reports.size / sizeof(journal_line));
    erase_from_json(gone, self->pinned);
    tries_forget_player(self, gone);
    live_game *live;
    TAILQ_FOREACH(live, &self->games, link) {
        erase_from_game(gone, live);
    }
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++) {
        erase_from_ledger(gone, &self->views[audience].state);
        view_publish(&self->views[audience], self->id);
    }
}

void tournament_number_guests(tournament *self) {
    const accounts *known = self->config->host->accounts;
    for (int place = 0; !self->state.bracket && place < self->state.entrant_count; place++) {
        player guest = self->state.entrants[place].who;
        if (!guest.id[0] || accounts_has(known, guest.id) ||
            !accounts_find_named(known, guest.name))
            continue;
        accounts_fit_name(known, &guest);
        cJSON *entry = entry_create("rename");
        cJSON_AddNumberToObject(entry, "entrant", self->state.entrants[place].id);
        cJSON_AddStringToObject(entry, "player", guest.id);
        cJSON_AddStringToObject(entry, "name", guest.name);
        tournament_record(self, entry, NULL);
    }
}
