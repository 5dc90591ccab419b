#include "server/tournament/ledger/qualifier_json.h"

#include "server/base/json.h"
#include "server/tournament/ledger/ledger_json.h"

/* How many caves' results are known, from the first. */
static int caves_revealed(const ledger *self) {
    return qualifier_is_secret(self) ? self->qualifier->aired : self->qualifier->cave_count;
}

static int count_who_played(const ledger *self) {
    int count, played = 0;
    qualifier_field(self, &count);
    for (int place = 0; place < count; place++)
        played += qualifier_has_played(self->qualifier, place);
    return played;
}

static cJSON *time_json(int64_t at, bool known) {
    return known ? cJSON_CreateNumber((double)at) : cJSON_CreateNull();
}

cJSON *qualifier_json(const ledger *self) {
    static const char *const PHASES[] = {"dealing", "open", "sealed", "airing", "closed"};
    const qualifier *window = self->qualifier;
    if (!window)
        return cJSON_CreateNull();
    bool dealt = window->phase != QUALIFIER_DEALING;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "phase", PHASES[window->phase]);
    cJSON_AddItemToObject(json, "ends_at", time_json(window->ends_at, dealt));
    cJSON_AddItemToObject(
        json, "airs_at",
        time_json(window->airs_at, dealt && settings_are_premiere(&self->settings)));
    cJSON_AddNumberToObject(json, "played", count_who_played(self));
    cJSON_AddNumberToObject(json, "cave_count", window->cave_count);
    cJSON *caves = cJSON_AddArrayToObject(json, "caves");
    for (int cave = 0; cave < caves_revealed(self); cave++)
        cJSON_AddItemToArray(caves, pool_cave_json(&window->caves[cave]));
    return json;
}

static cJSON *run_json(const cc_try *run, bool revealed) {
    if (!run)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "game", run->id);
    if (revealed && run->cleared)
        cJSON_AddNumberToObject(json, "time_ms", run->time_ms);
    else if (revealed)
        cJSON_AddNumberToObject(json, "diamonds", run->diamonds);
    return json;
}

cJSON *qualifier_table_json(const ledger *self) {
    cJSON *list = cJSON_CreateArray();
    if (!self->qualifier || !caves_revealed(self))
        return list;
    cc_qualifier_row rows[CC_MAX_ENTRANTS];
    int caves = caves_revealed(self), count = qualifier_table(self, caves, rows);
    const entrant *field = qualifier_field(self, &count);
    for (const cc_qualifier_row *row = rows; row < rows + count; row++) {
        bool went_on = self->qualifier->runners[row->player].went_on;
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "rank", (double)(row - rows + 1));
        cJSON_AddNumberToObject(json, "entrant", field[row->player].id);
        cJSON_AddStringToObject(json, "name", field[row->player].who.name);
        cJSON_AddNumberToObject(json, "cleared", row->cleared);
        cJSON_AddNumberToObject(json, "time_ms", row->time_ms);
        cJSON_AddBoolToObject(json, "through", qualifier_is_on(self) ? row->through : went_on);
        cJSON_AddBoolToObject(json, "disqualified", row->disqualified);
        cJSON *runs = cJSON_AddArrayToObject(json, "runs");
        for (int cave = 0; cave < caves; cave++)
            cJSON_AddItemToArray(runs, run_json(row->best[cave], true));
    }
    return list;
}

static void add_try(cJSON *list, const cc_try *each, bool revealed) {
    cJSON *json = run_json(each, revealed);
    cJSON_AddNumberToObject(json, "cave", each->cave + 1);
    cJSON_AddItemToArray(list, json);
}

/* An open try looks like a sealed one, or its end would show. */
cJSON *qualifier_tries_json(const ledger *self, int place) {
    cJSON *list = cJSON_CreateArray();
    int count;
    const cc_try *tries = qualifier_tries(self->qualifier, &count);
    for (int i = 0; i < count; i++)
        if (tries[i].player == place)
            add_try(list, &tries[i], tries[i].cave < caves_revealed(self));
    const window_runner *own = &self->qualifier->runners[place];
    if (own->open_try)
        add_try(list, &(cc_try){.id = own->open_try, .cave = own->open_cave}, false);
    return list;
}

cJSON *qualifier_own_caves_json(const ledger *self, int place) {
    cJSON *list = cJSON_CreateArray();
    for (int cave = 0; cave < self->qualifier->cave_count; cave++) {
        int used = self->qualifier->runners[place].used[cave];
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "tries_used", used);
        cJSON_AddNumberToObject(json, "tries_left",
                                qualifier_tries_allowed(&self->settings) - used);
    }
    return list;
}

void qualifier_add_heats(const ledger *self, const char *id, cJSON *games) {
    const qualifier *window = self->qualifier;
    if (!window || !window->on_air)
        return;
    const cc_try *runs[CC_MAX_ENTRANTS];
    int count = qualifier_runs_on_air(window, runs);
    for (int heat = 0; heat < cc_airing_heat_count(count); heat++) {
        char feed_id[TOURNAMENT_FEED_ID_SIZE];
        game_feed_id(id, window->first_heat + heat, feed_id);
        cJSON *json = json_append_object(games), *players = cJSON_AddArrayToObject(json, "players");
        for (int i = cc_airing_heat_start(count, heat); i < cc_airing_heat_start(count, heat + 1);
             i++)
            cJSON_AddItemToArray(players, cJSON_CreateNumber(self->entrants[runs[i]->player].id));
        cJSON_AddNumberToObject(json, "game", window->first_heat + heat);
        cJSON_AddNumberToObject(json, "match", 0);
        cJSON_AddNumberToObject(json, "aired_heat", heat + 1);
        cJSON_AddStringToObject(json, "feed", feed_id);
        cJSON_AddStringToObject(json, "state", "playing");
        cJSON_AddFalseToObject(json, "paused");
        cJSON_AddItemToObject(json, "cave", pool_cave_json(&window->caves[window->aired]));
    }
}
