#include "server/tournament/live/tournaments.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/json.h"
#include "server/base/number.h"
#include "server/room/modes/one_try.h"
#include "server/tournament/ledger/outcome.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/identities.h"
#include "server/tournament/live/milestones.h"

enum { SWEEP_MS = 1000, OUTCOME_RETRY_MS = 5000, CLOCK_DRIFT_MS = 1000 };

static const cc_error NO_SUCH_TOURNAMENT = {"there is no such tournament"};
static const cc_error STOPPING = {"the server is stopping"};

typedef struct {
    char id[TOURNAMENT_ID_SIZE];
    tournament *event; /* NULL while it is only in the store */
    int64_t used_ms;
    bool is_news;  /* it has been made, and is announced once it has been read */
    char *summary; /* as of `summarised_count` entries, with which it was at rest; may be NULL */
    int summarised_count;
    struct {
        int saved; /* see outcome_version; 0 until one has been */
        bool saving;
        int64_t retry_ms;
    } outcome;
    cc_error damage; /* empty if none is known */
} slot;

struct tournaments {
    tournaments_config config;
    bool stopped;
    wakeup sweep;
    int count;
    slot slots[TOURNAMENT_LIMIT];
};

static int64_t now_ms(const tournaments *self) {
    return scheduler_now_ms(self->config.host->clock);
}

static int index_of(const tournaments *self, const char *id) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->slots[i].id, id) == 0)
            return i;
    return -1;
}

static slot *find_slot(tournaments *self, const char *id) {
    int index = index_of(self, id);
    return index < 0 ? NULL : &self->slots[index];
}

/* Makes it the newest, adding it if need be. NULL if there is no room, which the store rules out.
 */
static slot *append_slot(tournaments *self, const char *id) {
    slot moved = {0};
    int index = index_of(self, id);
    text_copy(moved.id, sizeof moved.id, id);
    if (index >= 0) {
        slot *known = &self->slots[index];
        moved = *known;
        memmove(known, known + 1, (size_t)(--self->count - index) * sizeof *known);
    }
    if (self->count == TOURNAMENT_LIMIT)
        return NULL;
    self->slots[self->count] = moved;
    return &self->slots[self->count++];
}

/* NULL unless it is in memory and loaded. */
static tournament *loaded_at(const tournaments *self, int index) {
    tournament *event = self->slots[index].event;
    return event && event->loaded ? event : NULL;
}

static void unload(slot *place, cc_status status, const cc_error *why) {
    tournament *event = place->event;
    place->event = NULL;
    if (event)
        tournament_destroy(event, status, why);
}

/* Reading one into memory. */

typedef struct {
    stored_tournament stored; /* first, so that it is the job's context too */
    tournaments *all;
} reading;

/* Gives the slot an empty tournament. NULL if out of memory. */
static reading *begin_reading(tournaments *self, slot *place) {
    reading *job = calloc(1, sizeof *job);
    place->event = job ? tournament_create(&self->config, place->id) : NULL;
    if (!place->event) {
        free(job);
        return NULL;
    }
    job->all = self;
    text_copy(job->stored.id, sizeof job->stored.id, place->id);
    job->stored.now_ms = now_ms(self);
    job->stored.wall_ms = self->config.epoch_ms + job->stored.now_ms;
    if (!self->sweep.pending)
        wakeup_in(&self->sweep, SWEEP_MS);
    return job;
}

static void end_reading(void *context, cc_status status, const cc_error *err) {
    reading *job = context;
    slot *place = find_slot(job->all, job->stored.id);
    cc_error why = status ? *err : (cc_error){""};
    if (place && job->stored.damaged)
        place->damage = why;
    if (place && !status)
        status = tournament_load(place->event, &job->stored, &why);
    if (place && status) {
        unload(place, status, &why);
    } else if (place && place->is_news) {
        place->is_news = false;
        milestone_reached(place->event, MILESTONE_ANNOUNCED);
    }
    stored_tournament_free(&job->stored);
    free(job);
}

