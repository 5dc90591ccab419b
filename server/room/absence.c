#include "server/room/absence.h"

#include "server/room/seats.h"

seat *absence_awaited(room *self) {
    for (int i = 0; i < self->state.capacity; i++)
        if (self->state.seats[i].awaited)
            return &self->state.seats[i];
    return NULL;
}

static bool may_be_awaited(room *self, const seat *place) {
    return seats_number(self, place) == self->state.owner && seat_is_occupied(place) &&
           self->mode->admits && self->mode->admits(self) && !absence_awaited(self) &&
           self->may_await(self->keeper, seats_connection(self, place)->last_address);
}

/* Of those whose time is up. Whoever went first must be seen to leave a game first. */
static seat *longest_overdue(room *self) {
    seat *longest = NULL;
    for (int i = 0; i < self->state.capacity; i++) {
        seat *place = &self->state.seats[i];
        int64_t hold_ms = place->awaited ? OWNER_WAIT_MS : SEAT_HOLD_MS;
        if (place->taken && !seats_is_present(self, place) &&
            room_now_ms(self) - place->away_since_ms >= hold_ms &&
            (!longest || place->away_since_ms < longest->away_since_ms))
            longest = place;
    }
    return longest;
}

void absence_review(room *self) {
    for (seat *place; (place = longest_overdue(self));) {
        if (may_be_awaited(self, place)) {
            place->awaited = true;
            self->state.active_ms = room_now_ms(self); /* or idleness could cut the wait short */
            seats_announce(self);
        } else {
            seats_lapse(self, place);
        }
    }
}
