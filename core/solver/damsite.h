/* Where to shut an amoeba in. */
#pragma once

#include "core/bot/dice.h"
#include "core/solver/dam.h"

enum { CC_KEPT_DAMS = 8 };

/* Starts zeroed. A dam lasts as long as they do, but its zones are drawn anew once so many more
 * have been sited. */
typedef struct {
    cc_dam *kept[CC_KEPT_DAMS];
    cc_dam *draft; /* so that a siting that fails spoils none of those */
    int next;
    cc_dam *latest; /* or NULL */
} cc_dams;

/* Tries some zones at random, and keeps those that hold the diamonds still needed and take the
 * least work to close. NULL if no dam is needed, none is worth trying, or memory is out. It steps
 * `sim` until the player has hatched, takes `survey` of it, and adds what it cost in ticks to
 * *work. */
cc_dam *cc_dams_site(cc_dams *self, cc_survey *survey, cc_sim *sim, cc_dice *dice, int64_t *work);
void cc_dams_free(cc_dams *self);

/* To bring a boulder to each of the gaps that are listed, with much more for each that there is no
 * boulder for. It uses the survey's haulage map. */
int cc_work_to_fill(cc_survey *survey, const cc_gaps *gaps);
