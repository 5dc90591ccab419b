#include "server/editor/editor.h"

#include <stdlib.h>

#include "server/api/editor/job.h"
#include "server/editor/publishing.h"
#include "server/editor/solves.h"

enum { PARSER_QUEUE_LIMIT = 64 };

cc_status editor_create(struct uv_loop_s *loop, const api_services *services, int published_limit,
                        editor **out, cc_error *err) {
    editor *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    *self = (editor){.services = services, .published_limit = published_limit};
    cc_status status =
        worker_create(loop, (worker_config){.queue_limit = PARSER_QUEUE_LIMIT}, &self->parser, err);
    if (!status)
        status = solves_create(loop, &self->solves, err);
    if (!status)
        publishing_load(self);
    return status;
}

void editor_add_routes(editor *self, api *routes) {
    api_add_routes(routes, DRAFT_ROUTES, self);
    api_add_routes(routes, SOLVE_ROUTES, self);
    api_add_routes(routes, PUBLISHING_ROUTES, self);
}

void editor_stop(editor *self) {
    if (!self)
        return;
    worker_destroy(self->parser);
    solves_destroy(self->solves);
}

void editor_destroy(editor *self) {
    free(self);
}
