/* The bans in force, and the routes that change them. */
#pragma once

#include "server/api/routes.h"
#include "server/net/net.h"

typedef struct bans bans;

/* Puts the stored bans in force, so call it before the loop runs. Destroy *out after a failure too,
 * and only once the store has closed. */
cc_status bans_create(const api_services *services, net *serving, api *routes, bans **out,
                      cc_error *err);
void bans_destroy(bans *self);

/* Why this player token is not welcome, or NULL if it is, or is no token. */
const char *bans_objection(const bans *self, const char *token);
