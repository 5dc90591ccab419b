#include "server/tournament/live/window.h"

#include <string.h>

#include "server/base/log.h"
#include "server/tournament/ledger/qualifier.h"
#include "server/tournament/live/premiere.h"
#include "server/tournament/live/tries.h"

enum {
    FRESH_RETRY_MS = 500,
    OVERTIME_MS = 10 * 60 * 1000, /* for a try that is under way when the window ends */
    BOT_TRIES_PER_CAVE = 2,       /* so that rooms which cannot open are not tried for ever */
};

bool window_takes_tries(const tournament *event) {
    const qualifier *window = event->state.qualifier;
    return window && window->phase == QUALIFIER_OPEN && tournament_now(event) < window->ends_at;
}

/* Whether that time has come. If not, the tournament is woken then. */
static bool has_come(tournament *event, int64_t at) {
    int64_t due_ms = at - event->config->epoch_ms;
    wakeup *timer = &event->window.timer;
    if (at <= tournament_now(event))
        return true;
    if (!timer->pending || due_ms < timer->due_ms)
        wakeup_at(timer, due_ms);
    return false;
}

static void pause_because(tournament *event, const cc_error *why) {
    cJSON *entry = entry_create("pause");
    cJSON_AddStringToObject(entry, "reason", why->message);
    log_warn("tournament %s is paused: %s", event->id, why->message);
    tournament_record(event, entry, NULL);
}

/* A premiere that opens late keeps the hour that was announced, if that leaves time to play. */
static int64_t end_of_window(const tournament *event) {
    enum { LEAST_WINDOW_MS = 300000 };
    const tournament_settings *settings = &event->state.settings;
    int64_t now = tournament_now(event), length_ms = (int64_t)settings->qualifier_s * 1000;
    if (!settings_are_premiere(settings) || !settings->starts_at || now < settings->starts_at)
        return now + length_ms;
    int64_t announced = settings->starts_at + length_ms;
    int64_t soonest = now + (length_ms < LEAST_WINDOW_MS ? length_ms : LEAST_WINDOW_MS);
    return announced > soonest ? announced : soonest;
}

/* The pool's first caves. A short pool goes round again only for its fresh ones. */
static cc_status deal_caves(tournament *event, cc_error *err) {
    const tournament_settings *settings = &event->state.settings;
    live_window *self = &event->window;
    if (!self->dealing)
        self->dealing = entry_create("caves_dealt");
    for (; self->dealt < settings->qualifier_caves; self->dealt++) {
        const pool_cave *choice = &settings->caves[self->dealt % settings->cave_count];
        bool fresh = strcmp(choice->set, FRESH_SET_ID) == 0;
        if (self->dealt >= settings->cave_count && !fresh)
            continue;
        cc_status status = pool_deal(tournament_pool_source(event), choice, self->dealing, err);
        if (status == CC_CONFLICT && fresh) {
            has_come(event, tournament_now(event) + FRESH_RETRY_MS);
            return CC_OK;
        }
        if (status)
            return status;
    }
    cJSON *entry = self->dealing;
    self->dealing = NULL;
    self->dealt = 0;
    cJSON_AddNumberToObject(entry, "luck", secret_seed());
    cJSON_AddNumberToObject(entry, "ends_at", (double)end_of_window(event));
    pool_keep_pinned(event->pinned, entry);
    return tournament_record(event, entry, err);
}

/* The server's own bots play each cave once. */
static void start_bots(tournament *event) {
    const ledger *state = &event->state;
    for (int place = 0; place < state->entrant_count; place++) {
        const window_runner *own = &state->qualifier->runners[place];
        int cave = 0, count = state->qualifier->cave_count;
        while (cave < count && own->used[cave])
            cave++;
        if (player_is_own_bot(&state->entrants[place].who) && cave < count &&
            own->begun < count * BOT_TRIES_PER_CAVE &&
            !qualifier_check_try(state, place, cave, NULL))
            tournament_record(event, try_entry_create(state, place, cave), NULL);
    }
}

/* Its `runs` are the best tries, which then join the server's matches. */
static cc_status close_qualifier(tournament *event, cc_error *err) {
    cc_qualifier_row rows[CC_MAX_ENTRANTS];
    int caves = event->state.qualifier->cave_count;
    int count = qualifier_table(&event->state, caves, rows);
    cJSON *entry = entry_create("qualifier_closed"), *runs = entry_list(entry, "runs");
    cJSON_AddNumberToObject(entry, "rules", CC_BRACKET_RULES);
    for (const cc_qualifier_row *row = rows; row < rows + count; row++)
        for (int cave = 0; cave < caves && !row->disqualified; cave++)
            if (row->best[cave])
                cJSON_AddItemToArray(runs, cJSON_CreateNumber(row->best[cave]->id));
    return tournament_record(event, entry, err);
}

static cc_status seal(tournament *event, cc_error *err) {
    if (event->state.qualifier->tries.size == 0)
        return cc_fail(err, CC_CONFLICT, "nobody has played, so there is nothing to air");
    return tournament_record(event, entry_create("sealed"), err);
}

/* One that was started by hand is paused instead, so that its organiser can extend the window. */
static cc_status end_window(tournament *event, cc_error *err) {
    cc_error shortfall;
    if (event->state.settings.starts_at && ledger_check_turnout(&event->state, &shortfall))
        return timetable_call_off(event, shortfall.message, err);
    return settings_are_premiere(&event->state.settings) ? seal(event, err)
                                                         : close_qualifier(event, err);
}

static cc_status run_window(tournament *event, int open_tries, cc_error *err) {
    const ledger *state = &event->state;
    int64_t ends_at = state->qualifier->ends_at;
    if (!has_come(event, ends_at)) {
        start_bots(event);
        return CC_OK;
    }
    if (open_tries == 0)
        return end_window(event, err);
    /* While the server was down, nobody could come back to their try. */
    int64_t since = ends_at > event->window.loaded_at ? ends_at : event->window.loaded_at;
    if (has_come(event, since + (int64_t)state->settings.no_show_s * 1000))
        tries_end(event, false);
    if (has_come(event, since + OVERTIME_MS))
        tries_end(event, true);
    return CC_OK;
}

static cc_status move_on(tournament *event, int open_tries, cc_error *err) {
    const qualifier *window = event->state.qualifier;
    if (window->phase == QUALIFIER_DEALING)
        return deal_caves(event, err);
    if (window->phase == QUALIFIER_OPEN)
        return run_window(event, open_tries, err);
    if (window->aired == window->cave_count)
        return close_qualifier(event, err);
    return has_come(event, window->airs_at) ? premiere_air(event, err) : CC_OK;
}

void window_reconcile(tournament *event) {
    if (event->state.called_off[0]) {
        window_close(event);
        event->window.dealing = NULL;
        event->window.dealt = 0;
    }
    if (!event->state.qualifier)
        return;
    int open_tries = tries_reconcile(event);
    cc_error err;
    if (qualifier_is_on(&event->state) && !event->state.paused &&
        !directory_is_draining(event->config->rooms) && move_on(event, open_tries, &err))
        pause_because(event, &err);
}

static void on_timer(void *context) {
    tournament_wake(context);
}

void window_open(tournament *event) {
    wakeup_init(&event->window.timer, event->config->host->clock, on_timer, event);
    event->window.loaded_at = tournament_now(event);
}

void window_close(tournament *event) {
    tries_close_all(event);
    premiere_stop(event);
    wakeup_cancel(&event->window.timer);
    cJSON_Delete(event->window.dealing);
}
