/* The server's half of the cave editor: see docs/editor-api.md. */
#pragma once

#include "server/api/routes.h"

typedef struct editor editor;
struct uv_loop_s;

enum { EDITOR_DEFAULT_PUBLISHED_LIMIT = 20 };

/* Loads the published caves into the catalog, so call it before the loop runs. `published_limit`
 * is per author, and 0 turns publishing off. */
cc_status editor_create(struct uv_loop_s *loop, const api_services *services, int published_limit,
                        editor **out, cc_error *err);
void editor_add_routes(editor *self, api *routes);
/* Stops any search and answers what is waiting. Call it while the store is open. Accepts NULL. */
void editor_stop(editor *self);
/* Call it once the store has closed. Accepts NULL. */
void editor_destroy(editor *self);
