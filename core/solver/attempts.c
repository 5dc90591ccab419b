#include "core/solver/attempts.h"

enum { REAL_GAIN = 40, FIRST_SHARE = 100000 /* ticks of work */ };

void cc_attempts_free(cc_attempts *self) {
    for (int rank = 0; rank < self->count; rank++)
        cc_buffer_free(&self->ranked[rank].inputs);
}

/* Each gets work in inverse proportion to the square of its rank. */
cc_attempt *cc_attempts_choose(cc_attempts *self, int least_ticks) {
    cc_attempt *chosen = NULL;
    int64_t least = INT64_MAX;
    for (int rank = 0; rank < self->count; rank++) {
        cc_attempt *each = &self->ranked[rank];
        int64_t had = (each->spent_work + FIRST_SHARE) * (rank + 1) * (rank + 1);
        if (had < least && cc_ticks_in(&each->inputs) >= least_ticks) {
            least = had;
            chosen = each;
        }
    }
    return chosen;
}

static size_t bytes_in_common(const cc_buffer *a, const cc_buffer *b) {
    size_t count = 0;
    while (count < a->size && count < b->size && a->bytes[count] == b->bytes[count])
        count++;
    return count;
}

/* The kept one that begins most like `made`, if that is over half of both; or NULL. */
static cc_attempt *twin_of(cc_attempts *self, const cc_attempt *made) {
    cc_attempt *twin = NULL;
    size_t most = made->inputs.size / 2;
    for (cc_attempt *each = self->ranked; each < self->ranked + self->count; each++) {
        size_t common = bytes_in_common(&each->inputs, &made->inputs);
        if (common > most && common > each->inputs.size / 2) {
            most = common;
            twin = each;
        }
    }
    return twin;
}

/* Which of those kept `made` must beat. */
static cc_attempt *rival_of(cc_attempts *self, const cc_attempt *made) {
    for (int rank = 0; rank < self->count; rank++)
        if (self->ranked[rank].stage == made->stage)
            return &self->ranked[rank];
    return NULL;
}

cc_attempt *cc_attempts_add(cc_attempts *self, const cc_attempt *made, cc_attempt *parent) {
    parent = parent ? parent : twin_of(self, made);
    cc_attempt *rival = parent ? parent : rival_of(self, made), *place = rival;
    if (!place && self->count < CC_KEPT_ATTEMPTS)
        place = &self->ranked[self->count++];
    else if (!place)
        place = &self->ranked[CC_KEPT_ATTEMPTS - 1];
    if (place->inputs.size > 0 && place->value >= made->value)
        return NULL;

    bool is_gain = !rival || made->value >= rival->value + REAL_GAIN;
    cc_attempt kept = *made;
    kept.spent_work = is_gain ? 0 : parent ? parent->spent_work : rival->spent_work / 2;
    kept.inputs = place->inputs;
    cc_buffer_clear(&kept.inputs);
    cc_buffer_append(&kept.inputs, made->inputs.bytes, made->inputs.size);
    for (; place > self->ranked && place[-1].value < kept.value; place--)
        *place = place[-1];
    *place = kept;
    return is_gain ? place : NULL;
}
