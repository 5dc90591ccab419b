/* A seat whose client plays ahead of the server (docs/reference/protocol.md): it is sent a forecast
 * after each tick of its board, and its inputs name their turns. */
#pragma once

#include "server/room/forecast/horizon.h"
#include "server/room/forecast/queue.h"
#include "server/room/forecast/turn_inputs.h"
#include "server/room/mode.h"

/* Zeroed, the seat's client has not asked for forecasts. */
typedef struct {
    forecast_job job; /* first, so that it leads back here */
    room *room;       /* NULL unless the seat's link has asked */
    seat *place;
    int round;
    turn_inputs inputs;
    int64_t heard_ms; /* when the latest input came */
    horizon horizon;
    int64_t wanted_until_ms;
    int byte_limit;
    int64_t foretold_due_ms; /* the room time of the tick after the latest forecast's; 0 if none */
} seat_forecast;

/* The handlers of `forecasts` and `input`. */
cc_status forecasts_on_request(room *self, seat *sender, const room_message *message,
                               cc_error *err);
cc_status forecasts_on_input(room *self, seat *sender, const room_message *message, cc_error *err);
/* The seat's input for the tick that is being made. False if it has to come from keys instead. */
bool forecasts_take_input(room *self, const seat *place, cc_input *input);
/* Queues a forecast for each seat whose board has moved on, or begun to run. */
void forecasts_follow_game(room *self);
/* The seat's link has ended. */
void forecasts_stop(room *self, const seat *place);
