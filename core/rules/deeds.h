/* What a player's input does. It is planned first and carried out after, so that players who share
 * a cave can all plan on the same grid. */
#pragma once

#include "core/rules/world.h"

typedef enum {
    CC_STAYS,
    CC_TAKES, /* steps into the target, or grabs what is there */
    CC_LEAVES,
    CC_PUSHES,
    CC_TELEPORTS,
    CC_EQUIPS, /* with a bomb or a launcher */
    CC_TOUCHES,
    CC_STIRS,
    CC_STOPS_STIRRING,
    CC_HAMMERS,
    CC_LAYS_BOMB,
    CC_SHOOTS,
} cc_deed;

enum { CC_NO_CELL = -1, CC_NO_DRAW = -1 };

typedef struct {
    cc_deed deed;
    int player, cell;
    cc_element form; /* of the player */
    cc_direction direction;
    bool grabs;
    int target;        /* the cell in that direction */
    cc_contents found; /* what is there */
    int beyond;        /* where the pushed thing or the teleported player goes, or CC_NO_CELL */
    cc_direction push; /* which way the pushed thing goes */
    int32_t odds;      /* of a push, in millionths, or CC_NO_DRAW */
} cc_plan;

/* For the born player in `cell`. It changes nothing but their pose and facing. */
cc_plan cc_plan_deed(cc_sim *sim, int player, int cell, cc_input input);
/* For a plan that nothing stands in the way of, and whose draw has succeeded. */
void cc_do_deed(cc_sim *sim, const cc_plan *plan);
/* Ends weightlessness, and arms the gravity switch. */
void cc_finish_stirring(cc_sim *sim);
