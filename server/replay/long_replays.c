#include "server/replay/long_replays.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_CELL_TICKS = 20 * 1000 * 1000, /* eight racers for five minutes in a cave of 40 by 22 */
    CAVELESS_CELLS = 1000,              /* an expedition's tick costs about as much */
    QUEUE_LIMIT = 8,
    KEPT_LIMIT = 64,
    KEPT_LIMIT_BYTES = 96 << 20,
};

struct long_replays {
    worker *thread;
    long_replay kept[KEPT_LIMIT]; /* oldest first */
    int count;
    size_t bytes;
};

bool match_is_long(const match_file *file) {
    const cc_cave *cave = file->setup.cave;
    int64_t ticks = 0;
    for (int seat = 0; seat < file->setup.seat_count; seat++)
        ticks += file->moves[seat].ticks;
    return ticks * (cave ? cave->width * cave->height : CAVELESS_CELLS) > LONG_CELL_TICKS;
}

cc_status long_replays_create(struct uv_loop_s *loop, long_replays **out, cc_error *err) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return cc_out_of_memory(err);
    worker_config config = {.queue_limit = QUEUE_LIMIT, .background = true};
    return worker_create(loop, config, &(*out)->thread, err);
}

void long_replays_stop(long_replays *self) {
    if (!self)
        return;
    worker_destroy(self->thread);
    self->thread = NULL;
}

static size_t size_of(const long_replay *outcome) {
    return outcome->bytes ? shared_bytes_span(outcome->bytes).size : 0;
}

static void forget_oldest(long_replays *self) {
    self->bytes -= size_of(&self->kept[0]);
    shared_bytes_release(self->kept[0].bytes);
    memmove(self->kept, self->kept + 1, (size_t)--self->count * sizeof *self->kept);
}

void long_replays_destroy(long_replays *self) {
    while (self && self->count > 0)
        forget_oldest(self);
    free(self);
}

worker *long_replays_thread(const long_replays *self) {
    return self->thread;
}

const long_replay *long_replays_find(const long_replays *self, int64_t match_id, replay_form form) {
    for (int i = 0; i < self->count; i++)
        if (self->kept[i].match_id == match_id && self->kept[i].form == form)
            return &self->kept[i];
    return NULL;
}

void long_replays_keep(long_replays *self, const long_replay *outcome) {
    if (long_replays_find(self, outcome->match_id, outcome->form))
        return;
    while (self->count == KEPT_LIMIT ||
           (self->count > 0 && self->bytes + size_of(outcome) > KEPT_LIMIT_BYTES))
        forget_oldest(self);
    self->kept[self->count++] = *outcome;
    self->bytes += size_of(outcome);
    if (outcome->bytes)
        shared_bytes_hold(outcome->bytes);
}
