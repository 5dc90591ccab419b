#include "server/room/directory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "server/room/absence.h"
#include "server/room/journal/shared.h"
#include "server/room/permit.h"
#include "server/room/seats.h"

enum { APPEAL_OF_A_PERSON = 1000, APPEAL_OF_A_BOT = 100, APPEAL_OF_VIEWERS_LIMIT = 900 };

/* Someone who has been given a seat is on their way for this long. */
enum { ARRIVAL_MS = 10 * 1000 };

struct directory {
    room_host host;
    int count, limit, capacity;
    room **rooms; /* in order of id */
};

directory *directory_create(const room_host *host, int room_limit) {
    directory *self = calloc(1, sizeof *self);
    if (self) {
        self->host = *host;
        self->limit = room_limit;
    }
    return self;
}

/* Where a room with this id is, or would go. */
static int position_of(const directory *self, const char *id) {
    int low = 0, high = self->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(self->rooms[middle]->state.id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void remove_room(void *context, room *closed) {
    directory *self = context;
    int at = position_of(self, closed->state.id);
    assert(at < self->count && self->rooms[at] == closed);
    self->count--;
    memmove(self->rooms + at, self->rooms + at + 1, (size_t)(self->count - at) * sizeof(room *));
    if (!closed->parked)
        room_journal_forget(self->host.journal, closed->state.id);
    room_destroy(closed);
}

void directory_destroy(directory *self) {
    while (self && self->count > 0)
        remove_room(self, self->rooms[self->count - 1]);
    if (self)
        free(self->rooms);
    free(self);
}

static bool may_await(void *context, const char *address) {
    directory *self = context;
    ban same_visitor; /* which knows that all of an IPv6 /64 is one */
    if (ban_parse(address, &same_visitor, NULL))
        return true;
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        room *each = self->rooms[i];
        const seat *place = absence_awaited(each);
        count += place && ban_covers(&same_visitor, &place->who,
                                     seats_connection(each, place)->last_address);
    }
    return count < DIRECTORY_AWAITED_PER_ADDRESS;
}

/* Its owner is awaited, and nobody else has a seat. */
static bool is_deserted(room *candidate) {
    return absence_awaited(candidate) && seats_count_players(candidate) == 1;
}

/* So that rooms with nobody in them never keep anyone out of a full server. */
static void close_longest_deserted(directory *self) {
    room *longest = NULL;
    for (int i = 0; i < self->count; i++) {
        room *each = self->rooms[i];
        if (is_deserted(each) && (!longest || absence_awaited(each)->away_since_ms <
                                                  absence_awaited(longest)->away_since_ms))
            longest = each;
    }
    if (longest)
        longest->on_closed(self, longest);
}

static cc_status make_space(directory *self, int limit, cc_error *err) {
    if (self->count == limit)
        close_longest_deserted(self);
    if (self->count >= limit)
        return cc_fail(err, CC_LIMIT, "the server is full: it holds %d rooms", self->limit);
    return CC_OK;
}

cc_status directory_check_space(directory *self, cc_error *err) {
    cc_status status = room_permit(&self->host, &(room_options){0}, err);
    return status ? status : make_space(self, self->limit, err);
}

cc_status directory_open(directory *self, const room_options *options, room **out, cc_error *err) {
    *out = NULL;
    room_options terms = *options;
    int reserve = terms.visibility == ROOM_HIDDEN ? DIRECTORY_HIDDEN_RESERVE : 0;
    cc_status status = room_permit(&self->host, &terms, err);
    if (!status)
        status = make_space(self, self->limit + reserve, err);
    if (!status)
        status = room_create(&self->host, &terms, out, err);
    if (!status && (status = directory_adopt(self, *out, err)))
        *out = NULL;
    if (!status)
        room_journal_add(self->host.journal, room_id(*out));
    return status;
}

const room_host *directory_host(const directory *self) {
    return &self->host;
}

cc_status directory_adopt(directory *self, room *opened, cc_error *err) {
    assert(!directory_find(self, opened->state.id));
    if (self->count == self->capacity) {
        room **grown = realloc(self->rooms, (2 * (size_t)self->count + 16) * sizeof *grown);
        if (!grown) {
            room_destroy(opened);
            return cc_out_of_memory(err);
        }
        self->rooms = grown;
        self->capacity = 2 * self->count + 16;
    }
    opened->on_closed = remove_room;
    opened->may_await = may_await;
    opened->keeper = self;
    int at = position_of(self, opened->state.id);
    memmove(self->rooms + at + 1, self->rooms + at, (size_t)(self->count - at) * sizeof(room *));
    self->rooms[at] = opened;
    self->count++;
    return CC_OK;
}

static bool is_there_or_coming(const room *candidate, int number) {
    const seat *place = &candidate->state.seats[number];
    bool coming = place->taken && !seat_is_occupied(place) &&
                  room_now_ms(candidate) - place->away_since_ms < ARRIVAL_MS;
    return coming || candidate->connections[number].link;
}

/* The people that a newcomer would meet. None while the owner is away, who would hold them up. */
static int count_company(const room *candidate) {
    int owner = candidate->state.owner, count = 0;
    if (owner == NO_SEAT || !is_there_or_coming(candidate, owner))
        return 0;
    for (int i = 0; i < candidate->state.capacity; i++)
        count += is_there_or_coming(candidate, i);
    return count;
}

static bool is_open_to_quick_match(const room *candidate, const room_mode *mode) {
    return candidate->mode == mode && candidate->state.visibility == ROOM_PUBLIC;
}

/* Reserves a seat in the fullest room where `who` has none yet. NULL if nobody is waiting. */
static room *reserve_in_company(directory *self, const room_mode *mode, const player *who,
                                const char *address) {
    room *best = NULL;
    for (int i = 0; i < self->count; i++) {
        room *candidate = self->rooms[i];
        if (is_open_to_quick_match(candidate, mode) && !seats_find(candidate, who) &&
            seats_would_admit(candidate, who, address) &&
            count_company(candidate) > (best ? count_company(best) : 0))
            best = candidate;
    }
    if (best)
        seats_reserve(best, who);
    return best;
}

cc_status directory_quick_match(directory *self, const room_options *options, room **out,
                                cc_error *err) {
    room_options terms = *options;
    cc_status status = room_permit(&self->host, &terms, err);
    if (status)
        return status;
    for (int i = 0; i < self->count; i++) {
        *out = self->rooms[i];
        if (is_open_to_quick_match(*out, options->mode) && seats_find(*out, options->owner))
            return CC_OK;
    }
    *out = reserve_in_company(self, options->mode, options->owner, options->address);
    return *out ? CC_OK : directory_open(self, options, out, err);
}

room *directory_find_company(directory *self, room *waiting, const player *who,
                             const char *address) {
    bool alone = waiting->state.phase == PHASE_LOBBY && seats_count_players(waiting) == 1;
    room *found = alone && !self->host.draining && is_open_to_quick_match(waiting, waiting->mode)
                      ? reserve_in_company(self, waiting->mode, who, address)
                      : NULL;
    return found ? found : waiting;
}

void directory_drain(directory *self) {
    self->host.draining = true;
    for (int i = 0; i < self->count; i++) {
        self->rooms[i]->changed = true;
        room_publish(self->rooms[i]);
    }
}

bool directory_is_draining(const directory *self) {
    return self->host.draining;
}

room *directory_find(const directory *self, const char *id) {
    int at = position_of(self, id);
    return at < self->count && strcmp(self->rooms[at]->state.id, id) == 0 ? self->rooms[at] : NULL;
}

room *directory_find_watched(const directory *self, const char *watch_id) {
    char id[ROOM_ID_SIZE];
    text_copy(id, sizeof id, watch_id);
    room *found = directory_find(self, id);
    return found && room_is_watched_by(found, watch_id) ? found : NULL;
}

int directory_count(const directory *self) {
    return self->count;
}

room *directory_at(const directory *self, int index) {
    return self->rooms[index];
}

int directory_appeal(const room *candidate) {
    if (candidate->state.phase != PHASE_PLAYING || candidate->state.paused)
        return 0;
    int viewers = feed_viewers(candidate->out.feed);
    int appeal = viewers < APPEAL_OF_VIEWERS_LIMIT ? viewers : APPEAL_OF_VIEWERS_LIMIT;
    for (const seat *place = candidate->state.seats;
         place < candidate->state.seats + candidate->state.capacity; place++)
        if (seats_is_present(candidate, place))
            appeal += place->who.bot ? APPEAL_OF_A_BOT : APPEAL_OF_A_PERSON;
    return appeal;
}

static int by_appeal(const void *a, const void *b) {
    const room *first = *(room *const *)a, *second = *(room *const *)b;
    int difference = directory_appeal(second) - directory_appeal(first);
    return difference ? difference : strcmp(first->state.id, second->state.id);
}

room **directory_list_public(const directory *self) {
    room **listed = calloc((size_t)self->count + 1, sizeof *listed);
    if (!listed)
        return NULL;
    size_t count = 0;
    for (int i = 0; i < self->count; i++) {
        room *candidate = self->rooms[i];
        if (candidate->state.visibility == ROOM_PUBLIC && seats_count_occupied(candidate) > 0 &&
            !is_deserted(candidate))
            listed[count++] = candidate;
    }
    qsort(listed, count, sizeof *listed, by_appeal);
    return listed;
}

int directory_count_running_games(const directory *self) {
    int count = 0;
    for (int i = 0; i < self->count; i++)
        count += room_game_is_running(self->rooms[i]);
    return count;
}

void directory_expel(directory *self, const ban *imposed) {
    for (int i = 0; i < self->count; i++) {
        room *each = self->rooms[i];
        for (int number = 0; number < each->state.capacity; number++) {
            const seat *place = &each->state.seats[number];
            const player_link *link = each->connections[number].link;
            if (place->taken && ban_covers(imposed, &place->who, link ? link->address : NULL))
                room_kick(each, number, BANNED_MESSAGE, NULL);
        }
    }
}

void directory_renew_permits(directory *self) {
    for (int i = 0; i < self->count; i++) {
        room_renew_permit(self->rooms[i], NULL); /* a game in progress may finish */
        if (self->rooms[i]->changed)
            room_publish(self->rooms[i]);
    }
}

void directory_report_savings(directory *self, const char *room_id, const savings_answer *answer) {
    room *found = directory_find(self, room_id);
    if (!found || !found->mode->savings_answered)
        return;
    found->mode->savings_answered(found, answer);
    if (found->changed)
        room_publish(found);
}

void directory_report_saved(directory *self, const char *room_id, int round, const char *match_id,
                            const char *error) {
    room *played_in = directory_find(self, room_id);
    if (played_in)
        room_report_saved(played_in, round, match_id, error);
}
