#include "server/feed/publisher.h"

#include "core/wire/record.h"
#include "server/base/log.h"

typedef void json_writer(cc_buffer *out, int64_t time_ms, const char *topic, const char *json);

cc_status publisher_open(publisher *self, scheduler *clock, cc_error *err) {
    *self = (publisher){
        .feed = feed_create(clock), .clock = clock, .epoch_ms = scheduler_now_ms(clock)};
    return self->feed ? CC_OK : cc_out_of_memory(err);
}

void publisher_close(publisher *self) {
    publisher_flush(self);
    feed_close(self->feed);
    cc_buffer_free(&self->records);
}

int64_t publisher_stamp(publisher *self, int64_t at_ms) {
    if (at_ms - self->epoch_ms > self->latest_ms)
        self->latest_ms = at_ms - self->epoch_ms;
    return self->latest_ms;
}

int64_t publisher_stamp_now(publisher *self) {
    return publisher_stamp(self, scheduler_now_ms(self->clock));
}

static void write_json(publisher *self, json_writer *write, const char *topic, cJSON *json) {
    char *text = json ? cJSON_PrintUnformatted(json) : NULL;
    write(&self->records, publisher_stamp_now(self), topic, text);
    cJSON_free(text);
    cJSON_Delete(json);
}

void publisher_document(publisher *self, const char *topic, cJSON *json) {
    write_json(self, cc_write_document, topic, json);
}

void publisher_note(publisher *self, const char *topic, cJSON *json) {
    write_json(self, cc_write_note, topic, json);
}

void publisher_flush(publisher *self) {
    if (self->records.failed) {
        log_error("records could not be written and were dropped");
    } else if (self->records.size) {
        feed_append(self->feed, cc_buffer_span(&self->records));
        feed_flush(self->feed);
    }
    cc_buffer_clear(&self->records);
}
