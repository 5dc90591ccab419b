/* An HTTP request must read the same whether it arrives whole or a byte at a time. */
#include <string.h>

#include "server/net/http/parser.h"
#include "tests/fuzz/fuzz.h"

typedef struct {
    http_head head;
    cc_buffer seen;
    bool refused;
} reading;

static bool on_head(void *context) {
    reading *self = context;
    self->refused = head_finish(&self->head) != NULL;
    if (self->refused)
        return false;
    const char *path = cc_buffer_text(&self->head.path);
    require(strlen(path) == self->head.path.size && !strstr(path, "//") && !strstr(path, "/../"));
    cc_buffer_printf(&self->seen, "%s %s\n", self->head.method, path);
    cc_buffer_append(&self->seen, self->head.query.pairs.bytes, self->head.query.pairs.size);
    for (int field = 0; field < FIELD_COUNT; field++) {
        require(!strpbrk(head_field(&self->head, field), "\r\n"));
        cc_buffer_printf(&self->seen, "\n%s", head_field(&self->head, field));
    }
    return true;
}

static bool on_body(void *context, cc_span piece) {
    cc_buffer_append(&((reading *)context)->seen, piece.bytes, piece.size);
    return true;
}

/* False unless the bytes start with a whole request. */
static bool read_request(reading *self, cc_span rest, size_t step) {
    request_parser *parser = parser_create(&self->head, (request_hooks){on_head, on_body, self});
    const char *why;
    while (rest.size > 0 && !parser_is_complete(parser) && !parser_fault(parser, &why)) {
        size_t used =
            parser_feed(parser, (cc_span){rest.bytes, step < rest.size ? step : rest.size});
        rest = (cc_span){rest.bytes + used, rest.size - used};
    }
    bool complete = parser_is_complete(parser);
    cc_buffer_printf(&self->seen, "\n%zu left", rest.size);
    parser_destroy(parser);
    head_free(&self->head);
    return complete;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reading whole = {0}, trickled = {0};
    bool was_whole = read_request(&whole, (cc_span){data, size}, size);
    if (read_request(&trickled, (cc_span){data, size}, 1) && was_whole)
        require(whole.seen.size == trickled.seen.size &&
                memcmp(whole.seen.bytes, trickled.seen.bytes, whole.seen.size) == 0);
    cc_buffer_free(&whole.seen);
    cc_buffer_free(&trickled.seen);
    return 0;
}
