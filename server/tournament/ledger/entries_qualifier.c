/* Entries while a qualifier or a premiere is on. They go before those of the same type elsewhere.
 */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/tournament/ledger/entries.h"
#include "server/tournament/ledger/qualifier.h"

cc_status ledger_open_qualifier(ledger *self, const cJSON *entry, cc_error *err) {
    self->qualifier = calloc(1, sizeof *self->qualifier);
    if (!self->qualifier)
        return cc_out_of_memory(err);
    self->qualifier->seed = -1;
    self->qualifier->start_seq = (int)json_number(entry, "seq");
    return CC_OK;
}

static cc_status require_phase(const ledger *self, qualifier_phase phase, cc_error *err) {
    if (self->qualifier->phase != phase)
        return cc_fail(err, CC_CONFLICT, "that cannot happen at this point of the window");
    return CC_OK;
}

static cc_status read_time(const cJSON *entry, const char *key, int64_t *out, cc_error *err) {
    return json_require(entry, key, err) ? CC_INVALID
                                         : json_int64(entry, key, 0, INT64_MAX / 2, out, err);
}

static void set_end(ledger *self, int64_t ends_at) {
    self->qualifier->ends_at = ends_at;
    self->qualifier->airs_at = ends_at + (int64_t)self->settings.air_after_s * 1000;
}

static cc_status apply_caves_dealt(ledger *self, const cJSON *entry, cc_error *err) {
    qualifier *window = self->qualifier;
    const cJSON *caves = cJSON_GetObjectItemCaseSensitive(entry, "caves");
    int count = cJSON_GetArraySize(caves);
    int64_t ends_at = 0;
    if (require_phase(self, QUALIFIER_DEALING, err) || read_time(entry, "ends_at", &ends_at, err) ||
        json_int64(entry, "luck", 0, UINT32_MAX, &window->seed, err))
        return CC_INVALID;
    if (count < 1 || count > CC_MAX_QUALIFIER_CAVES)
        return cc_fail(err, CC_INVALID, "a window has 1 to %d caves", CC_MAX_QUALIFIER_CAVES);
    for (int i = 0; i < count; i++)
        if (pool_cave_read(&window->caves[i], cJSON_GetArrayItem(caves, i), err))
            return CC_INVALID;
    window->cave_count = count;
    window->phase = QUALIFIER_OPEN;
    window->opened_at = ends_at - (int64_t)self->settings.qualifier_s * 1000;
    self->revision++;
    set_end(self, ends_at);
    return CC_OK;
}

static cc_status apply_window(ledger *self, const cJSON *entry, cc_error *err) {
    int64_t until = 0;
    if (read_time(entry, "until", &until, err))
        return CC_INVALID;
    if (self->qualifier->phase == QUALIFIER_SEALED)
        self->qualifier->airs_at = until;
    else if (self->qualifier->phase == QUALIFIER_OPEN)
        set_end(self, until);
    else
        return cc_fail(err, CC_CONFLICT, "there is no window or hour to move just now");
    self->revision++;
    return CC_OK;
}

static cc_status apply_try_started(ledger *self, const cJSON *entry, cc_error *err) {
    int place, cave = (int)json_number(entry, "cave") - 1;
    cc_status status = ledger_read_entrant(self, entry, "entrant", &place, err);
    if (!status)
        status = qualifier_check_try(self, place, cave, err);
    if (status)
        return status;
    if (json_number(entry, "try") != self->last_game_number + 1)
        return cc_fail(err, CC_INVALID, "the try has the wrong number");
    window_runner *own = &self->qualifier->runners[place];
    own->open_try = ++self->last_game_number;
    own->open_cave = cave;
    own->used[cave]++;
    own->begun++;
    self->entrants[place].checked_in = true;
    return CC_OK;
}

static cc_status read_open_try(const ledger *self, const cJSON *entry, int *place, cc_error *err) {
    int number = 0;
    json_int(entry, "try", 1, INT_MAX, &number, NULL);
    *place = qualifier_place_of_try(self, number);
    return *place == CC_NOBODY ? cc_fail(err, CC_CONFLICT, "try %d is not open", number) : CC_OK;
}

