#include "server/tournament/live/timetable.h"

#include "server/tournament/live/identities.h"
#include "server/tournament/live/tournament.h"

enum {
    SOON_S = 600,      /* without a check-in window */
    LATEST_S = 3600,   /* any later, and those who came have gone */
    GRACE_MS = 300000, /* for check-ins that the server was not there to take */
};

static int64_t soon_at(const tournament_settings *settings) {
    int lead_s = settings->check_in && settings->check_in_s ? settings->check_in_s : SOON_S;
    return settings->starts_at - (int64_t)lead_s * 1000;
}

bool timetable_takes_check_ins(const tournament *event) {
    const tournament_settings *settings = &event->state.settings;
    return !settings_have_check_in_window(settings) || ledger_has_started(&event->state) ||
           tournament_now(event) >= soon_at(settings);
}

cc_status timetable_call_off(tournament *event, const char *reason, cc_error *err) {
    cJSON *entry = entry_create("call_off");
    cJSON_AddStringToObject(entry, "reason", reason);
    return tournament_record(event, entry, err);
}

static void postpone(tournament *event, int64_t starts_at) {
    cJSON *entry = entry_create("postpone");
    cJSON_AddNumberToObject(entry, "starts_at", (double)starts_at);
    cJSON_AddStringToObject(entry, "reason", "The server was down during check-in.");
    tournament_record(event, entry, NULL);
}

static void start(tournament *event) {
    cc_error why, reason;
    tournament_number_guests(event);
    cJSON *entry = entry_create("start");
    cJSON_AddNumberToObject(entry, "rules", CC_BRACKET_RULES);
    if (tournament_record(event, entry, &why) == CC_OK)
        return;
    cc_describe(&reason, "It could not start: %s.", why.message);
    timetable_call_off(event, reason.message, NULL);
}

/* A qualifier takes sign-ups to its end, so its field is counted then. */
static void meet_the_hour(tournament *event, int64_t now) {
    const ledger *state = &event->state;
    const tournament_settings *settings = &state->settings;
    int latest_s = settings->qualifier_s > LATEST_S ? settings->qualifier_s : LATEST_S;
    bool was_down =
        event->timetable.loaded_at > settings->starts_at && state->created_at < settings->starts_at;
    cc_error shortfall;
    if (now > settings->starts_at + (int64_t)latest_s * 1000)
        timetable_call_off(event, "The server was down at its hour.", NULL);
    else if (settings->qualifier_s || !ledger_check_turnout(state, &shortfall))
        start(event);
    else if (was_down && state->entrant_count >= settings->min_players)
        postpone(event, now + GRACE_MS);
    else
        timetable_call_off(event, shortfall.message, NULL);
}

void timetable_reconcile(tournament *event) {
    const ledger *state = &event->state;
    if (!state->settings.starts_at || ledger_has_started(state) || ledger_is_over(state))
        return;
    int64_t now = tournament_now(event);
    int64_t due_at = state->starts_soon ? state->settings.starts_at : soon_at(&state->settings);
    if (now < due_at)
        wakeup_in(&event->timetable.timer, due_at - now);
    else if (now < state->settings.starts_at)
        tournament_record(event, entry_create("starts_soon"), NULL);
    else if (!directory_is_draining(event->config->rooms)) /* or else the next process does */
        meet_the_hour(event, now);
}

static void on_timer(void *context) {
    tournament_wake(context);
}

void timetable_open(tournament *event) {
    wakeup_init(&event->timetable.timer, event->config->host->clock, on_timer, event);
    event->timetable.loaded_at = tournament_now(event);
}

void timetable_close(tournament *event) {
    wakeup_cancel(&event->timetable.timer);
}
