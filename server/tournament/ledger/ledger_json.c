#include "server/tournament/ledger/ledger_json.h"

#include <stdio.h>
#include <string.h>

#include "server/base/csv.h"
#include "server/base/json.h"
#include "server/tournament/ledger/heats.h"
#include "server/tournament/ledger/placings.h"
#include "server/tournament/ledger/qualifier_json.h"

enum { SMALLEST_MATCH_PAGE = 16, PODIUM_RANKS = 3 };

void game_feed_id(const char *id, int number, char out[TOURNAMENT_FEED_ID_SIZE]) {
    snprintf(out, TOURNAMENT_FEED_ID_SIZE, "t-%s-g%d", id, number);
}

int ledger_match_count(const ledger *self) {
    return self->bracket ? cc_bracket_pairing_count(self->bracket) : 0;
}

int ledger_match_page_size(const ledger *self) {
    int size = (ledger_match_count(self) + MATCH_PAGE_LIMIT - 1) / MATCH_PAGE_LIMIT;
    return size < SMALLEST_MATCH_PAGE ? SMALLEST_MATCH_PAGE : size;
}

static bool is_disqualified(const ledger *self, int place) {
    if (qualifier_is_on(self))
        return self->qualifier->runners[place].disqualified;
    return self->bracket && cc_bracket_is_disqualified(self->bracket, place);
}

cJSON *ledger_entrants_json(const ledger *self) {
    cJSON *list = cJSON_CreateArray();
    for (int place = 0; place < self->entrant_count; place++) {
        const entrant *each = &self->entrants[place];
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "id", each->id);
        cJSON_AddStringToObject(json, "name", each->who.name);
        cJSON_AddNumberToObject(json, "seed", place + 1);
        json_add_optional(json, "player", each->who.id);
        json_add_optional(json, "bot", bot_kind_name(each->who.bot));
        cJSON_AddBoolToObject(json, "checked_in", each->checked_in);
        cJSON_AddBoolToObject(json, "disqualified", is_disqualified(self, place));
    }
    return list;
}

static cJSON *add_placing(const ledger *self, const cc_placing *row, cJSON *list) {
    cJSON *json = json_append_object(list);
    cJSON_AddNumberToObject(json, "rank", row->rank);
    cJSON_AddNumberToObject(json, "entrant", placed_entrant(self, row)->id);
    cJSON_AddStringToObject(json, "name", placed_entrant(self, row)->who.name);
    cJSON_AddNumberToObject(json, "seed", row->player + 1);
    cJSON_AddNumberToObject(json, "points", row->points);
    cJSON_AddNumberToObject(json, "wins", row->wins);
    cJSON_AddNumberToObject(json, "draws", row->draws);
    cJSON_AddNumberToObject(json, "losses", row->losses);
    cJSON_AddNumberToObject(json, "games_won", row->games_won);
    cJSON_AddNumberToObject(json, "games_lost", row->games_lost);
    cJSON_AddNumberToObject(json, "tie_break", row->tie_break);
    if (cc_format_has_heats(self->settings.format))
        cJSON_AddNumberToObject(json, "round", row->round);
    cJSON_AddBoolToObject(json, "out", row->out);
    cJSON_AddBoolToObject(json, "disqualified", row->disqualified);
    return json;
}

static cJSON *placings_json(const ledger *self, bool podium_only) {
    cJSON *list = cJSON_CreateArray();
    if (podium_only ? !ledger_is_finished(self) : !self->bracket)
        return list;
    cc_placing rows[CC_MAX_ENTRANTS];
    int count = ledger_placings(self, rows);
    for (const cc_placing *row = rows; row < rows + count; row++) {
        if (!podium_only)
            add_placing(self, row, list);
        else if (row->rank <= PODIUM_RANKS && placing_is_earned(self, row))
            json_add_optional(add_placing(self, row, list), "player",
                              placed_entrant(self, row)->who.id);
    }
    return list;
}

cJSON *ledger_standings_json(const ledger *self) {
    return placings_json(self, false);
}

cJSON *ledger_podium_json(const ledger *self) {
    return placings_json(self, true);
}

cJSON *ledger_groups_json(const ledger *self) {
    cJSON *list = cJSON_CreateArray(), *table = NULL;
    cc_placing rows[CC_MAX_ENTRANTS];
    int places = self->bracket ? cc_bracket_group_tables(self->bracket, rows) : 0;
    for (const cc_placing *row = rows; places && row < rows + self->entrant_count; row++) {
        if (row->rank == 1) {
            cJSON *group = json_append_object(list);
            cJSON_AddNumberToObject(group, "group", row->group);
            cJSON_AddNumberToObject(group, "advance", places);
            table = cJSON_AddArrayToObject(group, "standings");
        }
        add_placing(self, row, table);
    }
    return list;
}

