/* The best attempts that passes have made, and which of them to take up next. One that grew from
 * another takes its place, so that they stay different. */
#pragma once

#include "core/base/buffer.h"
#include "core/solver/temper.h"

enum { CC_KEPT_ATTEMPTS = 10 };

typedef struct {
    cc_buffer inputs;
    int value;
    uint32_t stage;    /* in which it ends */
    int hopeful_ticks; /* after which it seems doomed, or new endings have failed */
    bool has_quota;
    bool is_late;       /* it has used up most of the time */
    cc_temper temper;   /* of the pass that made it */
    int64_t spent_work; /* on it since it last got much better */
} cc_attempt;

/* Starts zeroed. */
typedef struct {
    cc_attempt ranked[CC_KEPT_ATTEMPTS]; /* the best first */
    int count;
} cc_attempts;

void cc_attempts_free(cc_attempts *self);
/* The one that is owed most work, among those of at least so many ticks; NULL if there is none. */
cc_attempt *cc_attempts_choose(cc_attempts *self, int least_ticks);
/* Keeps a copy of `made` if it is good enough. `parent` is the kept one that it is mostly the same
 * as, or NULL if none is known. Returns the copy if it is a real gain, and else NULL. It moves the
 * others. */
cc_attempt *cc_attempts_add(cc_attempts *self, const cc_attempt *made, cc_attempt *parent);

static inline int cc_ticks_in(const cc_buffer *inputs) {
    return (int)(inputs->size / sizeof(cc_input));
}
