/* Left out, because a restored room starts them afresh: `active_ms`, `away_since_ms`, and the error
 * of a save. `phase_ends_ms` is stored as the time that was left. */
#include "server/room/stored_state.h"

#include "server/room/state.h"

const stored_field PLAYER_FIELDS[] = {
    FIELD_TEXT(player, hash),  FIELD_TEXT(player, id),    FIELD_TEXT(player, name),
    FIELD_NUMBER(player, bot), FIELD_TEXT(player, miner), {0},
};

const stored_field CARRIED_FIELDS[] = {FIELD_ARRAY(cc_carried, values, NULL), {0}};

static const stored_field SEAT_FIELDS[] = {
    FIELD_NUMBER(seat, taken),      FIELD_NUMBER(seat, ready),
    FIELD_NUMBER(seat, awaited),    FIELD_STRUCT(seat, who, PLAYER_FIELDS),
    FIELD_NUMBER(seat, match_seat), {0},
};

static const stored_field NETWORK_FIELDS[] = {FIELD_TEXT(kicked_network, text), {0}};

static const stored_field ROUND_FIELDS[] = {
    FIELD_NUMBER(room_round, number),
    FIELD_NUMBER(room_round, ranked),
    FIELD_NUMBER(room_round, seat_count),
    FIELD_ARRAY(room_round, lineup, PLAYER_FIELDS),
    FIELD_ARRAY(room_round, room_seats, NULL),
    FIELD_NUMBER(room_round, scripted),
    FIELD_NUMBER(room_round, touched),
    FIELD_NUMBER(room_round, retiring),
    FIELD_NUMBER(room_round, pauses),
    FIELD_NUMBER(room_round, outages),
    {0},
};

const stored_field ROOM_STATE_FIELDS[] = {
    FIELD_TEXT(room_state, id),
    FIELD_NUMBER(room_state, visibility),
    FIELD_NUMBER(room_state, unranked),
    FIELD_NUMBER(room_state, unrecorded),
    FIELD_TEXT(room_state, watch_key),
    FIELD_NUMBER(room_state, level),
    FIELD_STRUCT(room_state, carried, CARRIED_FIELDS),
    FIELD_STRUCT(room_state, round, ROUND_FIELDS),
    FIELD_NUMBER(room_state, phase),
    FIELD_NUMBER(room_state, phase_ends_ms),
    FIELD_NUMBER(room_state, paused),
    FIELD_NUMBER(room_state, half_speed),
    FIELD_NUMBER(room_state, self_paced),
    FIELD_NUMBER(room_state, capacity),
    FIELD_NUMBER(room_state, owner),
    FIELD_ARRAY(room_state, seats, SEAT_FIELDS),
    FIELD_ARRAY(room_state, kicked, PLAYER_FIELDS),
    FIELD_ARRAY(room_state, kicked_from, NETWORK_FIELDS),
    FIELD_NUMBER(room_state, kick_count),
    FIELD_ARRAY(room_state, lapsed, PLAYER_FIELDS),
    FIELD_NUMBER(room_state, lapse_count),
    FIELD_NUMBER(room_state, save.progress),
    FIELD_NUMBER(room_state, save.round),
    FIELD_TEXT(room_state, save.match_id),
    {0},
};
