/* What a survey found, summed up for appraisal. */
#pragma once

#include "core/solver/dam.h"

/* Each diamond of the quota is credited by how far along it is. */
enum {
    CC_COLLECTED = 100,
    CC_IN_REACH = 65,
    CC_BEHIND_BARRIER = 50,
    CC_RIPE = 45, /* in an amoeba that has filled a closed room */
    CC_IN_CLOSED_AMOEBA = 25,
    CC_IN_BUTTERFLY = 10,
    CC_MISSING = -100,
};

enum { CC_ROWS_BELOW_WEAPON = 3 }; /* a row to fall, one for the fly, and the floor */
enum { CC_BLAST_CELLS = 9, CC_HOPELESS_BARRIER = 24 };

/* A cell here is -1 if there is none. */
typedef struct {
    int needed; /* diamonds */
    cc_magic_state magic;
    bool can_mill, is_amoeba_confined;
    int diamonds[CC_MAX_BARRIER + 1], butterflies[CC_MAX_BARRIER + 1]; /* by their barriers */
    int nearest[CC_KIND_COUNT];           /* the easiest to get to; not of boulders or walls */
    int barred_diamond, barred_butterfly; /* the same among those behind a barrier */
    bool has_weapon;                      /* a boulder or diamond that could still fall on a fly */
    bool is_short;      /* of diamonds, however well the rest goes; set by cc_prospects */
    int amoeba_gaps;    /* sides on which it can grow */
    cc_gaps dam;        /* if there is one, and the amoeba is still open */
    int boulder_height; /* in rows, of all of them together */
} cc_findings;

cc_findings cc_findings_of(const cc_survey *survey, const cc_scene *scene);

/* Credits up to `supply` of the diamonds still needed. */
static inline int cc_claim(int *needed, int supply, int credit) {
    int claimed = cc_least(*needed, supply);
    *needed -= claimed;
    return claimed * credit;
}
