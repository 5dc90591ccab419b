/* A whole tournament in one file (docs/reference/formats.md). All of this can run off the loop. */
#pragma once

#include "server/replay/tally.h"
#include "server/store/database.h"
#include "server/tournament/ledger/ledger.h"

#define ARCHIVE_FORMAT "cavecast-tournament"

/* The newest. Version 2 adds heats, stages and the brand. */
enum { ARCHIVE_VERSION = 2 };

/* The oldest version that can hold this tournament, so that older programs read what they can. */
int archive_version(const ledger *state);

/* Appends the archive of the first `count` entries, which give `standings`. */
cc_status archive_write(database *db, const char *id, int version, int count,
                        const cJSON *standings, cc_buffer *out, cc_error *err);
/* Each game counts in the tally, and so does a log that does not give the stated standings. */
cc_status archive_verify(const cJSON *json, verify_tally *tally, cc_error *err);
