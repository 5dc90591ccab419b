/* Slow mode, closing and mutes in spectators' chats. Only the latest to be changed are kept. */
#pragma once

#include "server/store/database.h"

extern const char CHAT_RULES_MIGRATION[];

enum { STORED_CHAT_RULES_LIMIT = 2000 };

/* NULL for `json` removes them. */
cc_status chat_rules_save(database *db, const char *chat_id, const char *json, cc_error *err);
/* Appends {"chat", "rules"} for each. */
cc_status chat_rules_read(database *db, cJSON *array, cc_error *err);
