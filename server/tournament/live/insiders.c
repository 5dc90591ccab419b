#include "server/tournament/live/insiders.h"

#include <string.h>

#include "core/base/hash.h"
#include "server/net/limits/address.h"
#include "server/tournament/ledger/qualifier.h"
#include "server/tournament/live/tournament.h"

/* 0 for an address that limits pass over. */
static uint64_t network_hash(const char *address) {
    char network[INET6_ADDRSTRLEN];
    if (!address_network(address, network))
        return 0;
    return cc_hash_bytes(1, (const uint8_t *)network, strlen(network));
}

static bool has_network(const insider_networks *self, uint64_t hash) {
    for (size_t i = 0; hash && i < CC_COUNT_OF(self->hashes); i++)
        if (self->hashes[i] == hash)
            return true;
    return false;
}

/* One who missed a qualifier's cut is no longer an entrant. */
static bool takes_part(const ledger *state, const player *who) {
    for (int i = 0; state->qualifier && i < state->qualifier->field_count; i++)
        if (player_is(&state->qualifier->field[i].who, who))
            return true;
    return ledger_place_of(state, who) != CC_NOBODY || ledger_has_caster(state, who);
}

void insiders_note_request(tournament *event, const player *who, bool has_role,
                           const char *address) {
    insider_networks *known = &event->insiders;
    if (!has_role && !(who->id[0] && takes_part(&event->state, who)))
        return;
    uint64_t hash = network_hash(address);
    if (hash && !has_network(known, hash))
        known->hashes[known->count++ % CC_COUNT_OF(known->hashes)] = hash;
}

/* The start itself is no secret. */
static bool is_under_way(const tournament *event) {
    return ledger_has_started(&event->state) &&
           !ledger_is_over(&event->views[AUDIENCE_PUBLIC].state);
}

static bool is_out(const ledger *shown, int place) {
    cc_placing rows[CC_MAX_ENTRANTS], *row = rows;
    if (!shown->bracket)
        return false;
    cc_bracket_standings(shown->bracket, rows);
    while (row->player != place)
        row++;
    return row->out || row->disqualified;
}

/* Its entrants have played, and are now its audience. */
static bool is_premiere_past_its_window(const ledger *state) {
    return settings_are_premiere(&state->settings) && state->qualifier &&
           state->qualifier->phase > QUALIFIER_OPEN;
}

bool insiders_is_playing(const tournament *event, const player *who) {
    if (!who->id[0] || !is_under_way(event) || is_premiere_past_its_window(&event->state))
        return false;
    const ledger *shown = &event->views[AUDIENCE_PUBLIC].state;
    int place = ledger_place_of(shown, who);
    return place == CC_NOBODY ? ledger_place_of(&event->state, who) != CC_NOBODY
                              : !is_out(shown, place);
}

int insiders_ahead_ms(const tournament *event, const player *who, bool has_role,
                      const char *address) {
    bool sees_ahead = is_under_way(event) && (has_role || takes_part(&event->state, who) ||
                                              has_network(&event->insiders, network_hash(address)));
    return sees_ahead ? tournament_delay_ms(event) : 0;
}