static cc_status apply_try_finished(ledger *self, const cJSON *entry, cc_error *err) {
    cc_try done = {0};
    if (read_open_try(self, entry, &done.player, err) ||
        json_bool(entry, "cleared", &done.cleared, err) ||
        json_int(entry, "time_ms", 0, CC_MAX_MATCH_MS, &done.time_ms, err) ||
        json_int(entry, "diamonds", 0, INT_MAX / CC_MAX_QUALIFIER_CAVES, &done.diamonds, err))
        return CC_INVALID;
    window_runner *own = &self->qualifier->runners[done.player];
    done.id = own->open_try;
    done.cave = own->open_cave;
    cc_buffer_append(&self->qualifier->tries, &done, sizeof done);
    if (self->qualifier->tries.failed)
        return cc_out_of_memory(err);
    own->open_try = 0;
    self->entrants[done.player].has_come = true;
    return CC_OK;
}

static void give_back_open_try(window_runner *own) {
    own->used[own->open_cave] -= own->open_try != 0;
    own->open_try = 0;
}

static cc_status apply_try_dropped(ledger *self, const cJSON *entry, cc_error *err) {
    int place;
    cc_status status = read_open_try(self, entry, &place, err);
    if (!status)
        give_back_open_try(&self->qualifier->runners[place]);
    return status;
}

/* Strikes out a try, and gives it back. */
static cc_status apply_replay(ledger *self, const cJSON *entry, cc_error *err) {
    qualifier *window = self->qualifier;
    int number = 0;
    if (json_require(entry, "game", err) || json_int(entry, "game", 1, INT_MAX, &number, err))
        return CC_INVALID;
    if (window->phase == QUALIFIER_AIRING)
        return cc_fail(err, CC_CONFLICT, "the runs are on air; disqualify the player instead");
    int place = qualifier_place_of_try(self, number);
    if (place != CC_NOBODY) {
        give_back_open_try(&window->runners[place]);
        return CC_OK;
    }
    cc_try *tries = (cc_try *)window->tries.bytes;
    for (size_t i = 0, count = window->tries.size / sizeof *tries; i < count; i++) {
        if (tries[i].id != number)
            continue;
        window->runners[tries[i].player].used[tries[i].cave]--;
        tries[i] = tries[count - 1];
        window->tries.size -= sizeof *tries;
        return CC_OK;
    }
    return cc_fail(err, CC_NOT_FOUND, "there is no try %d", number);
}

/* A withdrawal is one too: leaving the list and entering again would give new tries. */
static cc_status apply_disqualification(ledger *self, const cJSON *entry, cc_error *err) {
    int place;
    cc_status status = ledger_read_entrant(self, entry, "entrant", &place, err);
    if (status)
        return status;
    window_runner *own = &self->qualifier->runners[place];
    bool disqualified = !entry_is(entry, "reinstate");
    if (own->disqualified == disqualified)
        return cc_fail(err, CC_CONFLICT, "that player is %s disqualified",
                       disqualified ? "already" : "not");
    own->disqualified = disqualified;
    own->open_try = 0; /* and it stays used, until a referee gives it back */
    return CC_OK;
}

static cc_status apply_pause_or_resume(ledger *self, const cJSON *entry, cc_error *err) {
    if (json_require(entry, "game", NULL) == CC_OK)
        return cc_fail(err, CC_CONFLICT, "tries and heats can be paused only all together");
    self->paused = entry_is(entry, "pause");
    return CC_OK;
}

static cc_status require_no_open_try(const ledger *self, cc_error *err) {
    for (int place = 0; place < self->entrant_count; place++)
        if (self->qualifier->runners[place].open_try)
            return cc_fail(err, CC_CONFLICT, "a try is still open");
    return require_phase(self, QUALIFIER_OPEN, err);
}

static cc_status apply_sealed(ledger *self, const cJSON *entry, cc_error *err) {
    (void)entry;
    if (!settings_are_premiere(&self->settings))
        return cc_fail(err, CC_CONFLICT, "only a premiere is sealed");
    cc_status status = require_no_open_try(self, err);
    if (!status)
        self->qualifier->phase = QUALIFIER_SEALED;
    return status;
}

