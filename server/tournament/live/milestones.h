/* The moments of a tournament that the world outside may want to hear of. */
#pragma once

#include "server/tournament/live/observer.h"

typedef enum {
    MILESTONE_ANNOUNCED,
    MILESTONE_STARTS_SOON,
    MILESTONE_STARTED, /* only if it did so with no MILESTONE_STARTS_SOON */
    MILESTONE_CALLED_OFF,
    MILESTONE_FINISHED, /* again if a ruling reopens it and it finishes anew */
    MILESTONE_COUNT,
} milestone;

typedef struct {
    void (*reached)(void *context, const tournament *event, milestone which); /* may be NULL */
    void *context;
} milestone_listener;

/* The one place that they pass through. The public can see each by then, in the tournament's view
 * for AUDIENCE_PUBLIC, and a restart does not repeat one. */
void milestone_reached(const tournament *event, milestone which);
/* Reports those that `entry` has just brought to the public. */
void milestones_note(const tournament *event, const cJSON *entry, bool was_finished);
