/* Every record tells the time, so two snapshots are seldom the same, though the bodies of their
 * records are. Each large body is therefore a part of its own, and so is each stretch between. */
#include "server/net/ws/long_message.h"

#include <assert.h>
#include <stdlib.h>

#include "core/wire/record.h"

enum { LARGE_BODY_BYTES = 4096 };

struct long_message {
    budget *memory;
    size_t part_count, part, offset; /* the last two are where the next fragment starts */
    budget_copy *parts[];
};

static bool add_part(long_message *self, const uint8_t *from, const uint8_t *to, budget_payer payer,
                     budget_rank rank) {
    if (from == to)
        return true;
    budget_copy *part =
        budget_share(self->memory, payer, (cc_span){from, (size_t)(to - from)}, NULL, rank);
    if (part)
        self->parts[self->part_count++] = part;
    return part != NULL;
}

static bool add_parts(long_message *self, cc_span records, budget_payer payer, budget_rank rank) {
    const uint8_t *from = records.bytes, *end = records.bytes + records.size;
    for (cc_record record; cc_record_next(&records, &record);) {
        cc_span body = record.body;
        if (body.size < LARGE_BODY_BYTES)
            continue;
        if (!add_part(self, from, body.bytes, payer, rank) ||
            !add_part(self, body.bytes, body.bytes + body.size, payer, rank))
            return false;
        from = body.bytes + body.size;
    }
    return add_part(self, from, end, payer, rank);
}

long_message *long_message_create(budget *memory, budget_payer payer, cc_span records,
                                  budget_rank rank) {
    size_t most_parts = 2 * (records.size / LARGE_BODY_BYTES) + 1;
    long_message *self = calloc(1, sizeof *self + most_parts * sizeof(budget_copy *));
    if (!self)
        return NULL;
    self->memory = memory;
    if (add_parts(self, records, payer, rank))
        return self;
    long_message_destroy(self);
    return NULL;
}

message_fragment long_message_next(long_message *self) {
    assert(self->part < self->part_count);
    cc_span part = budget_copy_span(self->parts[self->part]);
    size_t left = part.size - self->offset;
    message_fragment next = {
        .bytes = {part.bytes + self->offset, left < LONG_MESSAGE_BYTES ? left : LONG_MESSAGE_BYTES},
        .is_first = self->part == 0 && self->offset == 0};
    self->offset = next.bytes.size == left ? 0 : self->offset + next.bytes.size;
    self->part += self->offset == 0;
    next.is_last = self->part == self->part_count;
    return next;
}

void long_message_destroy(long_message *self) {
    for (size_t i = 0; self && i < self->part_count; i++)
        budget_unshare(self->memory, self->parts[i]);
    free(self);
}
