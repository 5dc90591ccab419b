#include "server/tournament/live/sign_ups.h"

#include <string.h>

/* Looks from *place on, and leaves it at the find: both lists are mostly in order of arrival. */
static bool is_entered(const ledger *state, const char *player_id, int *place) {
    for (int i = 0; *player_id && i < state->entrant_count; i++) {
        int at = (*place + i) % state->entrant_count;
        if (strcmp(state->entrants[at].who.id, player_id) == 0) {
            *place = at;
            return true;
        }
    }
    return false;
}

static allowance *allowance_of(sign_up_limits *self, uint64_t source) {
    size_t slot = (source >> 32) % SIGN_UP_RATE_SLOTS;
    if (self->rates[slot].source != source)
        self->rates[slot].left = (allowance){0};
    self->rates[slot].source = source;
    return &self->rates[slot].left;
}

cc_status sign_ups_admit(sign_up_limits *self, const ledger *state, uint64_t source,
                         const player *who, int64_t now_ms, cc_error *err) {
    int taken = 0, vacant = CC_NOBODY, place = 0;
    for (int i = 0; source && i < CC_MAX_ENTRANTS; i++) {
        if (is_entered(state, self->places[i].player_id, &place))
            taken += self->places[i].source == source;
        else if (vacant == CC_NOBODY || strcmp(self->places[i].player_id, who->id) == 0)
            vacant = i;
    }
    if (vacant == CC_NOBODY) /* it has no limits, or the ledger is full */
        return CC_OK;
    if (taken >= state->settings.sign_ups_per_address)
        return cc_fail(err, CC_LIMIT,
                       "%d players have signed up from your address; ask for a seat link", taken);
    if (!allowance_take(allowance_of(self, source), now_ms, SIGN_UP_BURST,
                        SIGN_UP_INTERVAL_S * 1000))
        return cc_fail(err, CC_LIMIT, "too many sign-ups from your address; try again in %d s",
                       SIGN_UP_INTERVAL_S);
    self->places[vacant].source = source;
    memcpy(self->places[vacant].player_id, who->id, sizeof who->id);
    return CC_OK;
}
