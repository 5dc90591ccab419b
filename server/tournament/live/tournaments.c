#include "server/tournament/live/tournaments.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/json.h"
#include "server/room/modes/duel.h"
#include "server/tournament/live/identities.h"
#include "server/tournament/live/sweep.h"
#include "server/tournament/live/writing.h"

enum { CLOCK_DRIFT_MS = 1000 };

static const cc_error STOPPING = {"the server is stopping"};

void tournaments_await(tournaments *self, const char *id, tournament_waiter *waiter) {
    tournament *event;
    cc_error err;
    cc_status status = slots_use(self, id, &event, &err);
    if (status)
        waiter->run(waiter, NULL, status, &err);
    else
        tournament_await(event, waiter);
}

void tournaments_adopt(tournaments *self, const char *id) {
    slot *place = slots_append(self, id);
    tournament *event;
    if (place)
        place->is_news = true;
    slots_use(self, id, &event, NULL);
}

void tournaments_call_off(tournaments *self, const char *id, const char *reason) {
    tournament *event = tournaments_loaded(self, id);
    if (event && !ledger_has_started(&event->state))
        timetable_call_off(event, reason, NULL);
}

int64_t tournaments_now(tournaments *self) {
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    int64_t epoch_ms = (int64_t)wall.tv_sec * 1000 + wall.tv_nsec / 1000000 - slots_now_ms(self);
    if (self->config.follows_wall_clock &&
        llabs(epoch_ms - self->config.epoch_ms) > CLOCK_DRIFT_MS) {
        self->config.epoch_ms = epoch_ms;
        for (int i = 0; i < self->count; i++)
            if (tournaments_loaded_at(self, i))
                tournament_wake(tournaments_loaded_at(self, i));
    }
    return self->config.epoch_ms + slots_now_ms(self);
}

static cc_status restore(tournaments *self, const cJSON *listed, cc_error *err) {
    const char *id = "", *summary = NULL;
    json_string(listed, "id", &id, NULL);
    json_string(listed, "summary", &summary, NULL);
    slot *place = slots_append(self, id);
    if (!place || place->event || place->summary || place->damage.message[0])
        return CC_OK;
    if (summary) {
        place->summary = strdup(summary);
        return place->summary ? CC_OK : cc_out_of_memory(err);
    }
    return slots_read_now(self, place, err);
}

static cc_status read_list(database *db, void *list, cc_error *err) {
    return tournaments_list(db, list, err);
}

cc_status tournaments_restore(tournaments *self, cc_error *err) {
    cJSON *list = cJSON_CreateArray(), *listed;
    cc_status status = store_read_now(self->config.store, read_list, list, err);
    cJSON_ArrayForEach(listed, list) {
        cc_error why;
        cc_status own = restore(self, listed, &why);
        if (own && !status)
            status = cc_fail(err, own, "%s", why.message);
    }
    cJSON_Delete(list);
    if (!status || store_is_damaged(self->config.store))
        refereed_close_unclaimed(self->config.rooms);
    return status;
}

static cc_status write_creation(database *db, void *context, cc_error *err) {
    const writing *self = context;
    return tournament_save_entry(db, self->id, (stored_entry){1, self->text, "", self->clock_ms},
                                 err);
}

static void end_writing(void *context, cc_status status, const cc_error *err) {
    writing *self = context;
    if (status || self->all->stopped) {
        self->waiter->run(self->waiter, NULL, status ? status : CC_IO, status ? err : &STOPPING);
    } else {
        tournaments_adopt(self->all, self->id);
        tournaments_await(self->all, self->id, self->waiter);
    }
    writing_destroy(self);
}

void tournaments_open(tournaments *self, cJSON *entry, tournament_waiter *waiter) {
    char id[TOURNAMENT_ID_SIZE];
    secret_id(id, sizeof id);
    entry_stamp(entry, 1, &self->config);
    ledger checked = {0};
    cc_error err;
    cc_status status = ledger_apply(&checked, entry, &err);
    ledger_free(&checked);
    writing *job = status ? NULL : writing_create(self, id, entry);
    cJSON_Delete(entry);
    if (!job) {
        waiter->run(waiter, NULL, status ? status : cc_out_of_memory(&err), &err);
        return;
    }
    job->waiter = waiter;
    store_submit(self->config.store, STORE_WRITE, (store_job){write_creation, end_writing, job});
}

tournaments *tournaments_create(const tournaments_config *config) {
    tournaments *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->config = *config;
    wakeup_init(&self->sweep, config->host->clock, tournaments_sweep, self);
    return self;
}

static void remove_newest(tournaments *self, cc_status status, const cc_error *why) {
    slot removed = self->slots[--self->count];
    slot_unload(&removed, status, why);
    free(removed.summary);
}

void tournaments_forget(tournaments *self, const char *id) {
    if (tournaments_have(self, id) && slots_append(self, id))
        remove_newest(self, CC_NOT_FOUND, &NO_SUCH_TOURNAMENT);
}

void tournaments_forget_player(tournaments *self, const char *id, erasure gone) {
    slot *place = slots_find(self, id);
    tournament *event;
    if (!place)
        return;
    free(place->summary);
    place->summary = NULL;
    if (slots_use(self, id, &event, NULL) == CC_OK &&
        event->loaded) /* the sweep summarises it again */
        tournament_forget_player(event, gone);
}

void tournaments_stop(tournaments *self) {
    if (!self)
        return;
    self->stopped = true;
    wakeup_cancel(&self->sweep);
    while (self->count > 0)
        remove_newest(self, CC_IO, &STOPPING);
}

void tournaments_destroy(tournaments *self) {
    free(self);
}
