/* The points tables of series. They hold only results that are public. */
#pragma once

#include "server/store/queries.h"

/* Takes an event's result from ledger_outcome_json. Both do nothing for any other tournament. */
cc_status seasons_save_outcome(database *db, const char *tournament, const char *outcome,
                               cc_error *err);
cc_status seasons_drop_event(database *db, const char *tournament, cc_error *err);

/* Whether seasons_settle has work. */
cc_status seasons_need_settling(database *db, int64_t now, bool *needed, cc_error *err);
/* Brings the tables up to date, and gives the trophies of the seasons that are over. */
cc_status seasons_settle(database *db, int64_t now, cc_error *err);

/* set_id as the series' id, mode as the season (empty for the latest that has results), offset,
 * limit (-1 for all). */
json_query query_season;
