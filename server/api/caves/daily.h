/* Daily caves are made when they are asked for, by any route. */
#pragma once

#include "server/api/call.h"

/* As api_run. If the path, the query or the body names a daily set, it waits for that first. */
void api_run_with_daily_set(api_call *call, api_step *handler);
