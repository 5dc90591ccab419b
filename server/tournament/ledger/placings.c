#include "server/tournament/ledger/placings.h"

#include "server/tournament/ledger/heats.h"
#include "server/tournament/ledger/qualifier.h"

int ledger_placings(const ledger *self, cc_placing rows[CC_MAX_ENTRANTS]) {
    if (!self->bracket)
        return 0;
    cc_bracket_standings(self->bracket, rows);
    int count = self->entrant_count;
    for (int place = 0; self->qualifier && place < self->qualifier->field_count; place++) {
        const window_runner *each = &self->qualifier->runners[place];
        if (!each->rank_when_cut)
            continue;
        rows[each->rank_when_cut - 1] = (cc_placing){.player = each->rank_when_cut - 1,
                                                     .rank = each->rank_when_cut,
                                                     .out = true,
                                                     .disqualified = each->disqualified};
        count++;
    }
    return count;
}

static int place_in_window(const ledger *self, const cc_placing *cut) {
    int place = 0;
    while (self->qualifier->runners[place].rank_when_cut != cut->rank)
        place++;
    return place;
}

const entrant *placed_entrant(const ledger *self, const cc_placing *row) {
    if (row->player < self->entrant_count)
        return &self->entrants[row->player];
    return &self->qualifier->field[place_in_window(self, row)];
}

static bool forfeited_unplayed(const ledger *self, int index, int place) {
    const cc_pairing *pairing = cc_bracket_pairing(self->bracket, index);
    const cc_heat *heat = ledger_heat(self, index);
    int slot = heat ? cc_heat_slot(heat, place) : cc_pairing_slot(pairing, place);
    if (slot == CC_NOBODY || pairing->begun)
        return false;
    return heat ? heat->forfeited[slot]
                : pairing->verdict == CC_BY_FORFEIT && pairing->winner != slot;
}

/* A referee need not wait for the deadline. This asks the bracket, so that an undo clears it. */
static bool was_ruled_absent(const ledger *self, int place) {
    for (int index = 0; index < cc_bracket_pairing_count(self->bracket); index++)
        if (forfeited_unplayed(self, index, place))
            return true;
    return false;
}

bool placing_is_earned(const ledger *self, const cc_placing *row) {
    const entrant *placed = placed_entrant(self, row);
    bool stayed_away =
        !placed->has_come && (placed->was_called || was_ruled_absent(self, row->player));
    return !row->disqualified && !stayed_away &&
           (row->player < self->entrant_count ||
            qualifier_has_played(self->qualifier, place_in_window(self, row)));
}
