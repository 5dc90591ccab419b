#include "server/editor/editor.h"

#include <stdlib.h>

enum { PARSER_QUEUE_LIMIT = 64 };

cc_status editor_create(struct uv_loop_s *loop, int published_limit, editor **out, cc_error *err) {
    editor *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    *self = (editor){.published_limit = published_limit};
    cc_status status =
        worker_create(loop, (worker_config){.queue_limit = PARSER_QUEUE_LIMIT}, &self->parser, err);
    if (!status)
        status = solves_create(loop, &self->solves, err);
    return status;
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
