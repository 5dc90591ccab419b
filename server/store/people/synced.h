/* The texts that an account's browsers keep in step: its settings and drafts. The server does not
 * read them. A revision is a hash of the text, or empty where there is no text. */
#pragma once

#include "server/store/database.h"

enum { SYNCED_COUNT_LIMIT = 2000, SYNCED_MIB_LIMIT = 16, SYNCED_REVISION_SIZE = 17 };

extern const char SYNCED_MIGRATION[];

typedef struct {
    const char *player_id, *key;
} synced_place;

/* Appends {"key", "revision"} for each. */
cc_status synced_list(database *db, const char *player_id, cJSON *items, cc_error *err);
/* Appends the JSON of {"revision", "text"}. */
cc_status synced_read(database *db, synced_place at, cc_buffer *out, cc_error *err);
/* A NULL text removes it. CC_CONFLICT unless what is there is the revision `base`, or this text. */
cc_status synced_write(database *db, synced_place at, const char *base, const char *text,
                       char revision[SYNCED_REVISION_SIZE], cc_error *err);