/* Finds it, and starts reading it if it is not in memory. */
static cc_status use(tournaments *self, const char *id, tournament **out, cc_error *err) {
    slot *place = find_slot(self, id);
    if (!place)
        return cc_fail(err, CC_NOT_FOUND, "%s", NO_SUCH_TOURNAMENT.message);
    if (place->damage.message[0])
        return cc_fail(err, CC_IO, "%s", place->damage.message);
    place->used_ms = now_ms(self);
    reading *job = place->event ? NULL : begin_reading(self, place);
    if (job)
        store_submit(self->config.store, STORE_READ,
                     (store_job){stored_tournament_read, end_reading, job});
    *out = place->event;
    return *out ? CC_OK : cc_fail(err, CC_IO, "the tournament cannot be read just now; try again");
}

void tournaments_await(tournaments *self, const char *id, tournament_waiter *waiter) {
    tournament *event;
    cc_error err;
    cc_status status = use(self, id, &event, &err);
    if (status)
        waiter->run(waiter, NULL, status, &err);
    else
        tournament_await(event, waiter);
}

void tournaments_adopt(tournaments *self, const char *id) {
    slot *place = append_slot(self, id);
    tournament *event;
    if (place)
        place->is_news = true;
    use(self, id, &event, NULL);
}

void tournaments_call_off(tournaments *self, const char *id, const char *reason) {
    int index = index_of(self, id);
    tournament *event = index < 0 ? NULL : loaded_at(self, index);
    if (event && !ledger_has_started(&event->state))
        timetable_call_off(event, reason, NULL);
}

int64_t tournaments_now(tournaments *self) {
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    int64_t epoch_ms = (int64_t)wall.tv_sec * 1000 + wall.tv_nsec / 1000000 - now_ms(self);
    if (self->config.follows_wall_clock &&
        llabs(epoch_ms - self->config.epoch_ms) > CLOCK_DRIFT_MS) {
        self->config.epoch_ms = epoch_ms;
        for (int i = 0; i < self->count; i++)
            if (loaded_at(self, i))
                tournament_wake(loaded_at(self, i));
    }
    return self->config.epoch_ms + now_ms(self);
}

static cc_status restore(tournaments *self, const cJSON *listed, cc_error *err) {
    const char *id = "", *summary = NULL;
    json_string(listed, "id", &id, NULL);
    json_string(listed, "summary", &summary, NULL);
    slot *place = append_slot(self, id);
    if (!place || place->event || place->summary || place->damage.message[0])
        return CC_OK;
    if (summary) {
        place->summary = strdup(summary);
        return place->summary ? CC_OK : cc_out_of_memory(err);
    }
    reading *job = begin_reading(self, place);
    if (!job)
        return cc_out_of_memory(err);
    cc_status status = store_read_now(self->config.store, stored_tournament_read, job, err);
    end_reading(job, status, err);
    return status;
}

static cc_status read_list(database *db, void *list, cc_error *err) {
    return tournaments_list(db, list, err);
}

cc_status tournaments_restore(tournaments *self, cc_error *err) {
    cJSON *list = cJSON_CreateArray(), *listed;
    cc_status status = store_read_now(self->config.store, read_list, list, err);
    cJSON_ArrayForEach(listed, list) {
        cc_error why;
        cc_status own = restore(self, listed, &why);
        if (own && !status)
            status = cc_fail(err, own, "%s", why.message);
    }
    cJSON_Delete(list);
    if (!status || store_is_damaged(self->config.store)) {
        duel_close_unclaimed(self->config.rooms);
        one_try_close_unclaimed(self->config.rooms);
    }
    return status;
}

/* Writing a new one's first entry, or a finished one's outcome and summary. */

typedef struct {
    tournaments *all;
    char id[TOURNAMENT_ID_SIZE];
    char *text;
    int count;
    int64_t clock_ms;
    tournament_waiter *waiter;
} writing;

/* NULL if out of memory. */
static writing *writing_create(tournaments *all, const char *id, const cJSON *json) {
    writing *self = calloc(1, sizeof *self);
    char *text = cJSON_PrintUnformatted(json);
    if (!self || !text) {
        cJSON_free(text);
        free(self);
        return NULL;
    }
    *self = (writing){.all = all, .text = text, .clock_ms = now_ms(all)};
    text_copy(self->id, sizeof self->id, id);
    return self;
}

static void writing_destroy(writing *self) {
    cJSON_free(self->text);
    free(self);
}

