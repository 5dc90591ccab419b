#include "server/room/tick_budget.h"

enum {
    WORK_PER_CHANGE = 4, /* it is also encoded and mirrored */
    WORK_PER_US = 30,    /* a third of a core where every cell is busy, and far less elsewhere */
    FREE_DEBT_US = 100 * 1000,
    MOST_DEBT_US = 10 * 1000 * 1000,
    /* The debt settles at this much for each game that is being slowed. */
    DEBT_PER_GAME_US = 2000,
};

int64_t tick_work(const cc_scene *scene, const cc_delta *delta) {
    return (int64_t)scene->width * scene->height + (int64_t)WORK_PER_CHANGE * delta->change_count;
}

int64_t tick_budget_spend(tick_budget *self, int64_t now_ms, int64_t work) {
    int64_t now_us = now_ms * 1000, cost_us = work / WORK_PER_US;
    int64_t debt_us = (self->repaid_at_us > now_us ? self->repaid_at_us - now_us : 0) + cost_us;
    if (debt_us > MOST_DEBT_US)
        debt_us = MOST_DEBT_US;
    self->repaid_at_us = now_us + debt_us;
    return debt_us > FREE_DEBT_US ? cost_us * (debt_us - FREE_DEBT_US) / DEBT_PER_GAME_US / 1000
                                  : 0;
}
