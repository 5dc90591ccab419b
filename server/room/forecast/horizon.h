/* How far past its next tick a player's forecast must reach: the round trip, and the margin by
 * which their inputs come early. The trip is timed on the server's clock, from a tick to an input
 * that names that tick's forecast, so a client can make it longer only by being slow.
 * Zero-initialise it. */
#pragma once

#include <stdint.h>

enum { HORIZON_LIMIT_MS = 400, HORIZON_TURNS = 32, HORIZON_SAMPLES = 32 };

typedef struct {
    struct {
        int32_t turn;
        int64_t at_ms;
    } ticks[HORIZON_TURNS];
    int16_t samples[HORIZON_SAMPLES];
    int sample_count; /* ever */
    int32_t sampled_turn;
} horizon;

typedef struct {
    int32_t seen_turn; /* of the latest forecast that the client had */
    int waited_ms;     /* since that came */
    int early_ms;      /* how long before its turn the input came */
} horizon_receipt;

void horizon_note_tick(horizon *self, int32_t turn, int64_t now_ms);
/* An input has come after the latest tick, `turn`. Returns the round trip that it shows. */
int horizon_note_input(horizon *self, int32_t turn, horizon_receipt receipt, int64_t now_ms);
/* At most HORIZON_LIMIT_MS. */
int horizon_ms(const horizon *self);
