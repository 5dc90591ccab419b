/* What can be asked about a server's tournaments without reading one into memory. */
#include "server/tournament/live/games.h"
#include "server/tournament/live/slots.h"

bool tournaments_have(const tournaments *self, const char *id) {
    return slots_index_of(self, id) >= 0;
}

int tournaments_count(const tournaments *self) {
    return self->count;
}

tournament_listing tournaments_at(const tournaments *self, int index) {
    const slot *place = &self->slots[index];
    const tournament *event = tournaments_loaded_at(self, index);
    tournament_listing listing = {.id = place->id, .in_memory = place->event != NULL};
    if (place->damage.message[0])
        listing.damage = place->damage.message;
    else if (event)
        listing.state = ledger_state_name(&event->views[AUDIENCE_PUBLIC].state);
    else if (place->summary)
        listing.state = "finished";
    return listing;
}

cJSON *tournaments_summary_at(const tournaments *self, int index, bool explains) {
    const tournament *event = tournaments_loaded_at(self, index);
    return event ? view_summary_json(&event->views[AUDIENCE_PUBLIC], event->id, explains)
                 : cJSON_CreateRaw(self->slots[index].summary);
}

bool tournaments_expect_at(const tournaments *self, int index, const player *who) {
    const tournament *event = tournaments_loaded_at(self, index);
    const ledger *shown = event ? &event->views[AUDIENCE_PUBLIC].state : NULL;
    return shown && !ledger_is_over(shown) && ledger_place_of(shown, who) != CC_NOBODY;
}

bool tournaments_hold_back(const tournaments *self) {
    for (int i = 0; i < self->count; i++) {
        const tournament *event = tournaments_loaded_at(self, i);
        bool is_to_come =
            event && event->state.settings.starts_at && !ledger_has_started(&event->state);
        if (event && !is_to_come && tournament_delay_ms(event) > 0 &&
            !ledger_is_over(&event->views[AUDIENCE_PUBLIC].state))
            return true;
    }
    return false;
}

static bool owes_an_ending(const tournament *event) {
    const ledger *shown = &event->views[AUDIENCE_PUBLIC].state;
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        int number = each->shown.number;
        if (!ledger_game(&event->state, number) &&
            (ledger_game(shown, number) || number > shown->last_game_number))
            return true;
    }
    return event->change.held_reports.size > 0;
}

bool tournaments_owe_an_ending(const tournaments *self) {
    for (int i = 0; i < self->count; i++)
        if (tournaments_loaded_at(self, i) && owes_an_ending(tournaments_loaded_at(self, i)))
            return true;
    return false;
}

tournament *tournaments_loaded(const tournaments *self, const char *id) {
    int index = slots_index_of(self, id);
    return index < 0 ? NULL : tournaments_loaded_at(self, index);
}
