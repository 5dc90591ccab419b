#include "server/net/webhooks/hook.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/json.h"
#include "server/base/log.h"
#include "server/net/webhooks/poster.h"

enum { FIRST_BACKOFF_MS = 1000, MOST_DOUBLINGS = 8, SHORTEST_WAIT_MS = 100 };

typedef struct {
    char *body;
    int64_t made_ms;
    int attempts;
} message;

struct hook {
    webhook_target target;
    poster *poster;
    bool posting; /* the first of the queue */
    wakeup wait;
    bool wait_was_asked_for;
    int failures;     /* in a row */
    cc_error trouble; /* of the latest attempt; empty if it succeeded */
    int64_t sent, dropped, sent_at;
    int count;
    message queue[HOOK_QUEUE_LIMIT];
};

static int64_t now_ms(const hook *self) {
    return scheduler_now_ms(self->wait.clock);
}

static void remove_message(hook *self, int index) {
    message *gone = &self->queue[index];
    cJSON_free(gone->body);
    memmove(gone, gone + 1, (size_t)(--self->count - index) * sizeof *gone);
}

static void drop_message(hook *self, int index) {
    remove_message(self, index);
    self->dropped++;
}

static void post_next(void *context) {
    hook *self = context;
    if (self->posting || self->wait.pending)
        return;
    while (self->count > 0 && now_ms(self) - self->queue[0].made_ms > HOOK_MESSAGE_LIFE_MS)
        drop_message(self, 0);
    self->posting = self->count > 0;
    if (self->posting)
        poster_post(self->poster, self->queue[0].body);
}

static void note_success(hook *self) {
    if (self->trouble.message[0])
        log_info("the webhook on line %d (%s) works again", self->target.line, self->target.host);
    self->trouble.message[0] = 0;
    self->failures = 0;
    self->sent++;
    self->sent_at = (int64_t)time(NULL) * 1000;
    remove_message(self, 0);
}

static void note_trouble(hook *self, post_outcome outcome) {
    cc_error why;
    if (!outcome.http_status)
        cc_describe(&why, "%s", outcome.failure);
    else
        cc_describe(&why, "It answered %d%s", outcome.http_status,
                    outcome.http_status / 100 == 3 ? ", and redirects are not followed" : "");
    if (strcmp(why.message, self->trouble.message) != 0)
        log_warn("the webhook on line %d (%s) failed: %s", self->target.line, self->target.host,
                 why.message);
    self->trouble = why;
}

static bool may_pass(int http_status) {
    return http_status == 0 || http_status == 408 || http_status == 429 || http_status >= 500;
}

static void plan_retry(hook *self, int64_t asked_ms) {
    int doublings = self->failures < MOST_DOUBLINGS ? self->failures++ : MOST_DOUBLINGS;
    int64_t wait_ms = asked_ms >= 0 ? asked_ms : (int64_t)FIRST_BACKOFF_MS << doublings;
    self->wait_was_asked_for = asked_ms >= 0;
    wakeup_in(&self->wait, wait_ms > SHORTEST_WAIT_MS ? wait_ms : SHORTEST_WAIT_MS);
}

static void on_posted(void *context, post_outcome outcome) {
    hook *self = context;
    self->posting = false;
    if (outcome.http_status / 100 == 2) {
        note_success(self);
    } else {
        bool retries = may_pass(outcome.http_status);
        note_trouble(self, outcome);
        if (retries)
            plan_retry(self, outcome.retry_after_ms);
        if (!retries || ++self->queue[0].attempts == HOOK_ATTEMPT_LIMIT)
            drop_message(self, 0);
    }
    post_next(self);
}

void hook_send(hook *self, char *body) {
    if (!body) {
        self->dropped++;
        return;
    }
    if (self->count == HOOK_QUEUE_LIMIT)
        drop_message(self, self->posting ? 1 : 0);
    message *added = &self->queue[self->count++];
    *added = (message){.made_ms = now_ms(self)};
    added->body = body;
    post_next(self);
}

void hook_hurry(hook *self) {
    if (!self->wait_was_asked_for)
        wakeup_cancel(&self->wait);
    post_next(self);
}

static const char *state_name(const hook *self) {
    if (self->trouble.message[0])
        return self->count > 0 ? "retrying" : "failed";
    return self->sent ? "ok" : "untried";
}

cJSON *hook_json(const hook *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "line", self->target.line);
    cJSON_AddStringToObject(json, "host", self->target.host);
    cJSON_AddStringToObject(json, "format", WEBHOOK_FORMAT_NAMES[self->target.format]);
    cJSON_AddStringToObject(json, "state", state_name(self));
    json_add_optional(json, "error", self->trouble.message);
    cJSON_AddNumberToObject(json, "queued", self->count);
    cJSON_AddNumberToObject(json, "sent", (double)self->sent);
    cJSON_AddNumberToObject(json, "dropped", (double)self->dropped);
    json_add_time(json, "sent_at", self->sent_at);
    cJSON_AddItemToObject(json, "retry_in_ms",
                          self->wait.pending && self->count > 0
                              ? cJSON_CreateNumber((double)(self->wait.due_ms - now_ms(self)))
                              : cJSON_CreateNull());
    return json;
}

webhook_target *hook_target(hook *self) {
    return &self->target;
}

cc_status hook_create(struct uv_loop_s *loop, scheduler *clock, const webhook_target *target,
                      hook **out, cc_error *err) {
    hook *self = calloc(1, sizeof *self);
    *out = NULL;
    if (!self)
        return cc_out_of_memory(err);
    self->target = *target;
    wakeup_init(&self->wait, clock, post_next, self);
    cc_status status = poster_create(loop, target->url, on_posted, self, &self->poster, err);
    if (status)
        free(self);
    else
        *out = self;
    return status;
}

void hook_destroy(hook *self, int64_t deadline_ms) {
    if (!self)
        return;
    wakeup_cancel(&self->wait);
    poster_destroy(self->poster, deadline_ms);
    while (self->count > 0)
        remove_message(self, self->count - 1);
    free(self);
}
