#include "server/room/identities.h"

#include <string.h>

#include "server/room/seats.h"

bool identities_is_guest(const room *self, const player *who) {
    return who->id[0] && !who->bot && !accounts_has(self->host->accounts, who->id);
}

void identities_join(room *self, player_link *link, const char *token, const player *asked) {
    player owner, who = *asked;
    cc_error err;
    cc_status status = accounts_identify(self->host->accounts, token, &owner, &err);
    if (status) {
        link->end(link, status == CC_IO ? NET_BUSY : NET_KICKED, err.message);
        return;
    }
    memcpy(link->token_hash, asked->hash, sizeof link->token_hash);
    memcpy(who.hash, owner.hash, sizeof who.hash);
    memcpy(who.id, owner.id, sizeof who.id);
    sanctions_impose_name(self->host->sanctions, &who);
    accounts_fit_name(self->host->accounts, &who);
    seats_join(self, link, &who);
}

/* A tournament's game must have the names that its log has, or its archive would not verify. */
static bool names_follow_players(const room *self) {
    return !self->referee;
}

static void review_seat(room *self, seat *place) {
    const accounts *known = self->host->accounts;
    const player_link *link = seats_connection(self, place)->link;
    if (link && accounts_has(known, place->who.id) &&
        !accounts_find_device(known, link->token_hash))
        seats_disconnect(self, place, NET_KICKED, SIGNED_OUT_MESSAGE);
    if (!names_follow_players(self))
        return;
    const player before = place->who;
    accounts_fit_name(known, &place->who);
    self->changed |= strcmp(before.name, place->who.name) != 0;
}

static bool has_person(const seat *place) {
    return seat_is_occupied(place) && place->who.id[0];
}

void identities_review(room *self) {
    int64_t version = accounts_version(self->host->accounts);
    if (self->accounts_version == version)
        return;
    self->accounts_version = version;
    for (int i = 0; i < self->state.capacity; i++)
        if (has_person(&self->state.seats[i]))
            review_seat(self, &self->state.seats[i]);
}

static void review_player_in(room *self, const player *changed) {
    for (seat *place = self->state.seats; place < self->state.seats + self->state.capacity;
         place++) {
        if (!has_person(place) || strcmp(place->who.id, changed->id) != 0)
            continue;
        if (changed->name[0] && names_follow_players(self))
            memcpy(place->who.name, changed->name, sizeof changed->name);
        review_seat(self, place);
        if (place->match_seat != NO_SEAT)
            memcpy(self->state.round.lineup[place->match_seat].name, place->who.name,
                   sizeof place->who.name);
        self->changed = true;
        room_publish(self);
    }
}

void identities_review_player(directory *rooms, const player *changed) {
    for (int i = 0; i < directory_count(rooms); i++)
        review_player_in(directory_at(rooms, i), changed);
}

const player *identities_find_seated(const directory *rooms, const char *player_id) {
    for (int i = 0; i < directory_count(rooms); i++) {
        const room_state *state = &directory_at(rooms, i)->state;
        for (const seat *place = state->seats; place < state->seats + state->capacity; place++)
            if (has_person(place) && strcmp(place->who.id, player_id) == 0)
                return &place->who;
    }
    return NULL;
}

static void erase_in(room *self, erasure gone) {
    room_state *state = &self->state;
    seat *place = gone.renames ? NULL : seats_find(self, gone.who);
    if (!self->referee) /* an alias is the same player only in its tournament */
        gone.aliases = NULL;
    state->unrecorded |= place && state->capacity == 1;
    for (int i = 0; i < state->round.seat_count; i++)
        self->changed |= erase_from_player(gone, &state->round.lineup[i]);
    erasure without_aliases = {.who = gone.who, .renames = gone.renames};
    for (size_t i = 0; i < CC_COUNT_OF(state->kicked); i++)
        self->changed |= erase_from_player(without_aliases, &state->kicked[i]);
    for (size_t i = 0; i < CC_COUNT_OF(state->lapsed); i++)
        self->changed |= erase_from_player(without_aliases, &state->lapsed[i]);
    if (place)
        seats_vacate(self, place, NET_KICKED, "this player has been deleted");
    else if (self->referee && gone.aliases)
        seats_announce(self); /* which takes the names from the referee again */
    if (self->changed)
        room_publish(self);
}

void identities_erase(directory *rooms, erasure gone) {
    for (int i = 0; i < directory_count(rooms); i++)
        erase_in(directory_at(rooms, i), gone);
}
