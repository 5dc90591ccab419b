/* Tells the host's webhooks of tournaments' milestones. */
#pragma once

#include "server/base/allowance.h"
#include "server/net/webhooks/webhooks.h"
#include "server/tournament/live/milestones.h"

/* Zero it and set `hooks`. Each kind of milestone has its own allowance, so that a flood of new
 * events does not cost a final its result. */
typedef struct {
    webhooks *hooks; /* NULL to tell nothing */
    struct {
        allowance left;
        int untold;
    } kinds[MILESTONE_COUNT];
} event_news;

/* A milestone_listener, on an event_news. */
void event_news_on_milestone(void *context, const tournament *event, milestone which);
