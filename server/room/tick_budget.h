/* One budget for all caves being simulated on the loop. Every game draws on it, but only those that
 * may be slowed are ever held back: the further it is overdrawn, the longer each waits for the work
 * that it has done. So the costliest slow down first, and an ordinary cave is never touched.
 *
 * Work is counted from cells and not timed, so a busy machine slows nobody's game. */
#pragma once

#include <stdint.h>

#include "core/board/scene.h"

/* Zeroed, nothing has been drawn. */
typedef struct {
    int64_t repaid_at_us;
} tick_budget;

int64_t tick_work(const cc_scene *scene, const cc_delta *delta);
/* Returns how long the game should wait before its next tick, if it may be slowed. */
int64_t tick_budget_spend(tick_budget *self, int64_t now_ms, int64_t work);
