/* The host's power over rooms and seats. */
#pragma once

#include "server/api/routes.h"

/* Their context is an api_services. */
extern const api_route MODERATION_ROUTES[];

/* Empties every seat that is `unwelcome`, in every room. */
void moderation_expel(directory *rooms, bool (*unwelcome)(const seat *place, const void *context),
                      const void *context, const char *reason);
