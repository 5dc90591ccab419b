/* The room of one try in a tournament's window. The cave shows only once its player is there, and
 * from then on the clock stops for nothing that they can do. It is secret: only they learn of it.
 */
#pragma once

#include "server/room/modes/duel.h"

/* Of the referee it uses the first player, and every function but `wait_for` and `started`. */
typedef struct {
    const duel_referee *referee;
    uint32_t seed;
} one_try_details;

/* Takes one_try_details. Let go of it with duel_disown. */
extern const room_mode ONE_TRY_MODE;

/* As the functions of a duel. A try that a restart has interrupted waits for its player. */
room *one_try_find_restored(const directory *rooms, const duel_referee *referee);
void one_try_claim(room *self, const duel_referee *referee);
void one_try_continue(room *self, bool paused);

bool one_try_is_interrupted(const room *self);
/* Ends a try that has begun with what it has achieved. */
void one_try_end(room *self);
