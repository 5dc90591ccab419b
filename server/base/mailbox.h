/* The one queue between threads. Any thread posts letters; they are opened on the mailbox's own
 * thread, in the order posted. That thread either runs a loop or blocks in mailbox_open_next. */
#pragma once

#include <stdbool.h>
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
    uv_async_t async; /* wakes the loop, if there is one */
    bool on_loop;
    void (*on_closed)(void *context);
    void *closed_context;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t posted;
    STAILQ_HEAD(, queued_letter) waiting;
    size_t waiting_bytes;
} mailbox;

/* With a NULL `loop`, its thread calls mailbox_open_next. False if file descriptors ran out; there
 * is then nothing to close. */
bool mailbox_init(mailbox *self, uv_loop_t *loop);
/* Copies the text and the bytes. It never fails: with no memory, it waits for some. */
void mailbox_post(mailbox *self, letter contents);
/* Waits for a letter, and opens it. On a loop's thread, that holds up the loop. */
void mailbox_open_next(mailbox *self);
size_t mailbox_waiting_bytes(mailbox *self);
/* Opens what is waiting. Nothing may be posted any more. On a loop, its memory must last until
 * that has run again, and then `on_closed`, which may be NULL, is called. */
void mailbox_close(mailbox *self, void (*on_closed)(void *context), void *context);
