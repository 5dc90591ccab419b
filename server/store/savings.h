/* The rows behind server/room/savings.h. */
#pragma once

#include "core/match/match.h"
#include "server/store/database.h"

extern const char SAVINGS_MIGRATION[];

typedef struct {
    const char *token_hash;
    const cc_mode *rules;
    const char *room_id;
} savings_key;

/* Makes the room the holder, and appends the id of the one before, if any, to `former`. */
cc_status savings_claim(database *db, savings_key key, cc_carried *contents, cc_buffer *former,
                        cc_error *err);
/* CC_CONFLICT unless the room is the holder. */
cc_status savings_store(database *db, savings_key key, const cc_carried *contents, cc_error *err);
