#include "server/director/featured.h"

#include <string.h>

#include "server/director/broadcasts.h"
#include "server/tournament/live/tournament.h"

static int count_people(const ledger *shown) {
    int count = 0;
    for (int i = 0; i < shown->entrant_count; i++)
        count += shown->entrants[i].who.bot == NO_BOT;
    return count;
}

/* 0 if there is nothing to see. Play comes before a break, people before bots, and then the larger
 * field. The one on show yields only to a field twice its own. */
static int appeal_of(const tournament *event, bool is_shown) {
    enum { OF_PLAY = 4 * CC_MAX_ENTRANTS, OF_PEOPLE = 2 * OF_PLAY, SHORT_BREAK_MS = 8000 };
    const ledger *shown = &event->views[AUDIENCE_PUBLIC].state;
    const director *cutter = broadcasts_director(event);
    int64_t idle_ms = cutter ? director_idle_ms(cutter) : INT64_MAX;
    int allowed_ms = !is_shown               ? 2 * CC_PLAN_STEP_MS
                     : ledger_is_over(shown) ? SHORT_BREAK_MS
                                             : FEATURED_BREAK_MS;
    if (idle_ms > allowed_ms)
        return 0;
    int people = count_people(shown);
    return (people ? OF_PEOPLE : 0) + (idle_ms <= SHORT_BREAK_MS ? OF_PLAY : 0) +
           (people + 1) * (is_shown ? 2 : 1);
}

tv_event featured_tournament(void *all, const char *shown_id) {
    const tournament *best = NULL;
    int best_appeal = 0;
    for (int i = 0; i < tournaments_count(all); i++) {
        const tournament *event = tournaments_loaded_at(all, i);
        int appeal = event ? appeal_of(event, strcmp(event->id, shown_id) == 0) : 0;
        if (appeal > best_appeal) {
            best = event;
            best_appeal = appeal;
        }
    }
    if (!best)
        return (tv_event){0};
    const ledger *shown = &best->views[AUDIENCE_PUBLIC].state;
    return (tv_event){.picture = director_games_feed(broadcasts_director(best)),
                      .id = best->id,
                      .name = shown->settings.name,
                      .has_people = count_people(shown) > 0};
}
