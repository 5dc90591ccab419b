/* The games whose deciding moments make an event's highlights: the last of its draw that the public
 * has seen end. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/store/tournaments/tournaments.h"
#include "server/tournament/ledger/heats.h"

enum { HIGHLIGHT_LIMIT = 12 };

typedef struct {
    int game, match;
} highlight;

typedef struct {
    highlight items[HIGHLIGHT_LIMIT];
    int count;
} shortlist;

static int by_game(const void *one, const void *other) {
    return ((const highlight *)one)->game - ((const highlight *)other)->game;
}

static void add_games(shortlist *list, const ledger *state, int pairing) {
    cJSON *match = ledger_match_json(state, pairing);
    const cJSON *games = cJSON_GetObjectItem(match, "games"),
                *id = cJSON_GetObjectItem(match, "id");
    for (int i = cJSON_GetArraySize(games) - 1; i >= 0 && list->count < HIGHLIGHT_LIMIT; i--) {
        const cJSON *game = cJSON_GetArrayItem(games, i),
                    *number = cJSON_GetObjectItem(game, "game");
        /* An overturned game's picture would show the wrong winner. */
        if (id && number && !cJSON_HasObjectItem(game, "overturned"))
            list->items[list->count++] = (highlight){number->valueint, id->valueint};
    }
    cJSON_Delete(match);
}

static cc_status read_match_ids(database *db, api_call *call, cc_error *err) {
    const shortlist *list = call->state;
    call->answer = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(call->answer, "items");
    for (const highlight *each = list->items; each < list->items + list->count; each++) {
        int64_t match_id = 0;
        cc_status status =
            tournament_read_unvoided_match_id(db, call->parameters[0], each->game, &match_id, err);
        if (status)
            return status;
        if (!match_id)
            continue;
        char text[STORED_ID_SIZE];
        snprintf(text, sizeof text, "%" PRId64, match_id);
        cJSON *item = json_append_object(items);
        cJSON_AddNumberToObject(item, "game", each->game);
        cJSON_AddNumberToObject(item, "match", each->match);
        cJSON_AddStringToObject(item, "match_id", text);
    }
    return items ? CC_OK : cc_out_of_memory(err);
}

cc_status get_highlights(api_call *call, cc_error *err) {
    const ledger *state = &call->event->views[AUDIENCE_PUBLIC].state;
    shortlist *list = api_keep(call, sizeof *list, NULL);
    if (!list)
        return cc_out_of_memory(err);
    int pairing = state->bracket ? cc_bracket_pairing_count(state->bracket) : 0;
    while (pairing-- > 0 && list->count < HIGHLIGHT_LIMIT) {
        if (ledger_heat(state, pairing) ||
            cc_bracket_pairing(state->bracket, pairing)->game_count > 0)
            add_games(list, state, pairing);
    }
    qsort(list->items, (size_t)list->count, sizeof(highlight), by_game);
    return api_ask_store(call, STORE_READ, read_match_ids, NULL);
}
