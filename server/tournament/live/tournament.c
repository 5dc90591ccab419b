#include "server/tournament/live/tournament.h"

#include <assert.h>
#include <stdlib.h>

#include "server/base/log.h"
#include "server/tournament/ledger/consequences.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/milestones.h"
#include "server/tournament/live/tries.h"

static int64_t now_ms(const tournament *self) {
    return scheduler_now_ms(self->config->host->clock);
}

int64_t tournament_now(const tournament *self) {
    return self->config->epoch_ms + now_ms(self);
}

static void show_entry(tournament *self, tournament_audience audience, const cJSON *entry) {
    tournament_view *view = &self->views[audience];
    bool was_finished = ledger_is_finished(&view->state);
    cc_error err;
    if (ledger_apply(&view->state, entry, &err))
        log_error("tournament %s, entry %d: %s", self->id, view->seen + 1, err.message);
    else if (audience == AUDIENCE_PUBLIC)
        milestones_note(self, entry, was_finished);
}

/* Applies the entries that are due for this audience. Returns when the next is, or INT64_MAX. */
static int64_t catch_up(tournament *self, tournament_audience audience) {
    tournament_view *view = &self->views[audience];
    int before = view->seen;
    int64_t next_ms = INT64_MAX, on_air_before = view->on_air_at;
    view->on_air_at = 0;
    for (; view->seen < self->log.settled; view->seen++) {
        const journal_line *line = journal_line_at(&self->log, view->seen);
        if (audience == AUDIENCE_PUBLIC && line->public_ms > now_ms(self)) {
            next_ms = line->public_ms;
            if (entry_is(line->entry, "start"))
                view->on_air_at = self->config->epoch_ms + next_ms;
            break;
        }
        show_entry(self, audience, line->entry);
    }
    if (view->seen > before || view->on_air_at != on_air_before)
        view_publish(view, self->id);
    return next_ms;
}

static void show_entries(tournament *self) {
    catch_up(self, AUDIENCE_CASTER);
    int64_t next_ms = catch_up(self, AUDIENCE_PUBLIC);
    if (next_ms != INT64_MAX && (!self->step.pending || next_ms < self->step.due_ms))
        wakeup_at(&self->step, next_ms);
    journal_set_public(&self->log, self->views[AUDIENCE_PUBLIC].seen);
}

static bool can_serve(const tournament *self, const tournament_waiter *waiter) {
    return self->loaded && !(waiter->changes && self->log.saving);
}

void tournament_await(tournament *self, tournament_waiter *waiter) {
    if (can_serve(self, waiter) && (!waiter->changes || self->waiter_count == 0)) {
        waiter->run(waiter, self, CC_OK, NULL);
    } else if (self->waiter_count == TOURNAMENT_WAITER_LIMIT) {
        waiter->run(waiter, NULL, CC_LIMIT, &(cc_error){"the tournament is busy; try again"});
    } else {
        STAILQ_INSERT_TAIL(&self->waiters, waiter, link);
        self->waiter_count++;
    }
}

static tournament_waiter *take_waiter(tournament *self) {
    tournament_waiter *first = STAILQ_FIRST(&self->waiters);
    STAILQ_REMOVE_HEAD(&self->waiters, link);
    self->waiter_count--;
    return first;
}

static void serve_waiters(tournament *self) {
    while (self->waiter_count > 0 && can_serve(self, STAILQ_FIRST(&self->waiters))) {
        tournament_waiter *first = take_waiter(self);
        first->run(first, self, CC_OK, NULL);
    }
}

static void step(void *context) {
    tournament *self = context;
    if (!self->change.asker) {
        timetable_reconcile(self);
        window_reconcile(self);
        games_reconcile(self);
    }
    show_entries(self);
    serve_waiters(self); /* before the flush, or a run of games could keep a ruling waiting */
    journal_flush(&self->log);
    show_entries(self); /* while the disk fails, the flush lets them be shown unsaved */
}

