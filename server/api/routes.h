/* The route tables of this folder. The context of each is an api_services. */
#pragma once

#include "server/api/api.h"
#include "server/room/directory.h"
#include "server/store/store.h"

typedef struct {
    const room_host *host;
    catalog *catalog;
    directory *rooms;
    store *store;
} api_services;

extern const api_route STATUS_ROUTES[], CAVE_ROUTES[], QR_ROUTES[], ROOM_ROUTES[], MATCH_ROUTES[],
    LEADERBOARD_ROUTES[], PLAYER_ROUTES[];

/* A room as ROOM_ROUTES give it. */
cJSON *room_api_json(const room *listed);
/* The cave whose set id and number are the call's first two parameters. */
cc_status cave_api_find(const catalog *sets, const api_call *call, cave_ref *out, cc_error *err);
