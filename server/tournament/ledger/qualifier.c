#include "server/tournament/ledger/qualifier.h"

#include <stdlib.h>

qualifier *qualifier_copy(const qualifier *self) {
    qualifier *copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *self;
    copy->tries = (cc_buffer){0};
    if (self->tries.size)
        cc_buffer_append(&copy->tries, self->tries.bytes, self->tries.size);
    if (!copy->tries.failed)
        return copy;
    qualifier_destroy(copy);
    return NULL;
}

void qualifier_destroy(qualifier *self) {
    if (self)
        cc_buffer_free(&self->tries);
    free(self);
}

bool qualifier_is_on(const ledger *self) {
    return self->qualifier && self->qualifier->phase != QUALIFIER_CLOSED;
}

bool qualifier_is_secret(const ledger *self) {
    return qualifier_is_on(self) && settings_are_premiere(&self->settings);
}

/* Even the moment at which a premiere's entry appears would tell how long a run took. A match file
 * has the luck, with which a qualifier could be practised elsewhere. */
int qualifier_open_entries(const ledger *self, int seen, bool with_files) {
    bool held = with_files ? qualifier_is_on(self) : qualifier_is_secret(self);
    return held ? self->qualifier->start_seq : seen;
}

const entrant *qualifier_field(const ledger *self, int *count) {
    *count = qualifier_is_on(self) ? self->entrant_count : self->qualifier->field_count;
    return qualifier_is_on(self) ? self->entrants : self->qualifier->field;
}

const cc_try *qualifier_tries(const qualifier *self, int *count) {
    *count = (int)(self->tries.size / sizeof(cc_try));
    return (const cc_try *)self->tries.bytes;
}

int qualifier_table(const ledger *self, int cave_count, cc_qualifier_row rows[CC_MAX_ENTRANTS]) {
    bool disqualified[CC_MAX_ENTRANTS], premiere = settings_are_premiere(&self->settings);
    cc_qualifier window = {.cave_count = cave_count,
                           .cut = premiere ? 0 : self->settings.qualifier_cut,
                           .needs_a_try = premiere,
                           .disqualified = disqualified};
    qualifier_field(self, &window.player_count);
    window.tries = qualifier_tries(self->qualifier, &window.try_count);
    for (int place = 0; place < window.player_count; place++)
        disqualified[place] = self->qualifier->runners[place].disqualified;
    cc_qualifier_table(&window, rows);
    return window.player_count;
}

bool qualifier_has_played(const qualifier *self, int place) {
    for (int cave = 0; cave < self->cave_count; cave++)
        if (self->runners[place].used[cave])
            return true;
    return false;
}

int qualifier_tries_allowed(const tournament_settings *settings) {
    if (settings_are_premiere(settings))
        return 1;
    return settings->qualifier_tries ? settings->qualifier_tries : TRIES_PER_CAVE_LIMIT;
}

cc_status qualifier_check_try(const ledger *self, int place, int cave, cc_error *err) {
    const qualifier *window = self->qualifier;
    if (!window || window->phase != QUALIFIER_OPEN)
        return cc_fail(err, CC_CONFLICT, "no window for tries is open");
    const window_runner *own = &window->runners[place];
    if (cave < 0 || cave >= window->cave_count)
        return cc_fail(err, CC_INVALID, "\"cave\" must be from 1 to %d", window->cave_count);
    if (own->disqualified)
        return cc_fail(err, CC_CONFLICT, "you withdrew or were disqualified");
    if (self->paused)
        return cc_fail(err, CC_CONFLICT, "the referee has paused play");
    if (own->open_try)
        return cc_fail(err, CC_CONFLICT, "you are in a try already");
    if (own->used[cave] >= qualifier_tries_allowed(&self->settings))
        return cc_fail(err, CC_CONFLICT, "you have no tries left at that cave");
    if (self->last_game_number >= TRIES_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a window holds at most %d tries", TRIES_LIMIT);
    return CC_OK;
}

int qualifier_place_of_try(const ledger *self, int number) {
    for (int place = 0; qualifier_is_on(self) && place < self->entrant_count; place++)
        if (number && self->qualifier->runners[place].open_try == number)
            return place;
    return CC_NOBODY;
}

int qualifier_runs_on_air(const qualifier *self, const cc_try *runs[CC_MAX_ENTRANTS]) {
    const cc_try *by_place[CC_MAX_ENTRANTS] = {0};
    int try_count, count = 0;
    const cc_try *tries = qualifier_tries(self, &try_count);
    for (int i = 0; i < try_count; i++)
        if (tries[i].cave == self->aired && self->runners[tries[i].player].on_air)
            by_place[tries[i].player] = &tries[i];
    for (int place = 0; place < CC_MAX_ENTRANTS; place++)
        if (by_place[place])
            runs[count++] = by_place[place];
    return count;
}
