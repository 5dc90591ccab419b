/* Serves rooms' lockers from the store. */
#pragma once

#include "server/api/routes.h"

savings_service savings_for(api_services *services);
