#include "server/room/forecast/horizon.h"

enum {
    FIRST_GUESS_MS = 340, /* enough for most players, until their first input is timed */
    SAFETY_MS = 12,
    DOUBT_MS = 30, /* shared out among the samples, as a few have not shown the worst yet */
    WIDEST_MARGIN_MS = 100,
    LONGEST_TRIP_MS = 1000,
};

static int clamp(int64_t value, int most) {
    return value < 0 ? 0 : value > most ? most : (int)value;
}

void horizon_note_tick(horizon *self, int32_t turn, int64_t now_ms) {
    self->ticks[turn % HORIZON_TURNS].turn = turn;
    self->ticks[turn % HORIZON_TURNS].at_ms = now_ms;
}

int horizon_note_input(horizon *self, int32_t turn, horizon_receipt receipt, int64_t now_ms) {
    int slot = receipt.seen_turn % HORIZON_TURNS;
    if (self->ticks[slot].turn != receipt.seen_turn)
        return receipt.seen_turn < turn ? LONGEST_TRIP_MS : 0;
    int trip_ms = clamp(now_ms - self->ticks[slot].at_ms - receipt.waited_ms, LONGEST_TRIP_MS);
    /* One sample a turn, so that the burst of inputs after a spike is one sample. */
    self->sample_count += self->sample_count == 0 || turn != self->sampled_turn;
    self->sampled_turn = turn;
    self->samples[(self->sample_count - 1) % HORIZON_SAMPLES] =
        (int16_t)(trip_ms + clamp(receipt.early_ms, WIDEST_MARGIN_MS));
    return trip_ms;
}

/* The second worst sample, so that a lone spike deepens nothing. */
int horizon_ms(const horizon *self) {
    int count = clamp(self->sample_count, HORIZON_SAMPLES), worst = 0, second = 0;
    for (int i = 0; i < count; i++) {
        int sample = self->samples[i];
        second = sample > worst ? worst : sample > second ? sample : second;
        worst = sample > worst ? sample : worst;
    }
    if (count == 0)
        return FIRST_GUESS_MS;
    return clamp((count > 2 ? second : worst) + SAFETY_MS + DOUBT_MS / count, HORIZON_LIMIT_MS);
}
