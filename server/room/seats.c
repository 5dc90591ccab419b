#include "server/room/seats.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "server/net/limits/address.h"
#include "server/room/audience.h"
#include "server/room/resume.h"
#include "server/room/round.h"

_Static_assert(BOT_HARD - BOT_EASY == (int)CC_BOT_HARD, "a bot_kind gives its strength");

int seats_number(const room *self, const seat *place) {
    return place ? (int)(place - self->state.seats) : NO_SEAT;
}

seat_connection *seats_connection(room *self, const seat *place) {
    ptrdiff_t number = place - self->state.seats;
    assert(number >= 0 && number < CC_MAX_PLAYERS);
    return &self->connections[number];
}

bool seats_is_present(const room *self, const seat *place) {
    return self->connections[seats_number(self, place)].link || player_is_own_bot(&place->who);
}

static int first_connected(const room *self) {
    for (int i = 0; i < self->state.capacity; i++)
        if (self->connections[i].link)
            return i;
    return NO_SEAT;
}

bool seats_are_attended(const room *self) {
    return first_connected(self) != NO_SEAT;
}

bool seat_is_occupied(const seat *place) {
    return place->taken && place->who.name[0];
}

int seats_count_occupied(const room *self) {
    int count = 0;
    for (int i = 0; i < self->state.capacity; i++)
        count += seat_is_occupied(&self->state.seats[i]);
    return count;
}

int seats_count_players(const room *self) {
    int count = 0;
    for (int i = 0; i < self->state.capacity; i++)
        count += self->state.seats[i].taken && !player_is_own_bot(&self->state.seats[i].who);
    return count;
}

seat *seats_find(room *self, const player *who) {
    for (int i = 0; i < self->state.capacity; i++)
        if (player_is(&self->state.seats[i].who, who))
            return &self->state.seats[i];
    return NULL;
}

bool room_has_seat_for(const room *self, const player *who) {
    for (int i = 0; i < self->state.capacity; i++)
        if (player_is(&self->state.seats[i].who, who))
            return true;
    return false;
}

const player *room_player_at(const room *self, int seat_number) {
    return self->state.seats[seat_number].taken ? &self->state.seats[seat_number].who : NULL;
}

static int first_free(const room *self) {
    for (int i = 0; i < self->state.capacity; i++)
        if (!self->state.seats[i].taken)
            return i;
    return NO_SEAT;
}

static bool was_kicked(const room *self, const player *who) {
    for (int i = 0; i < ROOM_KICKS_REMEMBERED; i++)
        if (player_is(&self->state.kicked[i], who))
            return true;
    return false;
}

/* Anyone can make a new token, so a kick also keeps out newcomers from the same network. */
static bool was_kicked_from(const room *self, const char *address) {
    char network[NET_ADDRESS_SIZE];
    if (!self->state.kick_count || !address || !address_network(address, network))
        return false;
    for (int i = 0; i < ROOM_KICKS_REMEMBERED; i++)
        if (strcmp(self->state.kicked_from[i].text, network) == 0)
            return true;
    return false;
}

/* Where they are remembered as having lost their seat, or NULL. */
static player *find_lapsed(room *self, const player *who) {
    for (int i = 0; i < CC_MAX_PLAYERS; i++)
        if (player_is(&self->state.lapsed[i], who))
            return &self->state.lapsed[i];
    return NULL;
}

bool seats_would_admit(const room *self, const player *who, const char *address) {
    return !self->closing && self->mode->admits && self->mode->admits(self) &&
           first_free(self) != NO_SEAT && !was_kicked(self, who) && !was_kicked_from(self, address);
}

static int next_owner(const room *self) {
    if (seats_are_attended(self))
        return first_connected(self);
    for (int i = 0; i < self->state.capacity; i++)
        if (self->state.seats[i].taken && !player_is_own_bot(&self->state.seats[i].who))
            return i;
    return NO_SEAT;
}

void seats_announce(room *self) {
    int *owner = &self->state.owner;
    if (*owner != NO_SEAT && self->state.seats[*owner].awaited && seats_are_attended(self))
        *owner = next_owner(self);
    self->changed = self->pings_changed = true;
    if (self->mode->seats_changed)
        self->mode->seats_changed(self);
    resume_review(self);
}

seat *seats_reserve(room *self, const player *who) {
    int number = first_free(self);
    if (number == NO_SEAT)
        return NULL;
    self->state.seats[number] = (seat){
        .taken = true, .who = *who, .away_since_ms = room_now_ms(self), .match_seat = NO_SEAT};
    return &self->state.seats[number];
}

static void detach(room *self, seat *place) {
    seat_connection *from = seats_connection(self, place);
    if (from->link) {
        from->link->room = NULL;
        from->link->seat = NULL;
    }
    from->link = NULL;
    place->away_since_ms = room_now_ms(self);
    keys_release_all(&from->keys);
    forecasts_stop(self, place);
    if (self->mode->link_changed)
        self->mode->link_changed(self);
}

static void end_link(room *self, seat *place, net_failure failure, const char *message) {
    player_link *link = seats_connection(self, place)->link;
    if (link)
        link->end(link, failure, message);
    detach(self, place);
}

static void greet(room *self, player_link *link) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "seat");
    cJSON_AddNumberToObject(message, "seat", seats_number(self, link->seat));
    cJSON_AddStringToObject(message, "player", link->seat->who.id);
    link->send(link, message);
    cJSON_Delete(message);
    link->follow(link, self->out.feed);
}

