/* The caves that a running tournament wants met without practice. */
#include <string.h>

#include "server/tournament/ledger/qualifier.h"
#include "server/tournament/live/slots.h"

static bool counts_tries_at(const ledger *state, const char *key) {
    if (!qualifier_is_on(state) ||
        qualifier_tries_allowed(&state->settings) == TRIES_PER_CAVE_LIMIT)
        return false;
    for (int i = 0; i < state->qualifier->cave_count; i++)
        if (strcmp(state->qualifier->caves[i].key, key) == 0)
            return true;
    return false;
}

bool tournaments_guard_cave(const tournaments *self, const char *key) {
    for (int i = 0; i < self->count; i++) {
        const tournament *event = tournaments_loaded_at(self, i);
        if (event && !ledger_is_over(&event->state) && counts_tries_at(&event->state, key))
            return true;
    }
    return false;
}
