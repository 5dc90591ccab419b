#include "server/app/recorder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/store/results.h"

typedef struct {
    directory *rooms;
    char room_id[ROOM_ID_SIZE];
    int round;
    game_result result;
    int64_t match_id;
} saving;

static cc_status write_result(database *db, void *context, cc_error *err) {
    saving *self = context;
    return result_save(db, &self->result, &self->match_id, err);
}

static void report(void *context, cc_status status, const cc_error *err) {
    saving *self = context;
    char id[STORED_ID_SIZE];
    snprintf(id, sizeof id, "%" PRId64, self->match_id);
    directory_report_saved(self->rooms, self->room_id, self->round, status ? NULL : id,
                           status ? err->message : NULL);
    match_file_free(&self->result.file);
    free(self);
}

static void save(void *context, const game_record *record) {
    const api_services *services = context;
    saving *job = malloc(sizeof *job);
    if (!job) {
        directory_report_saved(services->rooms, record->room_id, record->round, NULL,
                               "out of memory");
        return;
    }
    *job = (saving){.rooms = services->rooms, .round = record->round};
    text_copy(job->room_id, sizeof job->room_id, record->room_id);
    cc_error err;
    cc_status status = result_from_record(&job->result, record, &err);
    if (status)
        report(job, status, &err);
    else
        store_submit(services->store, STORE_WRITE, (store_job){write_result, report, job});
}

game_recorder recorder_for(api_services *services) {
    return (game_recorder){save, services};
}
