/* Serves players' savings from the store. */
#pragma once

#include "server/api/call.h"

savings_service savings_for(api_services *services);
