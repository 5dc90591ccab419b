#include "server/cli/bots/run.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <uv.h>

#include "server/base/json.h"
#include "server/cli/bots/modes.h"

typedef struct holding {
    LIST_ENTRY(holding) siblings;
    void (*release)(void *memory);
    _Alignas(max_align_t) char memory[];
} holding;

struct bots_run {
    const bots_options *options;
    scheduler *clock;
    net_client *client;
    LIST_HEAD(, holding) holdings;
    wakeup end;
    bool over;
    cc_status status;
    cc_error *err;
};

const bots_options *bots_run_options(const bots_run *self) {
    return self->options;
}

net_client *bots_run_client(bots_run *self) {
    return self->client;
}

scheduler *bots_run_clock(bots_run *self) {
    return self->clock;
}

bool bots_run_is_over(const bots_run *self) {
    return self->over;
}

void bots_run_finish(bots_run *self) {
    if (!self->over)
        wakeup_in(&self->end, 0);
    self->over = true;
}

void bots_run_fail(bots_run *self, const char *format, ...) {
    if (self->over)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->err->message, sizeof self->err->message, format, arguments);
    va_end(arguments);
    self->status = CC_IO;
    bots_run_finish(self);
}

void *bots_run_alloc(bots_run *self, size_t size, void (*release)(void *)) {
    holding *held = calloc(1, sizeof *held + size);
    if (!held) {
        bots_run_fail(self, "out of memory");
        return NULL;
    }
    held->release = release;
    LIST_INSERT_HEAD(&self->holdings, held, siblings);
    return held->memory;
}

void bots_run_free(void *memory) {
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
    bots_run *run;
    void (*on_answer)(void *context, const cJSON *answer);
    void *context;
    int tolerated_status;
} call;

static void on_call_ended(void *context, const client_ending *ending) {
    call *self = context;
    const char *url = self->run->options->url;
    cJSON *answer = NULL;
    if (ending->why.message[0])
        bots_run_fail(self->run, "%s: %s", url, ending->why.message);
    else if (json_parse_object(ending->body, &answer, NULL))
        bots_run_fail(self->run, "%s does not answer like a cavecast server (HTTP %d)", url,
                      ending->status);
    else if (ending->status / 100 != 2 && ending->status != self->tolerated_status)
        bots_run_fail(self->run, "the server refused: %s (HTTP %d)", answer_text(answer, "error"),
                      ending->status);
    if (!self->run->over)
        self->on_answer(self->context, answer);
    cJSON_Delete(answer);
    bots_run_free(self);
}

static void send_call(call wanted, const char *path, const char *token, cJSON *body) {
    bots_run *self = wanted.run;
    char *json = cJSON_PrintUnformatted(body);
    cJSON_Delete(body);
    call *pending = bots_run_alloc(self, sizeof *pending, NULL);
    if (pending) {
        *pending = wanted;
        client_handlers handlers = {.on_end = on_call_ended, .context = pending};
        cc_error err;
        if (net_client_request(self->client, path, token, json, handlers, &err))
            bots_run_fail(self, "%s", err.message);
    }
    cJSON_free(json);
}

void bots_run_call(bots_run *self, const char *path, const char *token, cJSON *body,
                   void (*on_answer)(void *, const cJSON *), void *context) {
    send_call((call){self, on_answer, context, 0}, path, token, body);
}

void bots_run_try(bots_run *self, const char *path, const char *token, cJSON *body,
                  void (*on_answer)(void *, const cJSON *), void *context) {
    enum { CONFLICT = 409 };
    send_call((call){self, on_answer, context, CONFLICT}, path, token, body);
}

static void on_client_stopped(void *context) {
    bots_run *self = context;
    scheduler_destroy(self->clock);
}

static void wind_up(void *context) {
    bots_run *self = context;
    self->over = true;
    while (!LIST_EMPTY(&self->holdings))
        bots_run_free(LIST_FIRST(&self->holdings)->memory);
    net_client_stop(self->client, on_client_stopped, self);
}

cc_status bots_run_to_end(const bots_options *options, cc_error *err) {
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure)
        return cc_fail(err, CC_IO, "could not start the event loop: %s", uv_strerror(failure));
    bots_run self = {.options = options, .clock = scheduler_create(&loop), .err = err};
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
