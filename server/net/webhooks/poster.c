#include "server/net/webhooks/poster.h"

#include <curl/curl.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/json.h"
#include "server/base/scheduler.h"
#include "server/base/worker.h"

enum { TIMEOUT_MS = 10000, ANSWER_LIMIT = 4096, LONGEST_WAIT_S = 24 * 3600 };

struct poster {
    worker_task task; /* first, so that a task is its poster */
    worker *thread;
    post_listener *on_posted;
    void *context;
    _Atomic int64_t give_up_ms;
    CURLM *multi; /* unlike curl_easy_perform, it can be woken to stop */
    CURL *request;
    struct curl_slist *headers;
    const char *body;
    char answer[ANSWER_LIMIT + 1];
    size_t answer_size;
    post_outcome outcome;
};

static int64_t wait_ms(double seconds) {
    return (int64_t)ceil(fmin(fmax(seconds, 0), LONGEST_WAIT_S) * 1000);
}

int64_t retry_after_ms(const char *header, const char *body, int64_t now_s) {
    char *end = NULL;
    double seconds = header ? strtod(header, &end) : 0;
    if (header && end > header && !*end)
        return wait_ms(seconds);
    time_t date = header ? curl_getdate(header, NULL) : -1;
    if (date >= 0)
        return wait_ms((double)(date - now_s));
    cJSON *json = NULL;
    json_parse_object((cc_span){(const uint8_t *)body, strlen(body)}, &json, NULL);
    seconds = json_number(json, "retry_after");
    cJSON_Delete(json);
    return seconds > 0 ? wait_ms(seconds) : -1;
}

/* A long answer ends the transfer, as its status is known by then. */
static size_t take_answer(const char *bytes, size_t one, size_t size, void *context) {
    (void)one;
    poster *self = context;
    if (size > ANSWER_LIMIT - self->answer_size)
        return 0;
    memcpy(self->answer + self->answer_size, bytes, size);
    self->answer_size += size;
    return size;
}

static CURLcode transfer(poster *self) {
    int running = 0, left;
    while (curl_multi_perform(self->multi, &running) == CURLM_OK && running) {
        int64_t left_ms = self->give_up_ms - monotonic_ms();
        if (left_ms <= 0)
            break;
        curl_multi_poll(self->multi, NULL, 0, left_ms < TIMEOUT_MS ? (int)left_ms : TIMEOUT_MS,
                        NULL);
    }
    const CURLMsg *ended = curl_multi_info_read(self->multi, &left);
    return ended ? ended->data.result : CURLE_ABORTED_BY_CALLBACK;
}

static post_outcome outcome_of(poster *self, CURLcode code) {
    long http_status = 0;
    struct curl_header *header = NULL;
    curl_easy_getinfo(self->request, CURLINFO_RESPONSE_CODE, &http_status);
    if (http_status < 200)
        return (post_outcome){.failure = curl_easy_strerror(code), .retry_after_ms = -1};
    curl_easy_header(self->request, "Retry-After", 0, CURLH_HEADER, -1, &header);
    self->answer[self->answer_size] = 0;
    return (post_outcome){
        .http_status = (int)http_status,
        .retry_after_ms = retry_after_ms(header ? header->value : NULL, self->answer, time(NULL))};
}

static void post(worker_task *task) {
    poster *self = (poster *)task;
    self->answer_size = 0;
    curl_easy_setopt(self->request, CURLOPT_POSTFIELDS, self->body);
    if (curl_multi_add_handle(self->multi, self->request) != CURLM_OK) {
        self->outcome = (post_outcome){.failure = "out of memory", .retry_after_ms = -1};
        return;
    }
    self->outcome = outcome_of(self, transfer(self));
    curl_multi_remove_handle(self->multi, self->request);
}

static void report(worker_task *task) {
    const poster *self = (poster *)task;
    if (self->on_posted)
        self->on_posted(self->context, self->outcome);
}

void poster_post(poster *self, const char *body) {
    self->body = body;
    self->task = (worker_task){.work = post, .done = report};
    worker_submit(self->thread, &self->task, NULL); /* it is idle, so it takes it */
}

/* libcurl follows no redirect, and checks certificates, unless it is told otherwise. */
static bool prepare_request(poster *self, const char *url) {
    CURL *request = self->request = curl_easy_init();
    self->headers = curl_slist_append(NULL, "Content-Type: application/json");
    return request && self->headers && !curl_easy_setopt(request, CURLOPT_URL, url) &&
           !curl_easy_setopt(request, CURLOPT_PROTOCOLS_STR, "http,https") &&
           !curl_easy_setopt(request, CURLOPT_HTTPHEADER, self->headers) &&
           !curl_easy_setopt(request, CURLOPT_USERAGENT, "cavecast/" CAVECAST_VERSION) &&
           !curl_easy_setopt(request, CURLOPT_TIMEOUT_MS, (long)TIMEOUT_MS) &&
           !curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L) &&
           /* or giving up would wait for the lookup of a name */
           !curl_easy_setopt(request, CURLOPT_QUICK_EXIT, 1L) &&
           !curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, take_answer) &&
           !curl_easy_setopt(request, CURLOPT_WRITEDATA, self);
}

cc_status poster_create(struct uv_loop_s *loop, const char *url, post_listener *on_posted,
                        void *context, poster **out, cc_error *err) {
    poster *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->on_posted = on_posted;
    self->context = context;
    self->give_up_ms = INT64_MAX;
    bool made = prepare_request(self, url); /* first, as it sets libcurl up */
    self->multi = curl_multi_init();
    cc_status status = made && self->multi ? worker_create(loop, (worker_config){.queue_limit = 1},
                                                           &self->thread, err)
                                           : cc_out_of_memory(err);
    if (status) {
        poster_destroy(self, 0);
        *out = NULL;
    }
    return status;
}

void poster_destroy(poster *self, int64_t deadline_ms) {
    if (!self)
        return;
    self->on_posted = NULL;
    self->give_up_ms = deadline_ms;
    if (self->multi)
        curl_multi_wakeup(self->multi);
    worker_destroy(self->thread);
    curl_easy_cleanup(self->request);
    curl_multi_cleanup(self->multi);
    curl_slist_free_all(self->headers);
    free(self);
}
