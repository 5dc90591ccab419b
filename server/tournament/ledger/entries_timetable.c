/* Entries about when a tournament starts, and whether it does. */
#include "server/base/json.h"
#include "server/tournament/ledger/entries.h"
#include "server/tournament/ledger/qualifier.h"

static bool has_come(const ledger *self, int place) {
    const window_runner *own = self->qualifier ? &self->qualifier->runners[place] : NULL;
    if (own && own->disqualified)
        return false;
    if (own && settings_are_premiere(&self->settings))
        return qualifier_has_played(self->qualifier, place);
    return !self->settings.check_in || self->entrants[place].checked_in;
}

cc_status ledger_check_turnout(const ledger *self, cc_error *err) {
    const tournament_settings *settings = &self->settings;
    bool by_tries = self->qualifier && (settings->check_in || settings_are_premiere(settings));
    int count = 0;
    for (int place = 0; place < self->entrant_count; place++)
        count += has_come(self, place);
    if (count >= settings->min_players)
        return CC_OK;
    return cc_fail(err, CC_CONFLICT, "Too few players came: it needed %d, and %d had %s.",
                   settings->min_players, count,
                   by_tries             ? "taken part"
                   : settings->check_in ? "checked in"
                                        : "entered");
}

/* Check-ins lapse if the new window opens after the old hour. */
void ledger_note_settings(ledger *self, const tournament_settings *next) {
    int64_t moved_ms = next->starts_at - self->settings.starts_at;
    self->revision++;
    self->had_timetable |= next->starts_at || next->late_entry;
    if (moved_ms == 0 && next->check_in_s == self->settings.check_in_s)
        return;
    self->starts_soon = false;
    if (moved_ms != 0 && !ledger_has_started(self))
        self->called_off[0] = 0;
    bool lapsed = settings_have_check_in_window(next) && self->settings.starts_at &&
                  moved_ms > (int64_t)next->check_in_s * 1000;
    for (int place = 0; lapsed && place < self->entrant_count; place++)
        self->entrants[place].checked_in = self->entrants[place].who.bot;
}

static cc_status apply_starts_soon(ledger *self, const cJSON *entry, cc_error *err) {
    (void)entry, (void)err;
    self->starts_soon = true;
    return CC_OK;
}

static cc_status apply_postpone(ledger *self, const cJSON *entry, cc_error *err) {
    if (json_int64(entry, "starts_at", 1, LATEST_START_MS, &self->settings.starts_at, err))
        return CC_INVALID;
    self->revision++;
    return CC_OK;
}

/* A window's tries go with it, so that a new date begins afresh. */
static cc_status apply_call_off(ledger *self, const cJSON *entry, cc_error *err) {
    if (self->qualifier && self->qualifier->phase == QUALIFIER_AIRING)
        return cc_fail(err, CC_CONFLICT, "the premiere is on air");
    qualifier_destroy(self->qualifier);
    self->qualifier = NULL;
    self->paused = false;
    self->had_timetable = true;
    const char *reason = json_text(entry, "reason");
    text_copy(self->called_off, sizeof self->called_off,
              *reason ? reason : "The organiser called it off.");
    self->revision++;
    return CC_OK;
}

const entry_kind TIMETABLE_ENTRIES[] = {
    {"starts_soon", BEFORE_START, apply_starts_soon},
    {"postpone", BEFORE_START, apply_postpone},
    {"call_off", BEFORE_START, apply_call_off},
    {0},
};
