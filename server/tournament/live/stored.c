#include "server/tournament/live/stored.h"

#include <stdlib.h>

#include "server/base/json.h"
#include "server/tournament/live/journal.h"
#include "server/tournament/live/pool.h"

/* Before the start there is no play to give away. The extra millisecond lets a game's feed show its
 * end before the standings do. */
int entry_delay_ms(const ledger *state) {
    int delay_ms = ledger_has_started(state) ? state->settings.delay_s * 1000 : 0;
    return delay_ms + (delay_ms > 0);
}

/* No more than has really passed. The wall clock may have been stepped, and the monotonic clock
 * starts again with the machine or may be another machine's, so it takes both to agree. */
static int64_t age_ms(const stored_tournament *self, int64_t at, int64_t clock_ms) {
    int64_t age = self->wall_ms - at;
    int64_t steady = self->now_ms >= clock_ms ? self->now_ms - clock_ms : self->now_ms;
    if (clock_ms >= 0 && steady < age)
        age = steady;
    return age > 0 ? age : 0;
}

static cc_status take_entry(void *context, cJSON *entry, stored_entry stored, cc_error *err) {
    stored_tournament *self = context;
    int64_t at = 0;
    cc_status status = json_int64(entry, "at", 0, INT64_MAX / 2, &at, err);
    if (!status)
        status = ledger_apply(&self->state, entry, err);
    journal_line line = {.entry = entry,
                         .made_ms = self->now_ms - age_ms(self, at, stored.clock_ms)};
    line.public_ms = line.made_ms + entry_delay_ms(&self->state);
    pool_keep_pinned(self->pinned, entry);
    bool is_due = stored.seq <= self->marks.released || line.public_ms <= self->now_ms;
    if (!status && is_due && self->delayed.size == 0) {
        status = ledger_apply(&self->public_state, entry, err);
    } else if (!status) {
        cc_buffer_append(&self->delayed, &line, sizeof line);
        if (!self->delayed.failed)
            return CC_OK;
        status = cc_out_of_memory(err);
    }
    cJSON_Delete(entry);
    return status;
}

cc_status stored_tournament_read(database *db, void *context, cc_error *err) {
    stored_tournament *self = context;
    self->pinned = cJSON_CreateObject();
    cc_status status = self->pinned ? tournament_read_marks(db, self->id, &self->marks, err)
                                    : cc_out_of_memory(err);
    log_reader reader = {.end = self->marks.count > 0 ? self->marks.count : 1,
                         .on_entry = take_entry,
                         .context = self};
    if (!status)
        status = tournament_read_log(db, self->id, reader, err);
    self->damaged = status == CC_IO && db_damage(db);
    return status;
}

void stored_tournament_free(stored_tournament *self) {
    journal_free_lines(&self->delayed);
    cJSON_Delete(self->pinned);
    ledger_free(&self->state);
    ledger_free(&self->public_state);
}