static cJSON *players_json(const ledger *self, const int *players, int count) {
    cJSON *list = cJSON_CreateArray();
    for (int slot = 0; slot < count; slot++) {
        int place = players[slot];
        cJSON_AddItemToArray(list,
                             place == CC_UNDECIDED
                                 ? cJSON_CreateNull()
                                 : cJSON_CreateNumber(place < 0 ? 0 : self->entrants[place].id));
    }
    return list;
}

cJSON *ledger_games_json(const ledger *self, const char *id) {
    cJSON *list = cJSON_CreateArray();
    for (const open_game *game = self->games; game < self->games + self->game_count; game++) {
        char feed_id[TOURNAMENT_FEED_ID_SIZE];
        game_feed_id(id, game->number, feed_id);
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "game", game->number);
        cJSON_AddNumberToObject(json, "match", game->pairing + 1);
        cJSON_AddItemToObject(json, "players",
                              players_json(self, game->players, game->player_count));
        cJSON_AddStringToObject(json, "feed", feed_id);
        cJSON_AddStringToObject(json, "state", game->started ? "playing" : "waiting");
        cJSON_AddBoolToObject(json, "paused", game->paused || self->paused);
        cJSON_AddItemToObject(json, "cave", pool_cave_json(&game->cave));
    }
    qualifier_add_heats(self, id, list);
    return list;
}

cJSON *ledger_winner_json(const ledger *self, const cc_pairing *pairing, int slot) {
    return slot == CC_NOBODY ? cJSON_CreateNull()
                             : cJSON_CreateNumber(self->entrants[pairing->players[slot]].id);
}

static cJSON *onward_json(cc_onward to) {
    return to.pairing == CC_NOBODY ? cJSON_CreateNull()
                                   : cJSON_CreateIntArray((int[]){to.pairing + 1, to.slot}, 2);
}

static const char *match_state(const ledger *self, int index, const cc_pairing *pairing) {
    int players[CC_MAX_PLAYERS];
    if (!ledger_line_up(self, index, players))
        return pairing->verdict == CC_OPEN ? "waiting" : "done";
    const open_game *game = ledger_game_of(self, players[0]);
    return game && game->pairing == index ? "playing" : "ready";
}

static void add_stage(const cc_pairing *pairing, cJSON *json) {
    cJSON_AddNumberToObject(json, "best_of", pairing->best_of);
    if (pairing->group)
        cJSON_AddNumberToObject(json, "group", pairing->group);
    for (int slot = 0; slot < 2 && pairing->from[0].group; slot++) {
        cJSON *from = json_append_object(entry_list(json, "from"));
        cJSON_AddNumberToObject(from, "group", pairing->from[slot].group);
        cJSON_AddNumberToObject(from, "place", pairing->from[slot].place);
    }
}

static void describe_pair(const ledger *self, const cc_pairing *pairing, cJSON *json) {
    const int wins[] = {cc_pairing_wins(pairing, 0), cc_pairing_wins(pairing, 1)};
    cJSON_AddItemToObject(json, "players", players_json(self, pairing->players, 2));
    add_stage(pairing, json);
    cJSON_AddItemToObject(json, "wins", cJSON_CreateIntArray(wins, 2));
    cJSON_AddItemToObject(json, "winner", ledger_winner_json(self, pairing, pairing->winner));
    cJSON_AddItemToObject(json, "winner_to", onward_json(pairing->winner_to));
    cJSON_AddItemToObject(json, "loser_to", onward_json(pairing->loser_to));
    cJSON *games = cJSON_AddArrayToObject(json, "games");
    for (int i = 0; i < pairing->game_count; i++) {
        cJSON *game = json_append_object(games);
        cJSON_AddNumberToObject(game, "game", pairing->games[i].id);
        cJSON_AddItemToObject(game, "winner",
                              ledger_winner_json(self, pairing, pairing->games[i].winner));
        if (pairing->games[i].winner != pairing->games[i].played_winner)
            cJSON_AddTrueToObject(game, "overturned");
    }
}

cJSON *ledger_match_json(const ledger *self, int index) {
    const cc_pairing *pairing = cc_bracket_pairing(self->bracket, index);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", index + 1);
    cJSON_AddStringToObject(json, "side", cc_side_name(pairing->side));
    cJSON_AddNumberToObject(json, "round", pairing->round);
    cJSON_AddNumberToObject(json, "position", pairing->position);
    cJSON_AddStringToObject(json, "state", match_state(self, index, pairing));
    json_add_optional(json, "how", cc_verdict_name(pairing->verdict));
    if (ledger_heat(self, index))
        heat_describe(self, index, json);
    else
        describe_pair(self, pairing, json);
    return json;
}

