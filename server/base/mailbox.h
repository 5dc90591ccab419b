/* Letters to a loop from any thread. They are opened on the loop's thread, in the order posted. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "core/base/buffer.h"

/* What the fields mean is for `open` to say. */
typedef struct letter letter;
struct letter {
    void (*open)(const letter *self);
    void *to;
    int kind, number;
    uint64_t sequence;
    const char *text; /* may be NULL */
    cc_span bytes;
};

typedef struct {
    uv_async_t bell;
    uv_mutex_t lock;
    STAILQ_HEAD(, envelope) waiting;
    size_t waiting_bytes;
} mailbox;

/* False if file descriptors ran out; there is then nothing to close. */
bool mailbox_init(mailbox *self, uv_loop_t *loop);
/* Copies the text and the bytes. It never fails: with no memory, it waits for some. */
void mailbox_post(mailbox *self, letter contents);
size_t mailbox_waiting_bytes(mailbox *self);
/* Opens what is waiting. Nothing may be posted any more, and its memory must last until the loop
 * has run again. */
void mailbox_close(mailbox *self);
