/* A scheme for shutting an amoeba in: ground that it is to have, ground that it must not get to,
 * and between them a band where boulders may go. */
#pragma once

#include "core/solver/survey.h"

enum { CC_MOST_GAPS = 32 };

typedef enum { CC_DAM_OUTSIDE, CC_DAM_BAND, CC_DAM_INSIDE } cc_dam_zone;

/* The fewest cells of the band that would close the dam if they were filled. */
typedef struct {
    int count; /* CC_MOST_GAPS if there are that many, or if the amoeba is already past */
    uint16_t cells[CC_MOST_GAPS];
    int room; /* that they would enclose */
} cc_gaps;

/* How many of `cells` are filled in. */
static inline int cc_gaps_listed(const cc_gaps *gaps) {
    return gaps->count < CC_MOST_GAPS ? gaps->count : 0;
}

/* All outside. NULL if out of memory. */
cc_dam *cc_dam_create(int size);
void cc_dam_destroy(cc_dam *self);
/* A cc_dam_zone for each cell, for the caller to fill in. */
uint8_t *cc_dam_zones(cc_dam *self);
cc_gaps cc_dam_gaps(cc_dam *self, const cc_survey *survey);

/* One that could grow too big. */
static inline bool cc_has_open_amoeba(const cc_survey *survey) {
    return survey->amoeba_room > 0 && survey->amoeba_room == survey->rules.amoeba_limit;
}

/* An amoeba takes a fly's place by blowing it up, and the player's once he moves. */
static inline bool cc_amoeba_can_take(const cc_survey *survey, int cell) {
    cc_kind kind = cc_survey_kind(survey, cell);
    return kind == CC_KIND_DIRT || cc_is_vacant(kind);
}
