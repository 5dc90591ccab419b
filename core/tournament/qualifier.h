/* A window in which everyone plays the same caves alone, and is ranked by their best tries. The
 * table is a function of the tries, and players are numbered as they were seeded before it. */
#pragma once

#include "core/tournament/bracket.h"

enum { CC_MAX_QUALIFIER_CAVES = 8 };

/* A finished try. */
typedef struct {
    int32_t id; /* from 1; a later try has a higher one */
    int player, cave;
    bool cleared;
    int32_t time_ms, diamonds;
} cc_try;

typedef struct {
    int player_count, cave_count;
    int cut;                  /* how many go on; 0 for all */
    bool needs_a_try;         /* to go on */
    const bool *disqualified; /* by player */
    const cc_try *tries;
    int try_count;
} cc_qualifier;

typedef struct {
    int player;
    bool disqualified, through;
    int played, cleared;                        /* counts of caves */
    int32_t time_ms;                            /* over those cleared */
    int32_t diamonds;                           /* over the others */
    int32_t latest;                             /* the id of the last of `best` to be set */
    const cc_try *best[CC_MAX_QUALIFIER_CAVES]; /* borrowed; NULL for a cave not played */
} cc_qualifier_row;

/* One row for each player, best first. No two are level. Tries at caves from `cave_count` on are
 * left out. */
void cc_qualifier_table(const cc_qualifier *qualifier, cc_qualifier_row *rows);

/* For showing `count` runs side by side, in heats whose sizes differ by at most one. */
int cc_airing_heat_count(int count);
/* The first run of heat `heat`, from 0. One past the last heat, it gives `count`. */
int cc_airing_heat_start(int count, int heat);
