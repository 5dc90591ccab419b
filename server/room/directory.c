#include "server/room/directory.h"

#include <stdlib.h>
#include <string.h>

#include "server/room/seats.h"

enum { APPEAL_OF_A_PERSON = 1000, APPEAL_OF_A_BOT = 100, APPEAL_OF_VIEWERS_LIMIT = 900 };

struct directory {
    room_host host;
    int count, limit;
    room *rooms[]; /* in order of id */
};

directory *directory_create(const room_host *host, int room_limit) {
    size_t places = (size_t)room_limit + DIRECTORY_HIDDEN_RESERVE;
    directory *self = calloc(1, sizeof *self + places * sizeof(room *));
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
        if (strcmp(self->rooms[middle]->id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void remove_room(void *context, room *closed) {
    directory *self = context;
    int at = position_of(self, closed->id);
    self->count--;
    memmove(self->rooms + at, self->rooms + at + 1, (size_t)(self->count - at) * sizeof(room *));
    room_destroy(closed);
}

void directory_destroy(directory *self) {
    while (self && self->count > 0)
        remove_room(self, self->rooms[self->count - 1]);
    free(self);
}

cc_status directory_open(directory *self, const room_options *options, room **out, cc_error *err) {
    *out = NULL;
    if (room_host_refuses_games(&self->host, err))
        return CC_IO;
    int reserve = options->visibility == ROOM_HIDDEN ? DIRECTORY_HIDDEN_RESERVE : 0;
    if (self->count >= self->limit + reserve)
        return cc_fail(err, CC_LIMIT, "the server is full: it holds %d rooms", self->limit);
    cc_status status = room_create(&self->host, options, out, err);
    if (status)
        return status;
    room *opened = *out;
    opened->on_closed = remove_room;
    opened->keeper = self;
    int at = position_of(self, opened->id);
    memmove(self->rooms + at + 1, self->rooms + at, (size_t)(self->count - at) * sizeof(room *));
    self->rooms[at] = opened;
    self->count++;
    return CC_OK;
}

cc_status directory_quick_match(directory *self, const room_options *options, room **out,
                                cc_error *err) {
    if (room_host_refuses_games(&self->host, err))
        return CC_IO;
    room *best = NULL;
    for (int i = 0; i < self->count; i++) {
        room *candidate = self->rooms[i];
        if (candidate->mode != options->mode || candidate->visibility != ROOM_PUBLIC)
            continue;
        if (seats_find(candidate, options->owner)) {
            *out = candidate;
            return CC_OK;
        }
        if (seats_would_admit(candidate, options->owner) &&
            seats_count_players(candidate) > (best ? seats_count_players(best) : 0))
            best = candidate;
    }
    if (!best)
        return directory_open(self, options, out, err);
    seats_reserve(best, options->owner);
    *out = best;
    return CC_OK;
}

void directory_drain(directory *self) {
    self->host.draining = true;
}

bool directory_is_draining(const directory *self) {
    return self->host.draining;
}

room *directory_find(const directory *self, const char *id) {
    int at = position_of(self, id);
    return at < self->count && strcmp(self->rooms[at]->id, id) == 0 ? self->rooms[at] : NULL;
}

int directory_count(const directory *self) {
    return self->count;
}

room *directory_at(const directory *self, int index) {
    return self->rooms[index];
}

int directory_appeal(const room *candidate) {
    if (candidate->phase != PHASE_PLAYING || candidate->paused)
        return 0;
    int viewers = feed_viewers(candidate->out.feed);
    int appeal = viewers < APPEAL_OF_VIEWERS_LIMIT ? viewers : APPEAL_OF_VIEWERS_LIMIT;
    for (const seat *place = candidate->seats; place < candidate->seats + candidate->capacity;
         place++)
        if (place->link || place->bot)
            appeal += place->who.bot ? APPEAL_OF_A_BOT : APPEAL_OF_A_PERSON;
    return appeal;
}

void directory_report_saved(directory *self, const char *room_id, int round, const char *match_id,
                            const char *error) {
    room *played_in = directory_find(self, room_id);
    if (played_in)
        room_report_saved(played_in, round, match_id, error);
}
