/* What a tournament with `starts_at` does by itself: it opens check-in, and at its hour it starts
 * or is called off. Each is an entry in its log, so a restart goes on from there. */
#pragma once

#include "server/base/scheduler.h"
#include "server/tournament/live/observer.h"

typedef struct {
    wakeup timer;
    int64_t loaded_at; /* since 1970 */
} timetable;

void timetable_open(tournament *event);
void timetable_close(tournament *event);
/* Records whatever is due. Not during a change. */
void timetable_reconcile(tournament *event);
/* Whether players may check themselves in by now. */
bool timetable_takes_check_ins(const tournament *event);
cc_status timetable_call_off(tournament *event, const char *reason, cc_error *err);
