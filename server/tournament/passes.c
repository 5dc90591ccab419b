#include "server/tournament/passes.h"

#include <stdlib.h>

#include "server/feed/relay.h"

typedef struct pass {
    player caster;
    feed *source, *copy;
    feed_relay *relay;
    LIST_ENTRY(pass) link;
} pass;

static void end_pass(void *context) {
    pass *self = context;
    LIST_REMOVE(self, link);
    feed_relay_destroy(self->relay);
    feed_close(self->copy);
    free(self);
}

static feed *issue_pass(pass_list *passes, scheduler *clock, const player *caster, feed *source) {
    pass *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (pass){.caster = *caster, .source = source, .copy = feed_create(clock)};
    LIST_INSERT_HEAD(passes, self, link);
    self->relay = feed_relay_create(
        self->copy, (feed_relay_hooks){.on_source_closed = end_pass, .context = self});
    if (!self->copy || !self->relay || feed_is_closed(source)) {
        end_pass(self);
        return NULL;
    }
    feed_relay_switch(self->relay, source);
    return self->copy;
}

feed *passes_feed(pass_list *passes, scheduler *clock, const player *caster, feed *source) {
    for (pass *each = LIST_FIRST(passes); each; each = LIST_NEXT(each, link))
        if (each->source == source && player_is(&each->caster, caster))
            return each->copy;
    return issue_pass(passes, clock, caster, source);
}

void passes_revoke(pass_list *passes, const ledger *state) {
    for (pass *each = LIST_FIRST(passes), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        if (!state || !ledger_has_caster(state, &each->caster))
            end_pass(each);
    }
}