void tournament_wake(tournament *self) {
    wakeup_in(&self->step, 0);
}

void entry_stamp(cJSON *entry, int seq, const tournaments_config *config) {
    int64_t at = config->epoch_ms + scheduler_now_ms(config->host->clock);
    cJSON_AddNumberToObject(entry, "seq", seq);
    cJSON_AddNumberToObject(entry, "at", (double)at);
}

static journal_line line_leading_to(const tournament *self, const ledger *state, cJSON *entry) {
    entry_stamp(entry, self->log.count + 1, self->config);
    int64_t made_ms = now_ms(self);
    return (journal_line){
        .entry = entry, .made_ms = made_ms, .public_ms = made_ms + entry_delay_ms(state)};
}

static cc_status hold_report(tournament *self, journal_line report, cc_error *err) {
    cc_buffer_append(&self->change.held_reports, &report, sizeof report);
    return self->change.held_reports.failed ? cc_out_of_memory(err) : CC_OK;
}

static cc_status log_report(tournament *self, journal_line report, cc_error *err) {
    cc_status status = journal_reserve(&self->log, err);
    if (!status)
        status = ledger_apply(&self->state, report.entry, err);
    if (status)
        return status;
    journal_line line = line_leading_to(self, &self->state, report.entry);
    line.file = report.file;
    journal_add(&self->log, line);
    tournament_wake(self);
    return CC_OK;
}

cc_status tournament_record_game(tournament *self, cJSON *entry, cc_buffer file, cc_error *err) {
    assert(self->loaded);
    journal_line report = {.entry = entry, .file = file};
    cc_status status =
        self->change.asker ? hold_report(self, report, err) : log_report(self, report, err);
    if (status) {
        cJSON_Delete(entry);
        cc_buffer_free(&file);
    }
    return status;
}

cc_status tournament_record(tournament *self, cJSON *entry, cc_error *err) {
    return tournament_record_game(self, entry, (cc_buffer){0}, err);
}

void tournament_change(tournament *self, cJSON *entry, tournament_waiter *asker) {
    assert(self->loaded && !self->log.saving);
    ledger *outcome = &self->change.outcome;
    cc_error err;
    cc_status status = journal_reserve(&self->log, &err);
    if (!status)
        status = ledger_try(&self->state, entry, outcome, &err);
    if (status) {
        cJSON_Delete(entry);
        asker->run(asker, NULL, status, &err);
        return;
    }
    consequences_add_revisions(&self->state, outcome, entry);
    self->change.asker = asker;
    journal_propose(&self->log, line_leading_to(self, outcome, entry));
}

/* Returns who asked for it. */
static tournament_waiter *end_change(tournament *self, bool saved) {
    tournament_waiter *asker = self->change.asker;
    cc_buffer held = self->change.held_reports;
    self->change.asker = NULL;
    self->change.held_reports = (cc_buffer){0};
    ledger_free(saved ? &self->state : &self->change.outcome);
    if (saved) {
        self->state = self->change.outcome;
        pool_keep_pinned(self->pinned, journal_line_at(&self->log, self->log.count - 1)->entry);
        caster_feeds_revoke(&self->caster_feeds, &self->state, self->watch_token);
    }
    /* One that fails is of a game that the change has ended. */
    const journal_line *reports = (const journal_line *)held.bytes;
    for (size_t i = 0; i < held.size / sizeof *reports; i++)
        tournament_record_game(self, reports[i].entry, reports[i].file, NULL);
    cc_buffer_free(&held);
    return asker;
}

static void on_settled(void *context, cc_status status, const cc_error *err) {
    tournament *self = context;
    tournament_waiter *asker = self->change.asker ? end_change(self, status == CC_OK) : NULL;
    show_entries(self);
    tournament_wake(self);
    if (asker)
        asker->run(asker, status ? NULL : self, status, err);
}

