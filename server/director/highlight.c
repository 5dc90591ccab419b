#include "server/director/highlight.h"

#include <inttypes.h>

enum { RUN_UP_MS = 5000 };

typedef struct {
    spotter watcher;
    int64_t now_ms;
    cc_moment moment;
    bool found;
} search;

static void on_moment(void *context, cc_moment_kind kind) {
    search *self = context;
    if (!spotter_decides(&self->watcher, kind, self->found))
        return;
    self->moment = (cc_moment){kind, self->now_ms};
    self->found = true;
}

cc_status highlight_find(cc_span recording, cc_moment *out, cc_error *err) {
    search self = {.moment = {CC_MOMENT_FINISH, 0}};
    if (!spotter_start(&self.watcher, NULL, (spotter_hooks){on_moment, NULL, &self}))
        return cc_out_of_memory(err);
    for (cc_record record; cc_record_next(&recording, &record);) {
        self.now_ms = record.time_ms;
        spotter_apply(&self.watcher, &record);
    }
    spotter_stop(&self.watcher);
    *out = self.moment;
    return CC_OK;
}

cc_status highlight_write(cc_span recording, cc_buffer *out, cc_error *err) {
    cc_moment moment;
    cc_status status = highlight_find(recording, &moment, err);
    if (status)
        return status;
    cc_buffer_printf(
        out,
        "{\"kind\":\"%s\",\"time_ms\":%" PRId64 ",\"from_ms\":%" PRId64 ",\"to_ms\":%" PRId64 "}",
        moment.kind == CC_MOMENT_LEAD_CHANGE ? "lead_change" : "finish", moment.at_ms,
        moment.at_ms > RUN_UP_MS ? moment.at_ms - RUN_UP_MS : 0, moment.at_ms + CC_FOLLOW_MS);
    return out->failed ? cc_out_of_memory(err) : CC_OK;
}
