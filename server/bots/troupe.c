#include "server/bots/troupe.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <uv.h>

#include "server/base/json.h"
#include "server/bots/modes.h"

typedef struct holding {
    LIST_ENTRY(holding) siblings;
    void (*release)(void *memory);
    _Alignas(max_align_t) char memory[];
} holding;

struct troupe {
    const bots_options *options;
    scheduler *clock;
    net_client *client;
    LIST_HEAD(, holding) holdings;
    wakeup end;
    bool over;
    cc_status status;
    cc_error *err;
};

const bots_options *troupe_options(const troupe *self) {
    return self->options;
}

net_client *troupe_client(troupe *self) {
    return self->client;
}

scheduler *troupe_clock(troupe *self) {
    return self->clock;
}

bool troupe_is_over(const troupe *self) {
    return self->over;
}

void troupe_finish(troupe *self) {
    if (!self->over)
        wakeup_in(&self->end, 0);
    self->over = true;
}

void troupe_fail(troupe *self, const char *format, ...) {
    if (self->over)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->err->message, sizeof self->err->message, format, arguments);
    va_end(arguments);
    self->status = CC_IO;
    troupe_finish(self);
}

void *troupe_alloc(troupe *self, size_t size, void (*release)(void *)) {
    holding *held = calloc(1, sizeof *held + size);
    if (!held) {
        troupe_fail(self, "out of memory");
        return NULL;
    }
    held->release = release;
    LIST_INSERT_HEAD(&self->holdings, held, siblings);
    return held->memory;
}

void troupe_free(void *memory) {
    if (!memory)
        return;
    holding *held = (holding *)((char *)memory - offsetof(holding, memory));
    LIST_REMOVE(held, siblings);
    if (held->release)
        held->release(memory);
    free(held);
}

const char *answer_text(const cJSON *object, const char *key) {
    const char *text = "";
    json_string(object, key, &text, NULL);
    return text;
}

int answer_number(const cJSON *object, const char *key) {
    int number = -1;
    json_int(object, key, 0, INT32_MAX, &number, NULL);
    return number;
}

typedef struct {
    troupe *run;
    void (*on_answer)(void *context, const cJSON *answer);
    void *context;
} call;

static void on_call_ended(void *context, const client_ending *ending) {
    call *self = context;
    const char *url = self->run->options->url;
    cJSON *answer = NULL;
    if (ending->why.message[0])
        troupe_fail(self->run, "%s: %s", url, ending->why.message);
    else if (json_parse_object(ending->body, &answer, NULL))
        troupe_fail(self->run, "%s does not answer like a cavecast server (HTTP %d)", url,
                    ending->status);
    else if (ending->status / 100 != 2)
        troupe_fail(self->run, "the server refused: %s (HTTP %d)", answer_text(answer, "error"),
                    ending->status);
    if (!self->run->over)
        self->on_answer(self->context, answer);
    cJSON_Delete(answer);
    troupe_free(self);
}

void troupe_call(troupe *self, const char *path, const char *token, cJSON *body,
                 void (*on_answer)(void *, const cJSON *), void *context) {
    char *json = cJSON_PrintUnformatted(body);
    cJSON_Delete(body);
    call *pending = troupe_alloc(self, sizeof *pending, NULL);
    if (pending) {
        *pending = (call){self, on_answer, context};
        client_handlers handlers = {.on_end = on_call_ended, .context = pending};
        cc_error err;
        if (net_client_request(self->client, path, token, json, handlers, &err))
            troupe_fail(self, "%s", err.message);
    }
    cJSON_free(json);
}

static void on_client_stopped(void *context) {
    troupe *self = context;
    scheduler_destroy(self->clock);
}

static void wind_up(void *context) {
    troupe *self = context;
    self->over = true;
    while (!LIST_EMPTY(&self->holdings))
        troupe_free(LIST_FIRST(&self->holdings)->memory);
    net_client_stop(self->client, on_client_stopped, self);
}

cc_status troupe_run(const bots_options *options, cc_error *err) {
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure)
        return cc_fail(err, CC_IO, "could not start the event loop: %s", uv_strerror(failure));
    troupe self = {.options = options, .clock = scheduler_create(&loop), .err = err};
    self.status = self.clock ? net_client_create(&loop, self.clock, options->url, &self.client, err)
                             : cc_out_of_memory(err);
    if (self.status) {
        scheduler_destroy(self.clock);
    } else {
        wakeup_init(&self.end, self.clock, wind_up, &self);
        if (options->seconds > 0)
            wakeup_in(&self.end, options->seconds * INT64_C(1000));
        options->mode->start(&self);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    net_client_destroy(self.client);
    uv_loop_close(&loop);
    return self.status;
}
