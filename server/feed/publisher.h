/* The writing end of a feed, with the room time that its records carry. */
#pragma once

#include <cjson/cJSON.h>

#include "core/base/status.h"
#include "server/feed/feed.h"

typedef struct {
    feed *feed;
    scheduler *clock;
    int64_t epoch_ms;  /* the scheduler's time at room time 0 */
    int64_t latest_ms; /* room time never runs backwards */
    cc_buffer records; /* written but not yet flushed */
} publisher;

cc_status publisher_open(publisher *self, scheduler *clock, cc_error *err);
void publisher_close(publisher *self);

/* The room time for a record that belongs at the scheduler's time `at_ms`. */
int64_t publisher_stamp(publisher *self, int64_t at_ms);
int64_t publisher_stamp_now(publisher *self);
/* These two free `json`. NULL removes a document. */
void publisher_document(publisher *self, const char *topic, cJSON *json);
void publisher_note(publisher *self, const char *topic, cJSON *json);
void publisher_flush(publisher *self);
