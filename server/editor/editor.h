/* The server's half of the cave editor: see docs/reference/api.md. */
#pragma once

#include "server/base/worker.h"
#include "server/editor/solves.h"

enum { EDITOR_DEFAULT_PUBLISHED_LIMIT = 20 };

typedef struct {
    worker *parser; /* for drafts and files, which may be large */
    solves *solves;
    int published_limit; /* per author; 0 turns publishing off */
} editor;

/* Stop and destroy *out after a failure too. */
cc_status editor_create(struct uv_loop_s *loop, int published_limit, editor **out, cc_error *err);
/* Stops any search and finishes the parser's work. Call it while the store is open. Accepts NULL.
 */
void editor_stop(editor *self);
/* Call it once the store has closed. Accepts NULL. */
void editor_destroy(editor *self);
