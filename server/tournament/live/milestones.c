#include "server/tournament/live/milestones.h"

#include "server/base/log.h"
#include "server/tournament/live/tournament.h"

void milestone_reached(const tournament *event, milestone which) {
    static const char *const WORDS[] = {
        [MILESTONE_ANNOUNCED] = "is announced", [MILESTONE_STARTS_SOON] = "starts soon",
        [MILESTONE_STARTED] = "has started",    [MILESTONE_CALLED_OFF] = "is called off",
        [MILESTONE_FINISHED] = "has finished",
    };
    if (event->state.settings.starts_at) /* nobody may be there to see it */
        log_info("tournament %s %s", event->id, WORDS[which]);
    const milestone_listener *listener = &event->config->milestones;
    if (listener->reached)
        listener->reached(listener->context, event, which);
}

void milestones_note(const tournament *event, const cJSON *entry, bool was_finished) {
    if (entry_is(entry, "starts_soon"))
        milestone_reached(event, MILESTONE_STARTS_SOON);
    if (entry_is(entry, "start") && !event->views[AUDIENCE_PUBLIC].state.starts_soon)
        milestone_reached(event, MILESTONE_STARTED);
    if (entry_is(entry, "call_off"))
        milestone_reached(event, MILESTONE_CALLED_OFF);
    if (!was_finished && ledger_is_finished(&event->views[AUDIENCE_PUBLIC].state))
        milestone_reached(event, MILESTONE_FINISHED);
}
