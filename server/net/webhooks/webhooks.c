#include "server/net/webhooks/webhooks.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/json.h"
#include "server/base/log.h"
#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/net/webhooks/hook.h"

enum { STOP_GRACE_MS = 500, NOTICE_ID_SIZE = 17 };

struct webhooks {
    struct uv_loop_s *loop;
    scheduler *clock;
    const char *path;
    char site_url[WEBHOOK_URL_SIZE];
    cc_error file_trouble; /* of the latest reload */
    int count;
    hook *hooks[WEBHOOK_LIMIT];
};

/* Its place in `hooks`, or -1. */
static int find_url(const webhooks *self, const char *url) {
    for (int i = 0; i < self->count; i++)
        if (self->hooks[i] && strcmp(hook_target(self->hooks[i])->url, url) == 0)
            return i;
    return -1;
}

static void destroy_hooks(hook **hooks, int count, int64_t deadline_ms) {
    for (int i = 0; i < count; i++)
        hook_destroy(hooks[i], deadline_ms);
}

/* The new ones are made first, since only that can fail. */
static cc_status replace_hooks(webhooks *self, const webhook_targets *targets, cc_error *err) {
    hook *next[WEBHOOK_LIMIT] = {0};
    cc_status status = CC_OK;
    for (int i = 0; i < targets->count && !status; i++)
        if (find_url(self, targets->items[i].url) < 0)
            status = hook_create(self->loop, self->clock, &targets->items[i], &next[i], err);
    if (status) {
        destroy_hooks(next, targets->count, 0);
        return status;
    }
    for (int i = 0; i < targets->count; i++) {
        int kept = find_url(self, targets->items[i].url);
        if (kept < 0)
            continue;
        next[i] = self->hooks[kept];
        self->hooks[kept] = NULL;
        *hook_target(next[i]) = targets->items[i];
    }
    destroy_hooks(self->hooks, self->count, 0);
    memcpy(self->hooks, next, sizeof next);
    self->count = targets->count;
    return CC_OK;
}

static cc_status load(webhooks *self, cc_error *err) {
    webhook_targets targets;
    cc_status status = webhook_targets_read(self->path, &targets, err);
    if (!status)
        status = replace_hooks(self, &targets, err);
    if (!status)
        log_info("webhooks: %d from %s", self->count, self->path);
    return status;
}

void webhooks_reload(webhooks *self) {
    self->file_trouble.message[0] = 0;
    if (load(self, &self->file_trouble))
        log_warn("kept the old webhooks: %s", self->file_trouble.message);
}

cc_status webhooks_create(struct uv_loop_s *loop, scheduler *clock, const char *path,
                          webhooks **out, cc_error *err) {
    webhooks *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->loop = loop;
    self->clock = clock;
    self->path = path;
    cc_status status = load(self, err);
    if (status) {
        free(self);
        *out = NULL;
    }
    return status;
}

void webhooks_destroy(webhooks *self) {
    if (self)
        destroy_hooks(self->hooks, self->count, monotonic_ms() + STOP_GRACE_MS);
    free(self);
}

void webhooks_set_site_url(webhooks *self, const char *url) {
    text_copy(self->site_url, sizeof self->site_url, url);
    for (size_t end = strlen(self->site_url); end > 0 && self->site_url[end - 1] == '/';)
        self->site_url[--end] = 0;
}

static void send_to(const webhooks *self, hook *const *hooks, int count,
                    const webhook_notice *news) {
    char id[NOTICE_ID_SIZE];
    secret_id(id, sizeof id);
    notice_stamp stamp = {self->site_url, id, (int64_t)time(NULL) * 1000};
    for (int i = 0; i < count; i++)
        hook_send(hooks[i], notice_body(news, stamp, hook_target(hooks[i])->format));
}

void webhooks_send(webhooks *self, const webhook_notice *news) {
    send_to(self, self->hooks, self->count, news);
}

cc_status webhooks_test(webhooks *self, int line, const char *site_name, cc_error *err) {
    const webhook_notice test = {
        .type = "test",
        .words = "A test from {}. Events, records and first clears will be told here.",
        .names = {site_name},
        .path = ""};
    for (int i = 0; self && i < self->count; i++) {
        if (hook_target(self->hooks[i])->line != line)
            continue;
        send_to(self, &self->hooks[i], 1, &test);
        hook_hurry(self->hooks[i]);
        return CC_OK;
    }
    return cc_fail(err, CC_NOT_FOUND, "there is no webhook on that line");
}

cJSON *webhooks_json(const webhooks *self) {
    cJSON *json = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(json, "items");
    for (int i = 0; self && i < self->count; i++)
        cJSON_AddItemToArray(items, hook_json(self->hooks[i]));
    cJSON_AddNumberToObject(json, "total", self ? self->count : 0);
    json_add_optional(json, "error", self ? self->file_trouble.message : NULL);
    return json;
}
