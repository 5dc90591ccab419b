#include "server/base/mailbox.h"

#include <stdlib.h>
#include <string.h>

enum { LETTERS_PER_TURN = 32, MEMORY_WAIT_MS = 10 };

typedef struct envelope {
    STAILQ_ENTRY(envelope) link;
    letter contents;
    size_t size;
    char copies[];
} envelope;

static bool open_first(mailbox *self) {
    uv_mutex_lock(&self->lock);
    envelope *first = STAILQ_FIRST(&self->waiting);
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

/* Timers and sockets get their turn in between. */
static void on_bell(uv_async_t *bell) {
    for (int i = 0; i < LETTERS_PER_TURN; i++) {
        if (!open_first(bell->data))
            return;
    }
    uv_async_send(bell);
}

bool mailbox_init(mailbox *self, uv_loop_t *loop) {
    *self = (mailbox){.bell.data = self};
    STAILQ_INIT(&self->waiting);
    return uv_async_init(loop, &self->bell, on_bell) == 0 && uv_mutex_init(&self->lock) == 0;
}

static envelope *seal(letter contents) {
    size_t text_size = contents.text ? strlen(contents.text) + 1 : 0;
    size_t size = sizeof(envelope) + text_size + contents.bytes.size;
    envelope *sealed;
    while (!(sealed = malloc(size)))
        uv_sleep(MEMORY_WAIT_MS);
    *sealed = (envelope){.contents = contents, .size = size};
    if (contents.text)
        sealed->contents.text = memcpy(sealed->copies, contents.text, text_size);
    if (contents.bytes.size > 0)
        sealed->contents.bytes.bytes =
            memcpy(sealed->copies + text_size, contents.bytes.bytes, contents.bytes.size);
    return sealed;
}

void mailbox_post(mailbox *self, letter contents) {
    envelope *sealed = seal(contents);
    uv_mutex_lock(&self->lock);
    STAILQ_INSERT_TAIL(&self->waiting, sealed, link);
    self->waiting_bytes += sealed->size;
    uv_mutex_unlock(&self->lock);
    uv_async_send(&self->bell);
}

size_t mailbox_waiting_bytes(mailbox *self) {
    uv_mutex_lock(&self->lock);
    size_t size = self->waiting_bytes;
    uv_mutex_unlock(&self->lock);
    return size;
}

void mailbox_close(mailbox *self) {
    while (open_first(self))
        continue;
    uv_mutex_destroy(&self->lock);
    uv_close((uv_handle_t *)&self->bell, NULL);
}
