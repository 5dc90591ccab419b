/* The one table of routes. Nothing else in the server looks at a request's path. */
#pragma once

#include "server/api/call.h"

typedef enum {
    GUARD_ANYONE,
    GUARD_PLAYER,  /* any player token */
    GUARD_ACCOUNT, /* that of a player who has claimed their name */
    GUARD_CASTER,  /* the token of a caster of the tournament in the path */
    /* The admin token passes these four. Their calls are logged, unless they change nothing. */
    GUARD_REFEREE,   /* a referee or an organiser of the tournament in the path */
    GUARD_ORGANISER, /* its organiser, or with no tournament in the path, one who may create them */
    GUARD_MODERATOR,
    GUARD_ADMIN,
} api_guard;

/* The most that a request may carry, in bytes. A body that is not `raw` is parsed on the loop, so
 * only the host and organisers may send a large one. */
typedef enum {
    BODY_ORDINARY = 16 << 10,
    BODY_SETTINGS = 128 << 10, /* a tournament's, with a full pool of caves or a logo */
    BODY_PASTED_LIST = 1 << 20,
    BODY_DRAFT = 1 << 20,
    BODY_CAVE_FILE = 8 << 20,
} api_body_limit;

typedef struct {
    const char *method;
    const char *pattern; /* a * stands for one path segment */
    api_step *handle;
    api_guard guard;
    http_rate_class rate;
    http_cache_class cache;
    api_body_limit body;
    int quota_kb;         /* if set, this and the body are charged to the address's daily quota */
    bool raw;             /* the body is left for the handler, which reads it off the loop */
    bool in_batch;        /* a cheap read with a JSON answer, which /api/batch may hold */
    bool in_tournament;   /* the first * names one, which is found before the handler runs */
    bool changes_nothing; /* though it is no GET */
    bool despite_ban;     /* a banned player may use it too */
    bool same_origin;     /* no other site's page may read it, though it is a GET for anyone */
    bool relayed;         /* a relay passes this POST on, with the hash of its token */
} api_route;

/* Ends with a zeroed row. */
extern const api_route API_ROUTES[];
