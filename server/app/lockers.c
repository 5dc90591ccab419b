#include "server/app/lockers.h"

#include <stdlib.h>
#include <string.h>

#include "server/store/lockers.h"

typedef struct {
    directory *rooms;
    char room_id[ROOM_ID_SIZE];
    const cc_mode *rules;
    player who;
    locker_answer answer;
    cc_buffer former_room;
} errand;

static cc_status work(database *db, void *context, cc_error *err) {
    errand *self = context;
    locker_key key = {self->who.hash, self->rules, self->room_id};
    if (self->answer.claimed)
        return locker_claim(db, key, &self->answer.contents, &self->former_room, err);
    return locker_store(db, key, &self->answer.contents, err);
}

static void tell(directory *rooms, const char *room_id, const locker_answer *answer) {
    room *found = directory_find(rooms, room_id);
    if (!found || !found->mode->locker_answered)
        return;
    found->mode->locker_answered(found, answer);
    if (found->changed)
        room_publish(found);
}

static void report(void *context, cc_status status, const cc_error *err) {
    errand *self = context;
    const char *former = cc_buffer_text(&self->former_room);
    if (status) {
        self->answer.status = status;
        self->answer.error = err->message;
    } else if (strcmp(former, self->room_id) != 0) {
        tell(self->rooms, former, &(locker_answer){.status = CC_CONFLICT});
    }
    tell(self->rooms, self->room_id, &self->answer);
    cc_buffer_free(&self->former_room);
    free(self);
}

static void ask(void *context, const locker_request *request) {
    const api_services *services = context;
    locker_answer answer = {.claimed = !request->contents};
    errand *job = malloc(sizeof *job);
    if (!job) {
        answer.status = CC_NO_MEMORY;
        answer.error = "out of memory";
        tell(services->rooms, request->room_id, &answer);
        return;
    }
    if (request->contents)
        answer.contents = *request->contents;
    *job = (errand){
        .rooms = services->rooms, .rules = request->rules, .who = *request->who, .answer = answer};
    text_copy(job->room_id, sizeof job->room_id, request->room_id);
    store_submit(services->store, STORE_WRITE, (store_job){work, report, job});
}

locker_service lockers_for(api_services *services) {
    return (locker_service){ask, services};
}
