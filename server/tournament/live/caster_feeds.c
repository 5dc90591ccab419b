#include "server/tournament/live/caster_feeds.h"

#include <stdlib.h>

#include "server/feed/copier.h"

typedef struct caster_feed {
    player caster;
    feed *source, *copy;
    feed_copier *copier;
    LIST_ENTRY(caster_feed) link;
} caster_feed;

static void close_copy(void *context) {
    caster_feed *self = context;
    LIST_REMOVE(self, link);
    feed_copier_destroy(self->copier);
    feed_close(self->copy);
    free(self);
}

static feed *open_copy(caster_feed_list *copies, scheduler *clock, const player *caster,
                       feed *source) {
    caster_feed *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (caster_feed){.caster = *caster, .source = source, .copy = feed_create(clock)};
    LIST_INSERT_HEAD(copies, self, link);
    self->copier = feed_copier_create(
        self->copy, (feed_copier_hooks){.on_source_closed = close_copy, .context = self});
    if (!self->copy || !self->copier || feed_is_closed(source)) {
        close_copy(self);
        return NULL;
    }
    feed_copier_switch(self->copier, source);
    return self->copy;
}

feed *caster_feeds_get(caster_feed_list *copies, scheduler *clock, const player *caster,
                       feed *source) {
    for (caster_feed *each = LIST_FIRST(copies); each; each = LIST_NEXT(each, link))
        if (each->source == source && player_is(&each->caster, caster))
            return each->copy;
    return open_copy(copies, clock, caster, source);
}

bool caster_is_allowed(const player *who, const ledger *state, const char *watch_token) {
    player referee;
    return ledger_has_caster(state, who) ||
           (!player_from_token(watch_token, &referee, NULL) && player_is(who, &referee));
}

void caster_feeds_revoke(caster_feed_list *copies, const ledger *state, const char *watch_token) {
    for (caster_feed *each = LIST_FIRST(copies), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        if (!state || !caster_is_allowed(&each->caster, state, watch_token))
            close_copy(each);
    }
}
