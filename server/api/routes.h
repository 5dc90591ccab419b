/* The one table of routes. Nothing else in the server looks at a request's path. */
#pragma once

#include "server/api/call.h"

typedef enum {
    GUARD_ANYONE,
    GUARD_PLAYER, /* any player token */
    GUARD_CASTER, /* the token of a caster of the tournament in the path */
    GUARD_ADMIN,
} api_guard;

typedef struct {
    const char *method;
    const char *pattern; /* a * stands for one path segment */
    api_step *handle;
    api_guard guard;
    http_rate_class rate;
    http_cache_class cache;
    bool raw;           /* the body is left for the handler, which reads it off the loop */
    bool in_tournament; /* the first * names one, which is found before the handler runs */
} api_route;

/* Ends with a zeroed row. */
extern const api_route API_ROUTES[];
