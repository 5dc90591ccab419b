/* Looks ahead on copies of the real board, for caves whose rules a glimpse does not know. The other
 * players are taken to stand still. */
#pragma once

#include "core/board/board.h"

enum { CC_MAX_REHEARSED_TICKS = 8 };

/* Start one as `(cc_rehearsal){board, player}`. It is good until the board next steps. */
typedef struct {
    const cc_board *board;
    int player;
    cc_board *copies[CC_MAX_REHEARSED_TICKS]; /* one for each tick ahead, made when first needed */
    int steps_left;                           /* for the present question */
    int cells_copied;                         /* over all of them */
} cc_rehearsal;

/* Whether it can answer another question without making the tick late. */
bool cc_can_rehearse(const cc_rehearsal *rehearsal);
/* As cc_foresee. */
int cc_rehearse(cc_rehearsal *rehearsal, cc_input input, int horizon, bool stay_free);
void cc_rehearsal_free(cc_rehearsal *rehearsal);
