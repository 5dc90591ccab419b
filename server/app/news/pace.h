/* How much of one kind of news the host's channel hears: ten at once, then one in ten minutes. */
#pragma once

#include "server/base/allowance.h"

enum { NEWS_BURST = 10, NEWS_INTERVAL_MS = 10 * 60 * 1000 };

static inline bool news_take_turn(allowance *left, int64_t now_ms) {
    return allowance_take(left, now_ms, NEWS_BURST, NEWS_INTERVAL_MS);
}
