/* Serves rooms' lockers from the store. */
#pragma once

#include "server/api/routes.h"

locker_service lockers_for(api_services *services);
