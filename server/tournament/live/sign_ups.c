#include "server/tournament/live/sign_ups.h"

#include <string.h>

static bool is_entered(const ledger *state, const char *player_id) {
    for (int place = 0; *player_id && place < state->entrant_count; place++)
        if (strcmp(state->entrants[place].who.id, player_id) == 0)
            return true;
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
    int taken = 0, vacant = CC_NOBODY;
    for (int i = 0; source && i < CC_MAX_ENTRANTS; i++) {
        if (is_entered(state, self->places[i].player_id))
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
