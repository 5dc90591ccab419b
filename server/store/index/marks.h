/* What players and the solver have done with each cave, copied from the store to where searches
 * run. Triggers list the keys that have changed, so catching up costs only as much as has. */
#pragma once

#include "server/base/key_tree.h"
#include "server/caves/cave_ref.h"
#include "server/store/store.h"

extern const char CAVE_CHANGES_MIGRATION[];

typedef enum { SOLVER_UNTRIED, SOLVER_WON, SOLVER_FAILED } solver_result;
typedef enum { MINE_CLEARED, MINE_LIKED, MINE_COUNT } personal_mark;

typedef struct {
    char key[CAVE_KEY_SIZE]; /* first, for a key_tree */
    bool cleared;            /* by any person */
    uint8_t solver;          /* a solver_result */
    uint8_t difficulty;      /* as the solver found it */
    int32_t plays, likes;
    /* Each is the number of the latest search for which it held. */
    uint32_t mine[MINE_COUNT], met;
} cave_marks;

/* Set `store`, and leave the rest zeroed. */
typedef struct {
    const store *store;
    database *db;
    key_tree by_key;
    int64_t latest_change;
} mark_table;

void marks_free(mark_table *self);
/* They last as long as the table, and start zeroed. NULL if out of memory. */
cave_marks *marks_of(mark_table *self, const char *key);
/* While the store cannot be read, the marks stay as they were. */
void marks_catch_up(mark_table *self);
/* Sets `mine[kind]` to `search` for every cave that the player has cleared or likes. */
cc_status marks_flag_mine(mark_table *self, const char *player_id, personal_mark kind,
                          uint32_t search, cc_error *err);
/* The same, of both kinds, for only the caves in the JSON array `keys`. */
cc_status marks_flag_mine_among(mark_table *self, const char *player_id, const char *keys,
                                uint32_t search, cc_error *err);