static cc_status apply_airing(ledger *self, const cJSON *entry, cc_error *err) {
    qualifier *window = self->qualifier;
    if (window->phase < QUALIFIER_SEALED || window->first_heat ||
        window->aired == window->cave_count || json_number(entry, "cave") != window->aired + 1)
        return cc_fail(err, CC_CONFLICT, "that cave is not the next to be aired");
    for (int place = 0; place < self->entrant_count; place++)
        window->runners[place].on_air = !window->runners[place].disqualified;
    const cc_try *runs[CC_MAX_ENTRANTS];
    window->phase = QUALIFIER_AIRING;
    window->on_air = qualifier_runs_on_air(window, runs);
    window->first_heat = self->last_game_number + 1;
    self->last_game_number += cc_airing_heat_count(window->on_air);
    return CC_OK;
}

static cc_status apply_aired(ledger *self, const cJSON *entry, cc_error *err) {
    qualifier *window = self->qualifier;
    (void)entry;
    if (!window->first_heat)
        return cc_fail(err, CC_CONFLICT, "no cave is on air");
    window->aired++;
    window->on_air = window->first_heat = 0;
    return CC_OK;
}

/* Leaves in `entrants` those who go on, best first. */
static int seed_by_results(ledger *self, cc_qualifier_row rows[CC_MAX_ENTRANTS]) {
    qualifier *window = self->qualifier;
    window->field_count = qualifier_table(self, window->cave_count, rows);
    memcpy(window->field, self->entrants, sizeof window->field);
    window->phase = QUALIFIER_CLOSED;
    self->entrant_count = 0;
    for (int i = 0; i < window->field_count; i++)
        if (rows[i].through)
            self->entrants[self->entrant_count++] = window->field[rows[i].player];
    return window->field_count;
}

static cc_status close_and_begin_play(ledger *self, const cJSON *entry, cc_error *err) {
    cc_qualifier_row rows[CC_MAX_ENTRANTS];
    int count = seed_by_results(self, rows);
    cc_status status = ledger_begin_play(self, entry, err);
    for (int i = 0, rank = self->entrant_count; !status && i < count; i++) {
        window_runner *own = &self->qualifier->runners[rows[i].player];
        own->went_on =
            ledger_place_of_id(self, self->qualifier->field[rows[i].player].id) != CC_NOBODY;
        own->rank_when_cut = rows[i].through ? 0 : ++rank;
    }
    return status;
}

static cc_status apply_closed(ledger *self, const cJSON *entry, cc_error *err) {
    const qualifier *window = self->qualifier;
    if (!settings_are_premiere(&self->settings)) {
        if (require_no_open_try(self, err))
            return CC_CONFLICT;
    } else if (window->phase != QUALIFIER_AIRING || window->aired < window->cave_count) {
        return cc_fail(err, CC_CONFLICT, "not every cave has been aired");
    }
    ledger closed;
    cc_status status = ledger_copy(self, &closed, err);
    if (!status)
        status = close_and_begin_play(&closed, entry, err);
    ledger_free(status ? &closed : self);
    if (!status)
        *self = closed;
    return status;
}

static cc_status refuse_as_started(ledger *self, const cJSON *entry, cc_error *err) {
    (void)self, (void)entry;
    return cc_fail(err, CC_CONFLICT, "the tournament has already started");
}

static cc_status apply_enter(ledger *self, const cJSON *entry, cc_error *err) {
    if (self->qualifier->phase > QUALIFIER_OPEN)
        return cc_fail(err, CC_CONFLICT, "the window has closed");
    return ledger_enter(self, entry, err);
}

const entry_kind QUALIFIER_ENTRIES[] = {
    {"try_started", ANY_TIME, apply_try_started},
    {"try_finished", ANY_TIME, apply_try_finished},
    {"try_dropped", ANY_TIME, apply_try_dropped},
    {"caves_dealt", ANY_TIME, apply_caves_dealt},
    {"window", ANY_TIME, apply_window},
    {"sealed", ANY_TIME, apply_sealed},
    {"airing", ANY_TIME, apply_airing},
    {"aired", ANY_TIME, apply_aired},
    {"qualifier_closed", ANY_TIME, apply_closed},
    {"enter", ANY_TIME, apply_enter},
    {"replay", ANY_TIME, apply_replay},
    {"remove", ANY_TIME, apply_disqualification},
    {"disqualify", ANY_TIME, apply_disqualification},
    {"reinstate", ANY_TIME, apply_disqualification},
    {"pause", ANY_TIME, apply_pause_or_resume},
    {"resume", ANY_TIME, apply_pause_or_resume},
    {"seeding", ANY_TIME, refuse_as_started},
    {"start", ANY_TIME, refuse_as_started},
    {0},
};
