/* The route tables of this folder, with the context that each needs. */
#pragma once

#include "server/api/api.h"
#include "server/room/directory.h"

/* A catalog. */
extern const api_route CAVE_ROUTES[];
/* None. */
extern const api_route QR_ROUTES[];

typedef struct {
    directory *rooms;
    const catalog *catalog;
    /* Answers a request for a room on a stored match, whose body has `ghost` or `take_over`. */
    cc_status (*open_trial)(void *context, api_call *call, const room_options *options,
                            cc_error *err);
    void *trial_context;
} room_api;

/* A room_api. */
extern const api_route ROOM_ROUTES[];
/* A room as those routes give it. */
cJSON *room_api_json(const room *listed);