tournament *tournament_create(const tournaments_config *config, const char *id) {
    tournament *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    scheduler *clock = config->host->clock;
    text_copy(self->id, sizeof self->id, id);
    secret_id(self->watch_token, sizeof self->watch_token);
    self->config = config;
    TAILQ_INIT(&self->games);
    STAILQ_INIT(&self->waiters);
    wakeup_init(&self->step, clock, step, self);
    window_open(self);
    timetable_open(self);
    journal_open(&self->log, config->store, clock, self->id, on_settled, self);
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++) {
        if (view_open(&self->views[audience], clock)) {
            tournament_destroy(self, CC_NO_MEMORY, NULL);
            return NULL;
        }
    }
    if (config->observer)
        self->observer_state = config->observer->opened(config->observer->context, self);
    return self;
}

cc_status tournament_load(tournament *self, stored_tournament *stored, cc_error *err) {
    tournament_view *casters = &self->views[AUDIENCE_CASTER],
                    *shown = &self->views[AUDIENCE_PUBLIC];
    if (ledger_copy(&stored->state, &casters->state, err))
        return CC_NO_MEMORY;
    self->state = stored->state;
    shown->state = stored->public_state;
    self->pinned = stored->pinned;
    journal_resume(&self->log, stored->marks.count, stored->marks.released, stored->delayed);
    *stored = (stored_tournament){0};
    casters->seen = self->log.count;
    shown->seen = self->log.public_count;
    self->loaded = true;
    caster_feeds_revoke(&self->caster_feeds, &self->state,
                        self->watch_token); /* their tokens could not be checked */
    view_publish(casters, self->id);
    view_publish(shown, self->id);
    games_claim_restored(self);
    tries_claim_restored(self);
    tournament_wake(self);
    return CC_OK;
}

void tournament_destroy(tournament *self, cc_status status, const cc_error *why) {
    caster_feeds_revoke(&self->caster_feeds, NULL, NULL);
    games_close_all(self);
    window_close(self);
    timetable_close(self);
    if (self->observer_state)
        self->config->observer->closed(self->observer_state);
    journal_close(&self->log);
    if (self->change.asker) {
        self->change.asker->run(self->change.asker, NULL, status, why);
        ledger_free(&self->change.outcome);
    }
    journal_free_lines(&self->change.held_reports);
    while (self->waiter_count > 0) {
        tournament_waiter *first = take_waiter(self);
        first->run(first, NULL, status, why);
    }
    wakeup_cancel(&self->step);
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++)
        view_close(&self->views[audience]);
    cJSON_Delete(self->pinned);
    ledger_free(&self->state);
    free(self);
}

bool tournament_is_at_rest(const tournament *self) {
    return self->loaded && journal_is_complete(&self->log) && TAILQ_EMPTY(&self->games) &&
           self->waiter_count == 0 && ledger_is_over(&self->state);
}

bool tournament_is_watched(const tournament *self) {
    return feed_has_listeners(self->views[AUDIENCE_PUBLIC].out.feed) ||
           feed_has_listeners(self->views[AUDIENCE_CASTER].out.feed) ||
           (self->observer_state && self->config->observer->is_watched(self->observer_state));
}

int tournament_delay_ms(const tournament *self) {
    return self->state.settings.delay_s * 1000;
}

feed *tournament_feed(tournament *self, tournament_audience audience) {
    tournament_view *view = &self->views[audience];
    bool first_use = !view->has_feed_readers;
    view->has_feed_readers = true;
    if (first_use && self->loaded)
        view_publish(view, self->id);
    return view->out.feed;
}

bool tournament_has_caster(const tournament *self, const player *who) {
    return ledger_has_caster(&self->state, who);
}

pool_source tournament_pool_source(const tournament *self) {
    return (pool_source){self->config->host->catalog, self->pinned};
}

void *tournament_observer_state(const tournament *self) {
    return self->observer_state;
}
