/* The parts of the cup's cc_format, which are in cup_layout.c, cup_rulings.c and cup_standings.c.
 */
#pragma once

#include "core/tournament/cup.h"
#include "core/tournament/format.h"

/* One for each pairing. They follow the pairings in the bracket's memory. */
static inline cc_heat *cc_cup_heats(const cc_bracket *bracket) {
    return (cc_heat *)(bracket->pairings + bracket->pairing_count);
}

/* Brings the stale heats up to date, and those that thereby become so. */
void cc_cup_settle(cc_bracket *bracket);
cc_status cc_cup_apply(cc_bracket *bracket, cc_ruling ruling, cc_error *err);
void cc_cup_standings(const cc_bracket *bracket, cc_placing *rows);
