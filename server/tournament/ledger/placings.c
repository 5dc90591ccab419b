#include "server/tournament/ledger/placings.h"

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

bool placing_is_earned(const ledger *self, const cc_placing *row) {
    const entrant *placed = placed_entrant(self, row);
    bool stayed_away = placed->was_called && !placed->has_come;
    return !row->disqualified && !stayed_away &&
           (row->player < self->entrant_count ||
            qualifier_has_played(self->qualifier, place_in_window(self, row)));
}
