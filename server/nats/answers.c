#include "server/nats/answers.h"

#include <stdlib.h>

#include "server/base/allowance.h"
#include "server/base/key_tree.h"
#include "server/base/secret.h"
#include "server/nats/messages.h"

enum {
    FRESH_MS = 1000,
    KEPT_LIMIT_BYTES = 64 << 20,
    QUESTION_BURST = 200,
    QUESTION_INTERVAL_MS = 10,
    POST_BURST = 1000,
    POST_INTERVAL_MS = 1,
};

typedef struct {
    char ticket[SHA256_HEX_SIZE]; /* the hash of the path and query; random for a POST */
    bool is_post;
    answers *owner;
    cc_buffer waiting; /* of http_request pointers */
    cc_buffer message; /* empty until the origin has answered */
    wakeup expiry;
} answer;

struct answers {
    scheduler *clock;
    bus *bus;
    const char *relay;
    key_tree by_ticket;
    size_t kept_bytes;
    allowance questions, posts;
};

static http_request *next_waiting(answer *self) {
    http_request *request = NULL;
    if (self->waiting.size > 0) {
        self->waiting.size -= sizeof(http_request *);
        memcpy((void *)&request, self->waiting.bytes + self->waiting.size, sizeof(http_request *));
    }
    return request;
}

static void drop(answers *owner, answer *self) {
    key_tree_remove(&owner->by_ticket, self);
    wakeup_cancel(&self->expiry);
    for (http_request *request; (request = next_waiting(self));)
        http_respond_error(request, 504, "the game server did not answer; try again shortly");
    owner->kept_bytes -= self->message.size;
    cc_buffer_free(&self->waiting);
    cc_buffer_free(&self->message);
    free(self);
}

static void expire(void *context) {
    answer *self = context;
    drop(self->owner, self);
}

static void on_answer(void *context, const char *topic, cc_span message) {
    (void)topic;
    answers *self = context;
    const char *ticket;
    http_response response;
    answer *asked =
        read_answer(message, &ticket, &response) ? key_tree_find(&self->by_ticket, ticket) : NULL;
    if (!asked || asked->message.size > 0)
        return;
    for (http_request *request; (request = next_waiting(asked));)
        http_respond(request, &response);
    if (!asked->is_post && self->kept_bytes + message.size <= KEPT_LIMIT_BYTES)
        cc_buffer_append(&asked->message, message.bytes, message.size);
    self->kept_bytes += asked->message.size;
    if (asked->message.size > 0)
        wakeup_in(&asked->expiry, FRESH_MS);
    else
        drop(self, asked);
}

static bool make_ticket(const http_request *request, char out[SHA256_HEX_SIZE]) {
    cc_buffer text = {0};
    cc_buffer_append(&text, request->path, strlen(request->path) + 1);
    cc_buffer_append(&text, request->query.pairs.bytes, request->query.pairs.size);
    sha256_hex(cc_buffer_span(&text), out);
    bool made = !text.failed;
    cc_buffer_free(&text);
    return made;
}

/* NULL if out of memory. */
static answer *await_answer(answers *self, const char ticket[SHA256_HEX_SIZE]) {
    answer *asked = calloc(1, sizeof *asked);
    if (asked)
        memcpy(asked->ticket, ticket, sizeof asked->ticket);
    if (!asked || !key_tree_add(&self->by_ticket, asked)) {
        free(asked);
        return NULL;
    }
    asked->owner = self;
    wakeup_init(&asked->expiry, self->clock, expire, asked);
    wakeup_in(&asked->expiry, ANSWER_PATIENCE_MS);
    return asked;
}

/* `awaited` may be NULL. */
static void wait_for(answer *awaited, http_request *request) {
    if (awaited && cc_buffer_reserve(&awaited->waiting, sizeof(http_request *)))
        cc_buffer_append(&awaited->waiting, (const void *)&request, sizeof(http_request *));
    else
        http_respond_error(request, 503, "this relay is busy; try again shortly");
}

static answer *ask(answers *self, const char ticket[SHA256_HEX_SIZE], const http_request *request) {
    if (!allowance_take(&self->questions, scheduler_now_ms(self->clock), QUESTION_BURST,
                        QUESTION_INTERVAL_MS))
        return NULL;
    answer *asked = await_answer(self, ticket);
    if (asked)
        send_question(self->bus, &(relayed_question){self->relay, ticket, request->path,
                                                     cc_buffer_span(&request->query.pairs)});
    return asked;
}

void answers_serve(answers *self, http_request *request) {
    char ticket[SHA256_HEX_SIZE];
    answer *known = NULL;
    if (make_ticket(request, ticket) && !(known = key_tree_find(&self->by_ticket, ticket)))
        known = ask(self, ticket, request);
    const char *same_ticket;
    http_response response;
    if (known && read_answer(cc_buffer_span(&known->message), &same_ticket, &response))
        http_respond(request, &response);
    else
        wait_for(known, request);
}

void answers_pass_on(answers *self, http_request *request, const token_digest *token) {
    char ticket[SHA256_HEX_SIZE];
    secret_id(ticket, sizeof ticket);
    bool may_post =
        allowance_take(&self->posts, scheduler_now_ms(self->clock), POST_BURST, POST_INTERVAL_MS);
    answer *awaited = may_post ? await_answer(self, ticket) : NULL;
    if (awaited) {
        awaited->is_post = true;
        send_post(self->bus, &(relayed_post){self->relay, ticket, request->path, request->address,
                                             *token, request->body});
    }
    wait_for(awaited, request);
}

answers *answers_create(scheduler *clock, bus *over, const char *relay) {
    char topic[BUS_TOPIC_SIZE];
    answers *self = malloc(sizeof *self);
    if (!self || !bus_subscribe(over, topic_of_answers(relay, topic), on_answer, self)) {
        free(self);
        return NULL;
    }
    *self = (answers){.clock = clock, .bus = over, .relay = relay};
    return self;
}

void answers_destroy(answers *self) {
    if (!self)
        return;
    char topic[BUS_TOPIC_SIZE];
    bus_unsubscribe(self->bus, topic_of_answers(self->relay, topic));
    for (answer *each; (each = key_tree_any(&self->by_ticket));)
        drop(self, each);
    free(self);
}
