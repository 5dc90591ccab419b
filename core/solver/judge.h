/* Compares the attempts that passes have made, all by the same measures. One measure would often
 * fill the ranking with attempts that share a flaw, so there are several leagues. */
#pragma once

#include "core/solver/attempts.h"
#include "core/solver/survey.h"

typedef enum {
    CC_OVERALL,
    CC_THRIFTY,  /* by how little of what the quota needs has been wasted */
    CC_WAY_OUT,  /* by how clear the way to the exit is, as a quota can lead into a trap */
    CC_OPENINGS, /* by how much they bring within reach, or ready for a brief magic wall */
    CC_LEAGUES,
} cc_league;

typedef struct {
    cc_attempts attempts[CC_LEAGUES]; /* each cut off where it is best, but for CC_OVERALL */
    cc_temper measures[CC_LEAGUES];
    uint8_t *neglect; /* see neglect.h */
    cc_ruts ruts;
    int hatching_tick;
    int flies, room;   /* by then; the second in cells that the player can walk to */
    int most_diamonds; /* that any of them ended with */

    const cc_sim *start; /* borrowed */
    cc_sim *sim;         /* these are working memory */
    cc_survey survey;
    cc_sketcher *sketcher;
} cc_judge;

/* False if out of memory. Free it either way. */
bool cc_judge_init(cc_judge *self, const cc_sim *start, const cc_cave_settings *settings,
                   int level);
void cc_judge_free(cc_judge *self);
/* Makes a pass strive for what a league values, and lends it what the judge has learnt. */
void cc_judge_incline(const cc_judge *self, cc_league league, cc_temper *temper, cc_dice *dice);
/* Enters the inputs, which a pass of that temper made, in every league. The first `known_ticks` are
 * from an earlier attempt, and get fewer looks. `parent`, which is of `league`, and the result are
 * as for cc_attempts_add. */
cc_attempt *cc_judge_rank(cc_judge *self, const cc_buffer *inputs, int known_ticks,
                          const cc_temper *temper, cc_league league, cc_attempt *parent);
