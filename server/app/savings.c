#include "server/app/savings.h"

#include <stdlib.h>
#include <string.h>

#include "server/store/savings.h"

typedef struct {
    directory *rooms;
    char room_id[ROOM_ID_SIZE];
    const cc_mode *rules;
    player who;
    savings_answer answer;
    cc_buffer former_room;
} savings_job;

static cc_status work(database *db, void *context, cc_error *err) {
    savings_job *self = context;
    savings_key key = {self->who.hash, self->rules, self->room_id};
    if (self->answer.claimed)
        return savings_claim(db, key, &self->answer.contents, &self->former_room, err);
    return savings_store(db, key, &self->answer.contents, err);
}

static void report(void *context, cc_status status, const cc_error *err) {
    savings_job *self = context;
    const char *former = cc_buffer_text(&self->former_room);
    if (status) {
        self->answer.status = status;
        self->answer.error = err->message;
    } else if (strcmp(former, self->room_id) != 0) {
        directory_report_savings(self->rooms, former, &(savings_answer){.status = CC_CONFLICT});
    }
    directory_report_savings(self->rooms, self->room_id, &self->answer);
    cc_buffer_free(&self->former_room);
    free(self);
}

static void ask(void *context, const savings_request *request) {
    const api_services *services = context;
    savings_answer answer = {.claimed = !request->contents};
    savings_job *job = malloc(sizeof *job);
    if (!job) {
        answer.status = CC_NO_MEMORY;
        answer.error = "out of memory";
        directory_report_savings(services->rooms, request->room_id, &answer);
        return;
    }
    if (request->contents)
        answer.contents = *request->contents;
    *job = (savings_job){
        .rooms = services->rooms, .rules = request->rules, .who = *request->who, .answer = answer};
    text_copy(job->room_id, sizeof job->room_id, request->room_id);
    store_submit(services->store, STORE_WRITE, (store_job){work, report, job});
}

savings_service savings_for(api_services *services) {
    return (savings_service){ask, services};
}
