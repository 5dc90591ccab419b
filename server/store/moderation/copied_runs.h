/* Flags a ranked win whose inputs are those of another player's earlier one, of the cave's par, or
 * of a solution that the editor has shown. */
#pragma once

#include "server/replay/match_file.h"
#include "server/store/database.h"

extern const char FINGERPRINTS_MIGRATION[];

/* For a match that has just been stored. An unranked win is not flagged, but may be copied. */
cc_status copied_runs_check(database *db, const match_file *file, int64_t match_id, bool ranked,
                            cc_error *err);
/* It counts on any cave, as a draft can differ from its original in what the run never touches. */
cc_status copied_runs_note_solution(database *db, int64_t fingerprint, cc_error *err);