static cc_status write_creation(database *db, void *context, cc_error *err) {
    const writing *self = context;
    return tournament_save_entry(db, self->id, (stored_entry){1, self->text, "", self->clock_ms},
                                 err);
}

static cc_status write_summary(database *db, void *context, cc_error *err) {
    const writing *self = context;
    return tournament_save_summary(db, self->id, self->count, self->text, err);
}

/* A summary that was not saved only makes the next start read the log. */
static void end_writing(void *context, cc_status status, const cc_error *err) {
    writing *self = context;
    if (self->waiter && (status || self->all->stopped)) {
        self->waiter->run(self->waiter, NULL, status ? status : CC_IO, status ? err : &STOPPING);
    } else if (self->waiter) {
        tournaments_adopt(self->all, self->id);
        tournaments_await(self->all, self->id, self->waiter);
    }
    writing_destroy(self);
}

void tournaments_open(tournaments *self, cJSON *entry, tournament_waiter *waiter) {
    char id[TOURNAMENT_ID_SIZE];
    secret_id(id, sizeof id);
    entry_stamp(entry, 1, &self->config);
    ledger checked = {0};
    cc_error err;
    cc_status status = ledger_apply(&checked, entry, &err);
    writing *job = status ? NULL : writing_create(self, id, entry);
    cJSON_Delete(entry);
    if (!job) {
        waiter->run(waiter, NULL, status ? status : cc_out_of_memory(&err), &err);
        return;
    }
    job->waiter = waiter;
    store_submit(self->config.store, STORE_WRITE, (store_job){write_creation, end_writing, job});
}

/* False if out of memory. */
static bool summarise(tournaments *self, slot *place) {
    if (place->summary && place->summarised_count == place->event->log.count)
        return true;
    cJSON *json = ledger_summary_json(&place->event->state, place->id);
    writing *job = writing_create(self, place->id, json);
    cJSON_Delete(json);
    if (!job)
        return false;
    free(place->summary);
    place->summary = strdup(job->text);
    place->summarised_count = job->count = place->event->log.count;
    store_submit(self->config.store, STORE_WRITE, (store_job){write_summary, end_writing, job});
    return place->summary != NULL;
}

/* Changes whenever the public's result or date may have, and is never 0. */
static int outcome_version(const tournament *event) {
    const tournament_view *shown = &event->views[AUDIENCE_PUBLIC];
    return ledger_is_over(&shown->state) ? shown->seen : -shown->state.revision;
}

static cc_status write_outcome(database *db, void *context, cc_error *err) {
    const writing *self = context;
    return tournament_save_outcome(db, self->id, self->count, self->text, err);
}

static void end_outcome(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    writing *job = context;
    slot *place = find_slot(job->all, job->id);
    if (place) {
        place->outcome.saving = false;
        place->outcome.saved = status ? 0 : job->count;
        place->outcome.retry_ms = status ? now_ms(job->all) + OUTCOME_RETRY_MS : 0;
    }
    writing_destroy(job);
}

/* Whether the store has the public's result. The summary waits for that, so that a restart reads
 * every tournament whose result may be missing. */
static bool keep_outcome(tournaments *self, slot *place) {
    const tournament *event = place->event;
    if (!event->loaded || place->outcome.saving || now_ms(self) < place->outcome.retry_ms)
        return false;
    if (place->outcome.saved == outcome_version(event))
        return true;
    if (event->log.saved < event->views[AUDIENCE_PUBLIC].seen)
        return false;
    cJSON *json = ledger_outcome_json(&event->views[AUDIENCE_PUBLIC].state);
    writing *job = writing_create(self, place->id, json);
    cJSON_Delete(json);
    if (job) {
        job->count = outcome_version(event);
        place->outcome.saving = true;
        store_submit(self->config.store, STORE_WRITE, (store_job){write_outcome, end_outcome, job});
    }
    return false;
}

static void sweep(void *context) {
    tournaments *self = context;
    for (slot *place = self->slots; place < self->slots + self->count; place++) {
        if (!place->event)
            continue;
        if (tournament_is_watched(place->event))
            place->used_ms = now_ms(self);
        if (keep_outcome(self, place) && tournament_is_at_rest(place->event) &&
            summarise(self, place) && now_ms(self) - place->used_ms >= TOURNAMENT_IDLE_MS)
            unload(place, CC_OK, NULL);
        else
            wakeup_in(&self->sweep, SWEEP_MS);
    }
}

