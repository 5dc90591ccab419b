/* Rooms on a stored match: racing its ghost, or taking it over. */
#pragma once

#include "server/api/routes.h"

bool rerun_is_requested(const cJSON *body);
/* Answers the call later, once the match has been read. */
cc_status rerun_open(const api_services *services, api_call *call, room_visibility visibility,
                     cc_error *err);
