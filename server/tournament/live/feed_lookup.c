/* Finds the feed of a tournament, or of one of its games, for the public or for a caster. */
#include <limits.h>
#include <string.h>

#include "server/base/number.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/slots.h"

/* `suffix` is what follows the tournament's id in a feed's. */
static feed *feed_within(tournament *event, const char *suffix, tournament_audience audience) {
    if (*suffix != '-')
        return *suffix ? NULL : tournament_feed(event, audience);
    const char *name = suffix + 1;
    int64_t number;
    if (name[0] == 'g' && number_parse(name + 1, 1, INT_MAX, &number))
        return games_feed(event, (int)number, audience);
    if (!event->observer_state)
        return NULL;
    return event->config->observer->find_feed(event->observer_state, name, audience);
}

feed *tournaments_find_feed(tournaments *self, const char *id, const char *caster_token) {
    if (strncmp(id, "t-", 2) != 0)
        return NULL;
    char own_id[TOURNAMENT_ID_SIZE];
    text_copy(own_id, sizeof own_id, id + 2);
    const char *suffix = id + 2 + strlen(own_id);
    tournament *event;
    if (slots_use(self, own_id, &event, NULL))
        return NULL;
    if (!caster_token)
        return feed_within(event, suffix, AUDIENCE_PUBLIC);
    player caster;
    if (player_from_token(caster_token, &caster, NULL))
        return NULL;
    if (event->loaded && !caster_is_allowed(&caster, &event->state, event->watch_token))
        return NULL;
    feed *source = feed_within(event, suffix, AUDIENCE_CASTER);
    return source
               ? caster_feeds_get(&event->caster_feeds, event->config->host->clock, &caster, source)
               : NULL;
}

void tournaments_renew_watch_token(tournaments *self, const char *id) {
    tournament *event = tournaments_loaded(self, id);
    if (!event)
        return;
    secret_id(event->watch_token, sizeof event->watch_token);
    caster_feeds_revoke(&event->caster_feeds, &event->state, event->watch_token);
}
