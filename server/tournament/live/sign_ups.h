/* Keeps one address from taking a tournament's places, or filling its log by entering and
 * withdrawing, at no cost to anyone else. Addresses are never stored, so a restart forgets them. */
#pragma once

#include "server/base/allowance.h"
#include "server/tournament/ledger/ledger.h"

enum { SIGN_UP_BURST = 256, SIGN_UP_INTERVAL_S = 60, SIGN_UP_RATE_SLOTS = 1024 };

/* Start it zeroed. `source` is a keyed hash of an address, or 0 for one that has no limits. */
typedef struct {
    struct {
        uint64_t source;
        char player_id[PLAYER_ID_SIZE];
    } places[CC_MAX_ENTRANTS];
    struct {
        uint64_t source; /* another that wants the slot takes it, and starts afresh */
        allowance left;
    } rates[SIGN_UP_RATE_SLOTS];
} sign_up_limits;

/* Counts `who` against `source`, for as long as they are entered from now on. */
cc_status sign_ups_admit(sign_up_limits *self, const ledger *state, uint64_t source,
                         const player *who, int64_t now_ms, cc_error *err);
