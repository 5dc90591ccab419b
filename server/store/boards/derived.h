/* The tables that follow from ranked matches, rebuilt when matches are voided or restored. */
#pragma once

#include "server/store/database.h"

/* A subquery of the ids in `changed`, when that is bound as ?1. */
#define CHANGED_MATCHES "(SELECT value AS id FROM json_each(?1))"
/* Likewise, of those who played in them. */
#define CHANGED_PLAYERS "(SELECT player_id FROM entrants WHERE match_id IN " CHANGED_MATCHES ")"

/* `changed` is a JSON array of the ids of matches whose `ranked` may have changed. */
cc_status derived_rebuild(database *db, const char *changed, cc_error *err);
