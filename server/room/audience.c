#include "server/room/audience.h"

#include <stdio.h>
#include <string.h>

#include "server/room/seats.h"

void audience_watch_id(const room *self, char out[ROOM_WATCH_ID_SIZE]) {
    snprintf(out, ROOM_WATCH_ID_SIZE, "%s%s", self->state.id, self->state.watch_key);
}

bool room_is_watched_by(const room *self, const char *watch_id) {
    char own[ROOM_WATCH_ID_SIZE];
    audience_watch_id(self, own);
    return !room_is_hidden(self) && strcmp(own, watch_id) == 0;
}

void audience_turn_out(room *self) {
    feed *old = self->out.feed, *fresh = feed_create(self->host->clock);
    if (!fresh) {
        room_close(self);
        return;
    }
    publisher_flush(&self->out);
    feed_append(fresh, feed_read(old, &(feed_cursor){0}));
    feed_flush(fresh);
    self->out.feed = fresh;
    for (int i = 0; i < self->state.capacity; i++) {
        player_link *link = self->connections[i].link;
        if (link)
            link->follow(link, fresh);
    }
    feed_close(old);
    secret_id(self->state.watch_key, sizeof self->state.watch_key);
    self->changed = true;
}
