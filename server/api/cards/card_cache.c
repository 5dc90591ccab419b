#include "server/api/cards/card_cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/secret.h"

enum { QUEUE_LIMIT = 64, KEPT_LIMIT = 256, KEPT_BYTES = 16 << 20 };

typedef struct {
    char hash[SHA256_HEX_SIZE];
    shared_bytes *png;
} kept_card;

struct card_cache {
    worker *thread;
    kept_card kept[KEPT_LIMIT + 1]; /* the one last asked for is first */
    int count;
    size_t bytes;
    _Atomic int64_t drawn_count;
};

cc_status card_cache_create(struct uv_loop_s *loop, card_cache **out, cc_error *err) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return cc_out_of_memory(err);
    worker_config config = {.queue_limit = QUEUE_LIMIT, .background = true};
    return worker_create(loop, config, &(*out)->thread, err);
}

void card_cache_stop(card_cache *self) {
    if (!self)
        return;
    worker *thread = self->thread;
    self->thread = NULL;
    worker_destroy(thread);
}

static void drop_oldest(card_cache *self) {
    shared_bytes *png = self->kept[--self->count].png;
    self->bytes -= shared_bytes_span(png).size;
    shared_bytes_release(png);
}

void card_cache_destroy(card_cache *self) {
    while (self && self->count > 0)
        drop_oldest(self);
    free(self);
}

worker *card_cache_thread(const card_cache *self) {
    return self->thread;
}

int64_t card_cache_drawn_count(const card_cache *self) {
    return self->drawn_count;
}

static cc_status hash_card(const card *wanted, char out[SHA256_HEX_SIZE], cc_error *err) {
    const card_cave *cave = &wanted->cave;
    cc_buffer all = {0};
    cc_buffer_append(&all, &wanted->text, sizeof wanted->text);
    cc_buffer_append(&all, &cave->width, sizeof cave->width);
    cc_buffer_append(&all, cave->colors, sizeof cave->colors);
    cc_buffer_append(&all, cc_buffer_span(&cave->cells).bytes, cave->cells.size);
    sha256_hex(cc_buffer_span(&all), out);
    cc_status status = all.failed ? cc_out_of_memory(err) : CC_OK;
    cc_buffer_free(&all);
    return status;
}

static cc_status draw(card_cache *self, const card *wanted, shared_bytes **out, cc_error *err) {
    cc_buffer png = {0};
    cc_status status = card_draw(wanted, &png, err);
    *out = status ? NULL : shared_bytes_copy(cc_buffer_span(&png));
    cc_buffer_free(&png);
    if (!*out)
        return status ? status : cc_out_of_memory(err);
    self->drawn_count++;
    self->bytes += shared_bytes_span(*out).size;
    self->count++;
    return CC_OK;
}

cc_status card_cache_get(card_cache *self, const card *wanted, shared_bytes **png, cc_error *err) {
    kept_card found;
    cc_status status = hash_card(wanted, found.hash, err);
    if (status)
        return status;
    int place = 0;
    while (place < self->count && strcmp(self->kept[place].hash, found.hash) != 0)
        place++;
    if (place < self->count)
        found = self->kept[place];
    else if ((status = draw(self, wanted, &found.png, err)))
        return status;
    memmove(self->kept + 1, self->kept, (size_t)place * sizeof found);
    self->kept[0] = found;
    *png = shared_bytes_hold(found.png);
    while (self->count > KEPT_LIMIT || self->bytes > KEPT_BYTES)
        drop_oldest(self);
    return CC_OK;
}
