#include "server/room/seats.h"

#include "server/room/round.h"
#include <stdio.h>

int seats_number(const room *self, const seat *place) {
    return place ? (int)(place - self->seats) : NO_SEAT;
}

bool seat_is_occupied(const seat *place) {
    return place->taken && place->who.name[0];
}

int seats_count_occupied(const room *self) {
    int count = 0;
    for (int i = 0; i < self->capacity; i++)
        count += seat_is_occupied(&self->seats[i]);
    return count;
}

int seats_count_players(const room *self) {
    int count = 0;
    for (int i = 0; i < self->capacity; i++)
        count += self->seats[i].taken && !self->seats[i].bot;
    return count;
}

seat *seats_find(room *self, const player *who) {
    for (int i = 0; i < self->capacity; i++)
        if (player_is(&self->seats[i].who, who))
            return &self->seats[i];
    return NULL;
}

static int first_free(const room *self) {
    for (int i = 0; i < self->capacity; i++)
        if (!self->seats[i].taken)
            return i;
    return NO_SEAT;
}

static bool was_kicked(const room *self, const player *who) {
    for (int i = 0; i < ROOM_KICKS_REMEMBERED; i++)
        if (player_is(&self->kicked[i], who))
            return true;
    return false;
}

bool seats_would_admit(const room *self, const player *who) {
    return !self->closing && self->mode->admits && self->mode->admits(self) &&
           first_free(self) != NO_SEAT && !was_kicked(self, who);
}

static void announce(room *self) {
    self->changed = self->pings_changed = true;
    if (self->mode->seats_changed)
        self->mode->seats_changed(self);
}

seat *seats_reserve(room *self, const player *who) {
    int number = first_free(self);
    if (number == NO_SEAT)
        return NULL;
    self->seats[number] = (seat){
        .taken = true, .who = *who, .away_since_ms = room_now_ms(self), .match_seat = NO_SEAT};
    return &self->seats[number];
}

static void detach(room *self, seat *place) {
    if (place->link) {
        place->link->room = NULL;
        place->link->seat = NULL;
    }
    place->link = NULL;
    place->away_since_ms = room_now_ms(self);
    keys_release_all(&place->keys);
}

static void end_link(room *self, seat *place, net_failure failure, const char *message) {
    if (place->link)
        place->link->end(place->link, failure, message);
    detach(self, place);
}

static void greet(room *self, seat *place) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "seat");
    cJSON_AddNumberToObject(message, "seat", seats_number(self, place));
    cJSON_AddStringToObject(message, "player", place->who.id);
    place->link->send(place->link, message);
    cJSON_Delete(message);
    place->link->follow(place->link, self->out.feed);
}

static void refuse(const room *self, player_link *link, const player *who) {
    if (was_kicked(self, who))
        link->end(link, NET_KICKED, "you were removed from this room");
    else if (first_free(self) == NO_SEAT)
        link->end(link, NET_FULL, "every seat is taken");
    else
        link->end(link, NET_FULL, "the game has already begun");
}

void seats_join(room *self, player_link *link, const player *who) {
    seat *place = seats_find(self, who);
    if (!place && seats_would_admit(self, who))
        place = seats_reserve(self, who);
    if (!place) {
        refuse(self, link, who);
        return;
    }
    if (who->bot && place->match_seat != NO_SEAT && round_is_rated(self)) {
        link->end(link, NET_FULL, "a bot cannot take over a seat in a rated game");
        return;
    }
    end_link(self, place, NET_REPLACED, "you are playing this seat somewhere else");
    const char *bot = place->who.bot ? place->who.bot : who->bot; /* once a bot, always a bot */
    place->who = *who;
    place->who.bot = bot;
    if (bot && place->match_seat != NO_SEAT)
        self->round.ranked = false;
    place->link = link;
    link->room = self;
    link->seat = place;
    self->active_ms = room_now_ms(self);
    announce(self);
    room_publish(self);
    greet(self, place);
}

void seats_drop(player_link *link) {
    room *self = link->room;
    if (!self)
        return;
    detach(self, link->seat);
    announce(self);
    room_publish(self);
}

cc_status seats_add_bot(room *self, cc_bot_strength strength, cc_error *err) {
    int number = first_free(self);
    if (number == NO_SEAT)
        return cc_fail(err, CC_CONFLICT, "every seat is taken");
    cc_bot *bot;
    cc_status status = cc_bot_create(strength, secret_seed(), &bot, err);
    if (status)
        return status;
    player who = {.bot = cc_bot_strength_name(strength)};
    snprintf(who.name, sizeof who.name, "Bot %d", number + 1);
    seat *place = seats_reserve(self, &who);
    place->bot = bot;
    place->ready = true;
    announce(self);
    return CC_OK;
}

static int next_owner(const room *self) {
    for (int i = 0; i < self->capacity; i++)
        if (self->seats[i].taken && !self->seats[i].bot)
            return i;
    return NO_SEAT;
}

static void empty(room *self, seat *place, net_failure failure, const char *message) {
    end_link(self, place, failure, message);
    cc_bot_destroy(place->bot);
    *place = (seat){.match_seat = NO_SEAT};
}

void seats_vacate(room *self, seat *place, net_failure failure, const char *message) {
    empty(self, place, failure, message);
    if (self->owner == seats_number(self, place))
        self->owner = next_owner(self);
    announce(self);
}

void seats_kick(room *self, seat *place, const char *reason) {
    /* Nobody should gain a rating because a rival was removed. */
    if (self->phase == PHASE_PLAYING && place->match_seat != NO_SEAT)
        self->round.ranked = false;
    if (!place->bot)
        self->kicked[self->kick_count++ % ROOM_KICKS_REMEMBERED] = place->who;
    seats_vacate(self, place, NET_KICKED, reason);
}

void seats_expire(room *self) {
    for (seat *place = self->seats; place < self->seats + self->capacity; place++) {
        bool away = place->taken && !place->link && !place->bot;
        if (away && room_now_ms(self) - place->away_since_ms >= SEAT_HOLD_MS)
            seats_vacate(self, place, NET_NO_ROOM, NULL);
    }
}

void seats_clear(room *self) {
    for (int i = 0; i < self->capacity; i++)
        empty(self, &self->seats[i], NET_NO_ROOM, "the room has closed");
}
