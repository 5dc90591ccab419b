#include "server/app/news/event_news.h"

#include <stdio.h>

#include "server/app/news/pace.h"
#include "server/base/json.h"
#include "server/tournament/ledger/placings.h"
#include "server/tournament/live/tournament.h"

enum { PODIUM = 3 };

static const struct {
    const char *type, *words, *dated_words;
} KINDS[MILESTONE_COUNT] = {
    [MILESTONE_ANNOUNCED] = {"event_announced", "New event: {}.", "New event: {}, on {time}."},
    [MILESTONE_STARTS_SOON] = {"event_starts_soon", "{} is about to start: {time}."},
    [MILESTONE_STARTED] = {"event_started", "{} is starting now."},
    [MILESTONE_CALLED_OFF] = {"event_called_off", "{} is called off."},
    [MILESTONE_FINISHED] = {"event_finished", "{} has finished."},
};

/* Bots and guests have no place in the stored outcome, but they have one here. */
static void add_podium(const ledger *state, cJSON *list, webhook_notice *news) {
    cc_placing rows[CC_MAX_ENTRANTS];
    int count = ledger_placings(state, rows), winners = 0;
    for (const cc_placing *row = rows; row < rows + count && row->rank <= PODIUM; row++) {
        if (!placing_is_earned(state, row))
            continue;
        const player *who = &placed_entrant(state, row)->who;
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "rank", row->rank);
        json_add_optional(json, "id", who->id);
        cJSON_AddStringToObject(json, "name", who->name);
        if (row->rank == 1 && winners++ == 0)
            news->names[1] = who->name;
    }
    if (winners == 1)
        news->words = "{} has finished, and {} has won.";
}

static void send_milestone(webhooks *hooks, const tournament *event, milestone which, int untold) {
    const ledger *shown = &event->views[AUDIENCE_PUBLIC].state;
    const tournament_settings *settings = &shown->settings;
    char path[TOURNAMENT_ID_SIZE + 2];
    snprintf(path, sizeof path, "t/%s", event->id);
    cJSON *details = cJSON_CreateObject(), *json = cJSON_AddObjectToObject(details, "event");
    cJSON_AddStringToObject(json, "id", event->id);
    cJSON_AddStringToObject(json, "name", settings->name);
    json_add_time(json, "starts_at", settings->starts_at);
    bool is_dated = settings->starts_at && KINDS[which].dated_words;
    webhook_notice news = {.type = KINDS[which].type,
                           .words = is_dated ? KINDS[which].dated_words : KINDS[which].words,
                           .names = {settings->name},
                           .time = settings->starts_at,
                           .path = path,
                           .details = details,
                           .untold = untold};
    if (which == MILESTONE_FINISHED)
        add_podium(shown, cJSON_AddArrayToObject(details, "podium"), &news);
    webhooks_send(hooks, &news);
    cJSON_Delete(details);
}

void event_news_on_milestone(void *context, const tournament *event, milestone which) {
    event_news *self = context;
    if (!self->hooks)
        return;
    if (!news_take_turn(&self->kinds[which].left, scheduler_now_ms(event->config->host->clock))) {
        self->kinds[which].untold++;
        return;
    }
    send_milestone(self->hooks, event, which, self->kinds[which].untold);
    self->kinds[which].untold = 0;
}
