#include "server/base/mailbox.h"

#include <stdlib.h>
#include <string.h>

enum { LETTERS_PER_TURN = 32, MEMORY_WAIT_MS = 10 };

typedef struct queued_letter {
    STAILQ_ENTRY(queued_letter) link;
    letter contents;
    size_t size;
    char copies[]; /* of its text and bytes */
} queued_letter;

static bool open_first(mailbox *self, bool wait) {
    uv_mutex_lock(&self->lock);
    while (wait && STAILQ_EMPTY(&self->waiting))
        uv_cond_wait(&self->posted, &self->lock);
    queued_letter *first = STAILQ_FIRST(&self->waiting);
    if (first) {
        STAILQ_REMOVE_HEAD(&self->waiting, link);
        self->waiting_bytes -= first->size;
    }
    uv_mutex_unlock(&self->lock);
    if (!first)
        return false;
    first->contents.open(&first->contents);
    free(first);
    return true;
}

void mailbox_open_next(mailbox *self) {
    open_first(self, true);
}

/* Timers and sockets get their turn in between. */
static void open_some(uv_async_t *async) {
    for (int i = 0; i < LETTERS_PER_TURN; i++) {
        if (!open_first(async->data, false))
            return;
    }
    uv_async_send(async);
}

bool mailbox_init(mailbox *self, uv_loop_t *loop) {
    *self = (mailbox){.async.data = self, .on_loop = loop != NULL};
    STAILQ_INIT(&self->waiting);
    return uv_mutex_init(&self->lock) == 0 && uv_cond_init(&self->posted) == 0 &&
           (!loop || uv_async_init(loop, &self->async, open_some) == 0);
}

static queued_letter *copy_letter(letter contents) {
    size_t text_size = contents.text ? strlen(contents.text) + 1 : 0;
    size_t size = sizeof(queued_letter) + text_size + contents.bytes.size;
    queued_letter *copy;
    while (!(copy = malloc(size)))
        uv_sleep(MEMORY_WAIT_MS);
    *copy = (queued_letter){.contents = contents, .size = size};
    if (contents.text)
        copy->contents.text = memcpy(copy->copies, contents.text, text_size);
    if (contents.bytes.size > 0)
        copy->contents.bytes.bytes =
            memcpy(copy->copies + text_size, contents.bytes.bytes, contents.bytes.size);
    return copy;
}

void mailbox_post(mailbox *self, letter contents) {
    queued_letter *copy = copy_letter(contents);
    uv_mutex_lock(&self->lock);
    STAILQ_INSERT_TAIL(&self->waiting, copy, link);
    self->waiting_bytes += copy->size;
    uv_cond_signal(&self->posted);
    uv_mutex_unlock(&self->lock);
    if (self->on_loop)
        uv_async_send(&self->async);
}

size_t mailbox_waiting_bytes(mailbox *self) {
    uv_mutex_lock(&self->lock);
    size_t size = self->waiting_bytes;
    uv_mutex_unlock(&self->lock);
    return size;
}

static void on_async_closed(uv_handle_t *async) {
    const mailbox *self = async->data;
    self->on_closed(self->closed_context);
}

void mailbox_close(mailbox *self, void (*on_closed)(void *), void *context) {
    while (open_first(self, false))
        continue;
    uv_cond_destroy(&self->posted);
    uv_mutex_destroy(&self->lock);
    self->on_closed = on_closed;
    self->closed_context = context;
    if (self->on_loop)
        uv_close((uv_handle_t *)&self->async, on_closed ? on_async_closed : NULL);
}