tournaments *tournaments_create(const tournaments_config *config) {
    tournaments *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->config = *config;
    wakeup_init(&self->sweep, config->host->clock, sweep, self);
    return self;
}

static void remove_newest(tournaments *self, cc_status status, const cc_error *why) {
    slot removed = self->slots[--self->count];
    unload(&removed, status, why);
    free(removed.summary);
}

void tournaments_forget(tournaments *self, const char *id) {
    if (tournaments_have(self, id) && append_slot(self, id))
        remove_newest(self, CC_NOT_FOUND, &NO_SUCH_TOURNAMENT);
}

void tournaments_forget_player(tournaments *self, const char *id, erasure gone) {
    slot *place = find_slot(self, id);
    tournament *event;
    if (!place)
        return;
    free(place->summary);
    place->summary = NULL;
    if (use(self, id, &event, NULL) == CC_OK && event->loaded) /* the sweep summarises it again */
        tournament_forget_player(event, gone);
}

void tournaments_stop(tournaments *self) {
    if (!self)
        return;
    self->stopped = true;
    wakeup_cancel(&self->sweep);
    while (self->count > 0)
        remove_newest(self, CC_IO, &STOPPING);
}

void tournaments_destroy(tournaments *self) {
    free(self);
}

bool tournaments_have(const tournaments *self, const char *id) {
    return index_of(self, id) >= 0;
}

int tournaments_count(const tournaments *self) {
    return self->count;
}

tournament_listing tournaments_at(const tournaments *self, int index) {
    const slot *place = &self->slots[index];
    const tournament *event = loaded_at(self, index);
    tournament_listing listing = {.id = place->id, .in_memory = place->event != NULL};
    if (place->damage.message[0])
        listing.damage = place->damage.message;
    else if (event)
        listing.state = ledger_state_name(&event->views[AUDIENCE_PUBLIC].state);
    else if (place->summary)
        listing.state = "finished";
    return listing;
}

cJSON *tournaments_summary_at(const tournaments *self, int index, bool explains) {
    const tournament *event = loaded_at(self, index);
    return event ? view_summary_json(&event->views[AUDIENCE_PUBLIC], event->id, explains)
                 : cJSON_CreateRaw(self->slots[index].summary);
}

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
    if (use(self, own_id, &event, NULL))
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
    for (int i = 0; i < self->count; i++) {
        tournament *event = loaded_at(self, i);
        if (!event || strcmp(event->id, id) != 0)
            continue;
        secret_id(event->watch_token, sizeof event->watch_token);
        caster_feeds_revoke(&event->caster_feeds, &event->state, event->watch_token);
    }
}

bool tournaments_expect_at(const tournaments *self, int index, const player *who) {
    const tournament *event = loaded_at(self, index);
    const ledger *shown = event ? &event->views[AUDIENCE_PUBLIC].state : NULL;
    return shown && !ledger_is_over(shown) && ledger_place_of(shown, who) != CC_NOBODY;
}

bool tournaments_hold_back(const tournaments *self) {
    for (int i = 0; i < self->count; i++) {
        const tournament *event = loaded_at(self, i);
        bool is_to_come =
            event && event->state.settings.starts_at && !ledger_has_started(&event->state);
        if (event && !is_to_come && tournament_delay_ms(event) > 0 &&
            !ledger_is_over(&event->views[AUDIENCE_PUBLIC].state))
            return true;
    }
    return false;
}

static bool owes_an_ending(const tournament *event) {
    const ledger *shown = &event->views[AUDIENCE_PUBLIC].state;
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        int number = each->shown.number;
        if (!ledger_game(&event->state, number) &&
            (ledger_game(shown, number) || number > shown->last_game_number))
            return true;
    }
    return event->change.held_reports.size > 0;
}

bool tournaments_owe_an_ending(const tournaments *self) {
    for (int i = 0; i < self->count; i++)
        if (loaded_at(self, i) && owes_an_ending(loaded_at(self, i)))
            return true;
    return false;
}