static void refuse(room *self, player_link *link, const player *who) {
    if (was_kicked(self, who))
        link->end(link, NET_KICKED, "you were removed from this room");
    else if (was_kicked_from(self, link->address))
        link->end(link, NET_KICKED, "someone on your network was removed from this room");
    else if (find_lapsed(self, who))
        link->end(link, NET_FULL, "you were away too long, so your seat was given up");
    else if (first_free(self) == NO_SEAT)
        link->end(link, NET_FULL, "every seat is taken");
    else
        link->end(link, NET_FULL, "the game has already begun");
}

static void end_absence(room *self, seat *place) {
    player *lapsed = find_lapsed(self, &place->who);
    if (lapsed)
        *lapsed = (player){0};
    if (place->awaited)
        self->state.owner = seats_number(self, place);
    place->awaited = false;
}

void seats_join(room *self, player_link *link, const player *who) {
    assert(!link->seat);
    if (bans_exclude(self->host->banned, who)) {
        link->end(link, NET_KICKED, BANNED_MESSAGE);
        return;
    }
    seat *place = seats_find(self, who);
    if (place && !seat_is_occupied(place) && !self->referee &&
        was_kicked_from(self, link->address)) {
        refuse(self, link, who); /* the seat was reserved before the kick, and lapses */
        return;
    }
    if (!place && seats_would_admit(self, who, link->address))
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
    bot_kind bot = place->who.bot ? place->who.bot : who->bot; /* once a bot, always a bot */
    place->who = *who;
    place->who.bot = bot;
    if (bot && place->match_seat != NO_SEAT)
        self->state.round.ranked = false;
    end_absence(self, place);
    seat_connection *from = seats_connection(self, place);
    from->link = link;
    if (!self->quota_address[0])
        text_copy(self->quota_address, sizeof self->quota_address, link->address);
    text_copy(from->last_address, sizeof from->last_address, link->address);
    link->room = self;
    link->seat = place;
    self->state.active_ms = room_now_ms(self);
    seats_announce(self);
    room_publish(self);
    if (link->seat) /* the mode may have turned them out again */
        greet(self, link);
}

void room_drop_link(player_link *link) {
    room *self = link->room;
    if (!self)
        return;
    detach(self, link->seat);
    seats_announce(self);
    room_publish(self);
}

void seats_disconnect(room *self, seat *place, net_failure failure, const char *message) {
    end_link(self, place, failure, message);
    seats_announce(self);
}

cc_status seats_start_bot(room *self, seat *place, cc_error *err) {
    assert(player_is_own_bot(&place->who));
    place->ready = true;
    return cc_bot_create(place->who.bot - BOT_EASY, secret_seed(),
                         &seats_connection(self, place)->bot, err);
}

cc_status seats_add_bot(room *self, cc_bot_strength strength, cc_error *err) {
    seat *place = seats_reserve(self, &(player){.bot = BOT_EASY + strength});
    if (!place)
        return cc_fail(err, CC_CONFLICT, "every seat is taken");
    snprintf(place->who.name, sizeof place->who.name, "Bot %d", seats_number(self, place) + 1);
    cc_status status = seats_start_bot(self, place, err);
    if (status)
        *place = (seat){.match_seat = NO_SEAT};
    else
        seats_announce(self);
    return status;
}

static void empty(room *self, seat *place, net_failure failure, const char *message) {
    end_link(self, place, failure, message);
    cc_bot_destroy(seats_connection(self, place)->bot);
    *seats_connection(self, place) = (seat_connection){0};
    *place = (seat){.match_seat = NO_SEAT};
}

void seats_vacate(room *self, seat *place, net_failure failure, const char *message) {
    if (self->mode->seat_leaving)
        self->mode->seat_leaving(self, place);
    empty(self, place, failure, message);
    if (self->state.owner == seats_number(self, place))
        self->state.owner = next_owner(self);
    seats_announce(self);
}

static void remember_kick(room *self, const seat *place) {
    int index = self->state.kick_count++ % ROOM_KICKS_REMEMBERED;
    self->state.kicked[index] = place->who;
    self->state.kicked_from[index] = (kicked_network){""};
    address_network(seats_connection(self, place)->last_address,
                    self->state.kicked_from[index].text);
}

void seats_kick(room *self, seat *place, const char *reason) {
    /* Nobody should gain a rating because a rival was removed. */
    if (self->state.phase == PHASE_PLAYING && place->match_seat != NO_SEAT)
        self->state.round.ranked = false;
    bool is_person = !player_is_own_bot(&place->who);
    if (is_person)
        remember_kick(self, place);
    seats_vacate(self, place, NET_KICKED, reason);
    if (is_person && self->state.visibility == ROOM_UNLISTED)
        audience_turn_out(self);
}

cc_status room_kick(room *self, int seat_number, const char *reason, cc_error *err) {
    if (seat_number < 0 || seat_number >= self->state.capacity)
        return cc_fail(err, CC_INVALID, "\"seat\" must be a whole number from 0 to %d",
                       self->state.capacity - 1);
    if (!self->state.seats[seat_number].taken)
        return cc_fail(err, CC_CONFLICT, "there is nobody to remove from that seat");
    seats_kick(self, &self->state.seats[seat_number], reason);
    room_publish(self);
    return CC_OK;
}

void seats_lapse(room *self, seat *place) {
    if (seat_is_occupied(place))
        self->state.lapsed[self->state.lapse_count++ % CC_MAX_PLAYERS] = place->who;
    seats_vacate(self, place, NET_NO_ROOM, NULL);
}

void seats_clear(room *self) {
    for (int i = 0; i < self->state.capacity; i++)
        empty(self, &self->state.seats[i], NET_NO_ROOM, "the room has closed");
}
