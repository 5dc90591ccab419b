/* Pairing one Swiss round. swiss.c says who takes part, and each version of the rules has a file.
 */
#pragma once

#include "core/tournament/format.h"

typedef struct {
    int count;
    cc_placing rows[CC_MAX_DUELLISTS]; /* those to be paired, best first */
    int rounds_left;                   /* with this one */
    /* By player: */
    uint8_t met_in[CC_MAX_DUELLISTS][CC_MAX_DUELLISTS]; /* the latest round, or 0 */
    int byes[CC_MAX_DUELLISTS];
} cc_swiss_field;

/* Both fill `tables` with players, the better placed first and a bye last, against CC_NOBODY. */
/* Rules 1. It changes the field. */
void cc_swiss_pair_by_search(cc_swiss_field *field, int tables[][2]);
void cc_swiss_pair_by_matching(const cc_swiss_field *field, int tables[][2]);

enum { CC_ROUND_PLAN_LIMIT = 32 };

/* Who may still meet whom in a small field, as a bit for each. */
typedef struct {
    int count; /* even */
    uint32_t unmet[CC_ROUND_PLAN_LIMIT];
} cc_unmet_pairs;

/* Looks for `rounds` rounds with no rematch, and gives the partners in the first. It can miss a way
 * that exists, but once it has found one it also finds the rest of it after that first round. */
bool cc_plan_rounds(const cc_unmet_pairs *pairs, int rounds, int first[CC_ROUND_PLAN_LIMIT]);
