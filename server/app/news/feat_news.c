#include "server/app/news/feat_news.h"

#include <stdio.h>
#include <string.h>

#include "server/app/news/pace.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/store/boards/feats.h"

/* A cave file may give any name, and Discord takes 2,000 characters. */
enum { LOOK_INTERVAL_MS = 500, RETRY_MS = 10000, PLACE_NAME_SIZE = 256 };

static void append_figure(cc_buffer *words, double figure, bool is_score) {
    if (is_score)
        cc_buffer_printf(words, "%.0f points", figure);
    else
        cc_buffer_printf(words, "%s", number_as_duration((int64_t)figure).text);
}

/* With a {} for the player, and one for the cave or the set. */
static void word_feat(const cJSON *feat, cc_buffer *words) {
    const char *measure = json_text(feat, "measure");
    bool is_score = strcmp(measure, "score") == 0;
    if (*measure)
        cc_buffer_printf(words, "{} set a new %s record in {}", measure);
    else
        cc_buffer_printf(words, "{} is the first to clear {}");
    if (json_number(feat, "level") > 1)
        cc_buffer_printf(words, ", at level %.0f", json_number(feat, "level"));
    cc_buffer_printf(words, ": ");
    append_figure(words, json_number(feat, is_score ? "score" : "time_ms"), is_score);
    if (json_number(feat, "previous") > 0) {
        cc_buffer_printf(words, ", beating ");
        append_figure(words, json_number(feat, "previous"), is_score);
    }
    cc_buffer_byte(words, '.');
}

static void send_feat(webhooks *hooks, const cJSON *feat, int untold) {
    const cJSON *cave = cJSON_GetObjectItem(feat, "cave");
    bool names_set =
        strcmp(json_text(feat, "measure"), "speedrun") == 0 || !*json_text(cave, "name");
    char place[PLACE_NAME_SIZE], path[64];
    text_copy(place, sizeof place, json_text(cave, names_set ? "set_name" : "name"));
    bool is_record = *json_text(feat, "measure") != 0;
    if (is_record)
        snprintf(path, sizeof path, "m/%s", json_text(feat, "match"));
    else
        snprintf(path, sizeof path, "c/%s", json_text(cave, "key"));
    cc_buffer words = {0};
    word_feat(feat, &words);
    webhooks_send(
        hooks,
        &(webhook_notice){.type = is_record ? "record" : "first_clear",
                          .words = cc_buffer_text(&words),
                          .names = {json_text(cJSON_GetObjectItem(feat, "player"), "name"), place},
                          .path = path,
                          .details = feat,
                          .untold = untold});
    cc_buffer_free(&words);
}

static cc_status count(database *db, void *context, cc_error *err) {
    return feats_count(db, &((feat_news *)context)->waiting, err);
}

static cc_status take(database *db, void *context, cc_error *err) {
    feat_news *self = context;
    cc_status status = feats_take(db, &self->taken, self->is_last_turn ? &self->untold : NULL, err);
    return status ? status : count(db, self, err);
}

static void on_done(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    feat_news *self = context;
    if (!status && self->taken) {
        news_take_turn(&self->left, scheduler_now_ms(self->next.clock));
        send_feat(self->hooks, self->taken, (int)self->untold);
    }
    cJSON_Delete(self->taken);
    self->taken = NULL;
    self->untold = 0;
    if (self->store)
        wakeup_in(&self->next, status ? RETRY_MS : self->waiting ? 0 : LOOK_INTERVAL_MS);
}

static void submit(void *context) {
    feat_news *self = context;
    int64_t now_ms = scheduler_now_ms(self->next.clock);
    allowance trial = self->left;
    if (!news_take_turn(&trial, now_ms)) {
        wakeup_in(&self->next, LOOK_INTERVAL_MS);
        return;
    }
    self->is_last_turn = !news_take_turn(&trial, now_ms);
    store_submit(self->store, self->waiting ? STORE_WRITE : STORE_READ,
                 (store_job){self->waiting ? take : count, on_done, self});
}

void feat_news_start(feat_news *self, scheduler *clock, store *from, webhooks *hooks) {
    *self = (feat_news){.store = from, .hooks = hooks};
    wakeup_init(&self->next, clock, submit, self);
    wakeup_in(&self->next, 0);
}

void feat_news_stop(feat_news *self) {
    self->store = NULL;
    wakeup_cancel(&self->next);
}
