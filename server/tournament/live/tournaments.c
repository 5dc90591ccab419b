#include "server/tournament/live/tournaments.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/base/number.h"
#include "server/store/tournaments.h"
#include "server/tournament/live/games.h"

struct tournaments {
    tournaments_config config;
    int count;
    tournament *all[TOURNAMENT_LIMIT];
};

static cc_status add(tournaments *self, const char *id, cJSON *log, bool stored, cc_error *err) {
    if (self->count == TOURNAMENT_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a server holds at most %d tournaments; delete an old one",
                       TOURNAMENT_LIMIT);
    cc_status status =
        tournament_create(&self->config, id, log, stored, &self->all[self->count], err);
    self->count += !status;
    return status;
}

static void resume(void *context, const char *id, cJSON *log) {
    cc_error err;
    if (!tournaments_find(context, id) && add(context, id, log, true, &err))
        log_error("tournament %s cannot be resumed: %s", id, err.message);
}

static cc_status load(database *db, void *context, cc_error *err) {
    return tournaments_load(db, resume, context, err);
}

tournaments *tournaments_create(const tournaments_config *config) {
    tournaments *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->config = *config;
    return self;
}

cc_status tournaments_restore(tournaments *self, cc_error *err) {
    cc_status status = store_read_now(self->config.store, load, self, err);
    for (int i = 0; i < self->count; i++)
        games_claim_restored(self->all[i]);
    if (!status || store_is_damaged(self->config.store))
        duel_close_unclaimed(self->config.rooms);
    return status;
}

void tournaments_stop(tournaments *self) {
    while (self && self->count > 0)
        tournaments_remove(self, self->all[self->count - 1]);
}

void tournaments_destroy(tournaments *self) {
    free(self);
}

cc_status tournaments_open(tournaments *self, cJSON *entry, tournament **out, cc_error *err) {
    char id[TOURNAMENT_ID_SIZE];
    secret_id(id, sizeof id);
    cJSON *log = cJSON_CreateArray();
    cJSON_AddItemToArray(log, entry);
    cc_status status = add(self, id, log, false, err);
    cJSON_Delete(log);
    *out = status ? NULL : self->all[self->count - 1];
    return status;
}

void tournaments_remove(tournaments *self, tournament *event) {
    int kept = 0;
    for (int i = 0; i < self->count; i++)
        if (self->all[i] != event)
            self->all[kept++] = self->all[i];
    self->count = kept;
    tournament_destroy(event);
}

int tournaments_count(const tournaments *self) {
    return self->count;
}

tournament *tournaments_at(const tournaments *self, int index) {
    return self->all[index];
}

tournament *tournaments_find(const tournaments *self, const char *id) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->all[i]->id, id) == 0)
            return self->all[i];
    return NULL;
}

/* `suffix` is what follows the tournament's id in a feed's. */
static feed *feed_within(const tournament *event, const char *suffix,
                         tournament_audience audience) {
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

feed *tournaments_find_feed(const tournaments *self, const char *id, const char *caster_token) {
    if (strncmp(id, "t-", 2) != 0)
        return NULL;
    char own_id[TOURNAMENT_ID_SIZE];
    text_copy(own_id, sizeof own_id, id + 2);
    const char *suffix = id + 2 + strlen(own_id);
    tournament *event = tournaments_find(self, own_id);
    if (!event)
        return NULL;
    if (!caster_token)
        return feed_within(event, suffix, AUDIENCE_PUBLIC);
    player caster;
    if (player_from_token(caster_token, &caster, NULL) ||
        !ledger_has_caster(&event->state, &caster))
        return NULL;
    feed *source = feed_within(event, suffix, AUDIENCE_CASTER);
    return source
               ? caster_feeds_get(&event->caster_feeds, event->config->host->clock, &caster, source)
               : NULL;
}

bool tournaments_hold_back(const tournaments *self) {
    for (int i = 0; i < tournaments_count(self); i++) {
        const tournament *event = tournaments_at(self, i);
        if (tournament_delay_ms(event) > 0 &&
            !ledger_is_finished(&event->views[AUDIENCE_PUBLIC].state))
            return true;
    }
    return false;
}

bool tournaments_owe_an_ending(const tournaments *self) {
    for (int i = 0; i < tournaments_count(self); i++) {
        const tournament *event = tournaments_at(self, i);
        const ledger *shown = &event->views[AUDIENCE_PUBLIC].state;
        const live_game *each;
        TAILQ_FOREACH(each, &event->games, link) {
            int number = each->shown.number;
            if (!ledger_game(&event->state, number) &&
                (ledger_game(shown, number) || number > shown->last_game_number))
                return true;
        }
    }
    return false;
}
