#include "server/tournament/ledger/consequences.h"

#include <string.h>

#include "server/base/json.h"
#include "server/tournament/ledger/heats.h"
#include "server/tournament/ledger/ledger_json.h"

static void add_revision(const ledger *after, const cc_pairing *now, cc_pairing_game game,
                         cJSON *json) {
    const cc_pairing_game *kept = cc_pairing_find_game(now, game.id);
    if (!kept) {
        cJSON_AddItemToArray(entry_list(json, "struck"), cJSON_CreateNumber(game.id));
    } else if (kept->winner != game.winner) {
        cJSON *award = json_append_object(entry_list(json, "awarded"));
        cJSON_AddNumberToObject(award, "game", game.id);
        cJSON_AddItemToObject(award, "winner", ledger_winner_json(after, now, kept->winner));
    }
}

static void add_struck_from_heat(const cc_heat *was, const cc_heat *now, cJSON *json) {
    for (int i = 0; i < was->game_count; i++)
        if (!cc_heat_find_game(now, was->games[i].id))
            cJSON_AddItemToArray(entry_list(json, "struck"), cJSON_CreateNumber(was->games[i].id));
}

void consequences_add_revisions(const ledger *before, const ledger *after, cJSON *json) {
    for (int index = 0; index < ledger_match_count(before); index++) {
        const cc_pairing *was = cc_bracket_pairing(before->bracket, index);
        for (int i = 0; i < was->game_count; i++)
            add_revision(after, cc_bracket_pairing(after->bracket, index), was->games[i], json);
        if (ledger_heat(before, index))
            add_struck_from_heat(ledger_heat(before, index), ledger_heat(after, index), json);
    }
}

static bool differ(const cc_pairing *one, const cc_pairing *other) {
    return one->players[0] != other->players[0] || one->players[1] != other->players[1] ||
           one->verdict != other->verdict || one->winner != other->winner ||
           one->game_count != other->game_count;
}

static bool heats_differ(const cc_heat *one, const cc_heat *other) {
    return one && (memcmp(one->players, other->players, sizeof one->players) != 0 ||
                   memcmp(one->order, other->order, sizeof one->order) != 0 ||
                   memcmp(one->forfeited, other->forfeited, sizeof one->forfeited) != 0 ||
                   one->game_count != other->game_count);
}

cJSON *consequences_json(const ledger *before, const ledger *after) {
    cJSON *json = cJSON_CreateObject(), *matches = cJSON_AddArrayToObject(json, "matches");
    for (int index = 0; index < ledger_match_count(before); index++) {
        if (!differ(cc_bracket_pairing(before->bracket, index),
                    cc_bracket_pairing(after->bracket, index)) &&
            !heats_differ(ledger_heat(before, index), ledger_heat(after, index)))
            continue;
        cJSON *change = json_append_object(matches);
        cJSON_AddItemToObject(change, "before", ledger_match_json(before, index));
        cJSON_AddItemToObject(change, "after", ledger_match_json(after, index));
    }
    cJSON *stopped = cJSON_AddArrayToObject(json, "stopped");
    for (int i = 0; i < before->game_count; i++)
        if (!ledger_game(after, before->games[i].number))
            cJSON_AddItemToArray(stopped, cJSON_CreateNumber(before->games[i].number));
    cJSON_AddArrayToObject(json, "struck");
    cJSON_AddArrayToObject(json, "awarded");
    consequences_add_revisions(before, after, json);
    cJSON_AddItemToObject(json, "podium", ledger_podium_json(after));
    return json;
}
