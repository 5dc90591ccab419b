#include "server/tournament/live/tournament.h"

#include <stdlib.h>

#include "server/base/json.h"
#include "server/base/log.h"
#include "server/tournament/live/games.h"

static int64_t now_ms(const tournament *self) {
    return scheduler_now_ms(self->config->host->clock);
}

/* Applies the entries that are due for this audience. Returns when the next is, or INT64_MAX. */
static int64_t catch_up(tournament *self, tournament_audience audience) {
    tournament_view *view = &self->views[audience];
    int before = view->seen;
    int64_t next_ms = INT64_MAX;
    for (; view->seen < self->log.settled; view->seen++) {
        const journal_line *line = &self->log.lines[view->seen];
        if (audience == AUDIENCE_PUBLIC && line->public_ms > now_ms(self)) {
            next_ms = line->public_ms;
            break;
        }
        cc_error err;
        if (ledger_apply(&view->state, line->entry, &err))
            log_error("tournament %s, entry %d: %s", self->id, view->seen + 1, err.message);
    }
    if (view->seen > before)
        view_publish(view, self->id);
    return next_ms;
}

static void show_entries(void *context) {
    tournament *self = context;
    catch_up(self, AUDIENCE_CASTER);
    int64_t next_ms = catch_up(self, AUDIENCE_PUBLIC);
    if (next_ms != INT64_MAX && (!self->step.pending || next_ms < self->step.due_ms))
        wakeup_at(&self->step, next_ms);
    self->log.public_count = self->views[AUDIENCE_PUBLIC].seen;
}

static void step(void *context) {
    tournament *self = context;
    caster_feeds_revoke(&self->caster_feeds, &self->state);
    games_reconcile(self);
    show_entries(self);
    journal_flush(&self->log);
}

void tournament_wake(tournament *self) {
    wakeup_in(&self->step, 0);
}

/* For an entry that has its time. */
static cc_status take_entry(tournament *self, cJSON *entry, cc_buffer file, cc_error *err) {
    int64_t at = 0;
    cc_status status = json_int64(entry, "at", 0, INT64_MAX / 2, &at, err);
    if (!status)
        status = journal_reserve(&self->log, err);
    if (!status)
        status = ledger_apply(&self->state, entry, err);
    if (status) {
        cJSON_Delete(entry);
        cc_buffer_free(&file);
        return status;
    }
    /* A stored time is ahead of the clock only if the clock has been set back. */
    int64_t made_ms = at - self->config->epoch_ms;
    if (made_ms > now_ms(self))
        made_ms = now_ms(self);
    /* Before the start there is no play to give away. The extra millisecond lets a game's feed
     * show its end before the standings do. */
    int delay_ms = self->state.bracket ? tournament_delay_ms(self) : 0;
    journal_add(&self->log, (journal_line){entry, file, made_ms + delay_ms + (delay_ms > 0)});
    tournament_wake(self);
    return CC_OK;
}

cc_status tournament_record_game(tournament *self, cJSON *entry, cc_buffer file, cc_error *err) {
    cJSON_AddNumberToObject(entry, "seq", self->log.count + 1);
    cJSON_AddNumberToObject(entry, "at", (double)(self->config->epoch_ms + now_ms(self)));
    return take_entry(self, entry, file, err);
}

cc_status tournament_record(tournament *self, cJSON *entry, cc_error *err) {
    return tournament_record_game(self, entry, (cc_buffer){0}, err);
}

cc_status tournament_create(const tournaments_config *config, const char *id, cJSON *log,
                            bool stored, tournament **out, cc_error *err) {
    tournament *self = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    scheduler *clock = config->host->clock;
    text_copy(self->id, sizeof self->id, id);
    self->config = config;
    TAILQ_INIT(&self->games);
    wakeup_init(&self->step, clock, step, self);
    journal_open(&self->log, config->store, clock, self->id, show_entries, self);

    cc_status status = CC_OK;
    for (int audience = 0; !status && audience < AUDIENCE_COUNT; audience++)
        status = publisher_open(&self->views[audience].out, clock, err);
    for (cJSON *entry; !status && (entry = cJSON_DetachItemFromArray(log, 0));)
        status = stored ? take_entry(self, entry, (cc_buffer){0}, err)
                        : tournament_record(self, entry, err);
    self->log.settled = self->log.count;
    self->log.saved = stored || status ? self->log.count : 0;
    if (status) {
        tournament_destroy(self);
        return status;
    }
    show_entries(self);
    if (config->observer)
        self->observer_state = config->observer->opened(config->observer->context, self);
    *out = self;
    return CC_OK;
}

void tournament_destroy(tournament *self) {
    caster_feeds_revoke(&self->caster_feeds, NULL);
    games_close_all(self);
    if (self->observer_state)
        self->config->observer->closed(self->observer_state);
    journal_close(&self->log);
    wakeup_cancel(&self->step);
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++)
        view_close(&self->views[audience]);
    ledger_free(&self->state);
    free(self);
}

int tournament_delay_ms(const tournament *self) {
    return self->state.settings.delay_s * 1000;
}

feed *tournament_feed(const tournament *self, tournament_audience audience) {
    return self->views[audience].out.feed;
}

cJSON *tournament_state_json(const tournament *self, tournament_audience audience) {
    return ledger_state_json(&self->views[audience].state, self->id);
}

bool tournament_has_caster(const tournament *self, const player *who) {
    return ledger_has_caster(&self->state, who);
}

pool_source tournament_pool_source(const tournament *self) {
    return (pool_source){self->config->host->catalog, &self->log};
}

void *tournament_observer_state(const tournament *self) {
    return self->observer_state;
}
