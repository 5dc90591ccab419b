/* A ledger in the forms of docs/reference/tournaments.md. The caller frees each result. */
#pragma once

#include "server/tournament/ledger/ledger.h"

/* `id` is the tournament's. */
cJSON *ledger_summary_json(const ledger *self, const char *id);
/* The summary with all its lists. */
cJSON *ledger_state_json(const ledger *self, const char *id);
cJSON *ledger_match_json(const ledger *self, int index);
/* The id of the entrant in that slot, or null for CC_NOBODY. */
cJSON *ledger_winner_json(const ledger *self, const cc_pairing *pairing, int slot);

/* These are arrays. */
cJSON *ledger_entrants_json(const ledger *self);
cJSON *ledger_standings_json(const ledger *self);
cJSON *ledger_groups_json(const ledger *self);
cJSON *ledger_podium_json(const ledger *self);
cJSON *ledger_games_json(const ledger *self, const char *id);
cJSON *ledger_matches_json(const ledger *self, int first, int end);

/* The matches are published in pages, so that a result resends only a few of them. */
enum { MATCH_PAGE_LIMIT = 24 };
int ledger_match_count(const ledger *self);
int ledger_match_page_size(const ledger *self);

/* Appends the standings as a spreadsheet. */
void ledger_standings_csv(const ledger *self, cc_buffer *out);
/* Adds `match`, `side` and `round` to `json`. */
void ledger_locate_match(const ledger *self, int pairing, cJSON *json);
void game_feed_id(const char *id, int number, char out[TOURNAMENT_FEED_ID_SIZE]);
