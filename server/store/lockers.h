/* The rows behind server/room/locker.h. */
#pragma once

#include "core/match/match.h"
#include "server/store/database.h"

extern const char LOCKERS_MIGRATION[];

typedef struct {
    const char *token_hash;
    const cc_mode *rules;
    const char *room_id;
} locker_key;

/* Makes the room the holder, and appends the id of the one before, if any, to `former`. */
cc_status locker_claim(database *db, locker_key key, cc_carried *contents, cc_buffer *former,
                       cc_error *err);
/* CC_CONFLICT unless the room is the holder. */
cc_status locker_store(database *db, locker_key key, const cc_carried *contents, cc_error *err);