cJSON *ledger_matches_json(const ledger *self, int first, int end) {
    cJSON *list = cJSON_CreateArray();
    for (int index = first; index < end; index++)
        cJSON_AddItemToArray(list, ledger_match_json(self, index));
    return list;
}

void ledger_locate_match(const ledger *self, int pairing, cJSON *json) {
    const cc_pairing *match = cc_bracket_pairing(self->bracket, pairing);
    cJSON_AddNumberToObject(json, "match", pairing + 1);
    cJSON_AddStringToObject(json, "side", cc_side_name(match->side));
    cJSON_AddNumberToObject(json, "round", match->round);
}

cJSON *ledger_summary_json(const ledger *self, const char *id) {
    int page_size = ledger_match_page_size(self);
    int page_count = (ledger_match_count(self) + page_size - 1) / page_size;
    char feed_id[TOURNAMENT_FEED_ID_SIZE];
    snprintf(feed_id, sizeof feed_id, "t-%s", id);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", id);
    cJSON_AddStringToObject(json, "name", self->settings.name);
    cJSON_AddStringToObject(json, "state", ledger_state_name(self));
    cJSON_AddBoolToObject(json, "paused", self->paused);
    cJSON_AddNumberToObject(json, "created_at", (double)self->created_at);
    cJSON_AddStringToObject(json, "feed", feed_id);
    cJSON_AddNumberToObject(json, "entrant_count", self->entrant_count);
    cJSON_AddNumberToObject(json, "match_pages", page_count);
    cJSON_AddItemToObject(json, "podium", ledger_podium_json(self));
    cJSON_AddItemToObject(json, "qualifier", qualifier_json(self));
    cJSON_AddItemToObject(json, "series", series_place_json(&self->series));
    cJSON_AddBoolToObject(json, "sign_up_open",
                          self->settings.sign_up && ledger_takes_entries(self));
    cJSON_AddBoolToObject(json, "starts_soon", self->starts_soon && !ledger_has_started(self));
    json_add_optional(json, "called_off", self->called_off);
    cJSON_AddItemToObject(json, "settings", settings_json(&self->settings));
    return json;
}

cJSON *ledger_state_json(const ledger *self, const char *id) {
    cJSON *json = ledger_summary_json(self, id);
    cJSON_AddItemToObject(json, "entrants", ledger_entrants_json(self));
    cJSON_AddItemToObject(json, "matches", ledger_matches_json(self, 0, ledger_match_count(self)));
    cJSON_AddItemToObject(json, "standings", ledger_standings_json(self));
    cJSON_AddItemToObject(json, "qualifying", qualifier_table_json(self));
    cJSON_AddItemToObject(json, "groups", ledger_groups_json(self));
    cJSON_AddItemToObject(json, "games", ledger_games_json(self, id));
    return json;
}

static void write_csv_times(const ledger *self, const cc_qualifier_row *table, int id,
                            cc_buffer *out) {
    while (self->qualifier->field[table->player].id != id)
        table++;
    cc_buffer_printf(out, ",%d,%d", table->cleared, table->time_ms);
}

void ledger_standings_csv(const ledger *self, cc_buffer *out) {
    cc_buffer_printf(out,
                     CSV_START "rank,name,seed,points,wins,draws,losses,games_won,"
                               "games_lost,tie_break,disqualified%s\r\n",
                     self->qualifier ? ",cleared,time_ms" : "");
    cc_qualifier_row table[CC_MAX_ENTRANTS];
    if (self->qualifier)
        qualifier_table(self, self->qualifier->cave_count, table);
    cc_placing rows[CC_MAX_ENTRANTS];
    int count = ledger_placings(self, rows);
    for (const cc_placing *row = rows; row < rows + count; row++) {
        cc_buffer_printf(out, "%d,", row->rank);
        csv_write_text(placed_entrant(self, row)->who.name, out);
        cc_buffer_printf(out, ",%d,%d,%d,%d,%d,%d,%d,%d,%s", row->player + 1, row->points,
                         row->wins, row->draws, row->losses, row->games_won, row->games_lost,
                         row->tie_break, row->disqualified ? "true" : "false");
        if (self->qualifier)
            write_csv_times(self, table, placed_entrant(self, row)->id, out);
        cc_buffer_printf(out, "\r\n");
    }
}
