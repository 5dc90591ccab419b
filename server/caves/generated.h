/* Generated caves for the catalog: the daily cave, and a stock of fresh ones that nobody has seen.
 * Nothing is generated until someone asks, and then on a thread of low priority. */
#pragma once

#include "server/api/routes.h"

typedef struct generated_caves generated_caves;
struct uv_loop_s;

/* Adds its routes to `routes`, and deals the catalog's fresh caves. */
cc_status generated_caves_create(struct uv_loop_s *loop, catalog *sets, api *routes, generated_caves **out,
                        cc_error *err);
/* Abandons the cave in the making, and fails the requests that are waiting. Accepts NULL. */
void generated_caves_destroy(generated_caves *self);
