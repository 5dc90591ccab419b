/* Every column that holds a player's id, and what a download and a deletion do with its rows. */
#pragma once

#include "server/base/player.h"
#include "server/store/database.h"

typedef struct {
    const char *table, *column;
    /* The columns that the player's download has. NULL for none of the rows, and "*" for all. */
    const char *exported;
    /* Deletion runs this on the rows, as in "DELETE FROM table". NULL leaves them. In it ?2 is an
     * id that is nobody's, and differs for each deleted player. */
    const char *erase;
} personal_column;

/* Ends with a zeroed row. A test fails if the schema has such a column that is not here. */
extern const personal_column PERSONAL_COLUMNS[];

/* Appends the JSON of docs/reference/api.md. */
cc_status personal_data_export(database *db, const player *who, cc_buffer *out, cc_error *err);
/* Deletes or anonymises a bounded number of the player's matches. Once there are none it does the
 * same to all else, and sets *done. The tournaments' logs must have been dealt with. */
cc_status personal_data_erase_some(database *db, const player *who, bool *done, cc_error *err);
/* Before that: recordings of their runs, in others' races, have their name but not their id. */
cc_status personal_data_erase_recordings(database *db, const player *who, cc_error *err);
