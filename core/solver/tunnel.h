/* How much digging lies between flies and a place where their blast would be of use. */
#pragma once

#include "core/solver/survey.h"

enum { CC_LONGEST_TUNNEL = 48 };

/* The sum over the nearest `count` butterflies, each up to CC_LONGEST_TUNNEL. Like the next, it
 * uses the survey's working memory. */
int cc_tunnels_to_amoeba(cc_survey *survey, int count);
/* For the nearest fly of either kind on the player's side of the wall. */
int cc_tunnel_to_wall(cc_survey *survey, int wall);
/* Whether a fly could come to the cell with no digging. `survey` is only working memory. */
bool cc_is_open_to_flies(cc_survey *survey, const cc_sim *sim, int cell);
