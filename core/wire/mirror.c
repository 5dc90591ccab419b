#include "core/wire/mirror.h"

#include <stdlib.h>
#include <string.h>

#include "core/wire/coding.h"
#include "core/wire/keyframe.h"
#include "core/wire/replica.h"

typedef struct {
    char topic[CC_MAX_TOPIC_BYTES + 1];
    char json[];
} document;

struct cc_mirror {
    int64_t time_ms;
    cc_replica *boards[CC_MAX_BOARDS];
    int board_count;
    document *documents[CC_MAX_DOCUMENTS]; /* in order of first appearance */
    int document_count;
    cc_mirror_listener *listener;
    void *context;
};

static void drop_board(cc_mirror *mirror, int board) {
    cc_replica_destroy(mirror->boards[board]);
    mirror->boards[board] = NULL;
}

static void set_board_count(cc_mirror *mirror, int count) {
    for (int board = count; board < mirror->board_count; board++)
        drop_board(mirror, board);
    mirror->board_count = count;
}

static void forget_everything(cc_mirror *mirror) {
    set_board_count(mirror, 0);
    while (mirror->document_count > 0)
        free(mirror->documents[--mirror->document_count]);
}

cc_mirror *cc_mirror_create(void) {
    return calloc(1, sizeof(cc_mirror));
}

void cc_mirror_destroy(cc_mirror *mirror) {
    if (!mirror)
        return;
    forget_everything(mirror);
    free(mirror);
}

void cc_mirror_listen(cc_mirror *mirror, cc_mirror_listener *listener, void *context) {
    mirror->listener = listener;
    mirror->context = context;
}

static cc_status apply_reset(cc_mirror *mirror, const cc_record *record, cc_error *err) {
    forget_everything(mirror);
    int version = cc_get_byte(&(cc_reader){.rest = record->body});
    if (version != CC_WIRE_VERSION)
        return cc_fail(err, CC_UNSUPPORTED, "the feed is in version %d of the format, not %d",
                       version, CC_WIRE_VERSION);
    return CC_OK;
}

static cc_status apply_boards(cc_mirror *mirror, const cc_record *record, cc_error *err) {
    cc_reader reader = {.rest = record->body};
    int count = (int)cc_get_varint(&reader, CC_MAX_BOARDS);
    if (reader.failed)
        return cc_fail(err, CC_INVALID, "the number of boards must be 0 to %d", CC_MAX_BOARDS);
    set_board_count(mirror, count);
    return CC_OK;
}

/* Reports a board that has changed, or drops one that failed to. */
static cc_status settle_board(cc_mirror *mirror, int board, cc_status status) {
    const cc_replica *replica = mirror->boards[board];
    if (status != CC_OK)
        drop_board(mirror, board);
    else if (mirror->listener)
        mirror->listener(mirror->context, board, &replica->scene, &replica->delta);
    return status;
}

static cc_status apply_keyframe(cc_mirror *mirror, const cc_record *record, cc_error *err) {
    cc_replica **replica = &mirror->boards[record->board];
    if (!*replica)
        *replica = cc_replica_create();
    if (!*replica)
        return cc_out_of_memory(err);
    if (record->board >= mirror->board_count)
        mirror->board_count = record->board + 1;
    return settle_board(mirror, record->board, cc_replica_keyframe(*replica, record->body, err));
}

static cc_status apply_delta(cc_mirror *mirror, const cc_record *record, cc_error *err) {
    cc_replica *replica = mirror->boards[record->board];
    if (!replica)
        return cc_fail(err, CC_CONFLICT, "board %d has a delta but no keyframe", record->board);
    return settle_board(mirror, record->board, cc_replica_delta(replica, record->body, err));
}

/* The count of documents if there is none. */
static int find_document(const cc_mirror *mirror, const char *topic) {
    int at = 0;
    while (at < mirror->document_count && strcmp(mirror->documents[at]->topic, topic) != 0)
        at++;
    return at;
}

static void remove_document(cc_mirror *mirror, int at) {
    if (at == mirror->document_count)
        return;
    free(mirror->documents[at]);
    mirror->document_count--;
    for (; at < mirror->document_count; at++)
        mirror->documents[at] = mirror->documents[at + 1];
}

static cc_status apply_document(cc_mirror *mirror, const cc_record *record, cc_error *err) {
    int at = find_document(mirror, record->topic);
    if (record->body.size == 0) {
        remove_document(mirror, at);
        return CC_OK;
    }
    if (at == CC_MAX_DOCUMENTS)
        return cc_fail(err, CC_LIMIT, "a feed holds at most %d documents", CC_MAX_DOCUMENTS);
    document *fresh = malloc(sizeof *fresh + record->body.size + 1);
    if (!fresh)
        return cc_out_of_memory(err);
    memcpy(fresh->topic, record->topic, sizeof fresh->topic);
    memcpy(fresh->json, record->body.bytes, record->body.size);
    fresh->json[record->body.size] = 0;
    if (at == mirror->document_count)
        mirror->document_count++;
    else
        free(mirror->documents[at]);
    mirror->documents[at] = fresh;
    return CC_OK;
}

typedef cc_status record_handler(cc_mirror *mirror, const cc_record *record, cc_error *err);

/* Notes and unknown kinds leave nothing behind. */
static record_handler *const HANDLERS[] = {
    [CC_RECORD_RESET] = apply_reset,       [CC_RECORD_BOARDS] = apply_boards,
    [CC_RECORD_KEYFRAME] = apply_keyframe, [CC_RECORD_DELTA] = apply_delta,
    [CC_RECORD_DOCUMENT] = apply_document,
};

cc_status cc_mirror_apply_record(cc_mirror *mirror, const cc_record *record, cc_error *err) {
    mirror->time_ms = record->time_ms;
    if ((size_t)record->kind >= CC_COUNT_OF(HANDLERS))
        return CC_OK;
    return HANDLERS[record->kind](mirror, record, err);
}

cc_status cc_mirror_apply(cc_mirror *mirror, cc_span message, cc_error *err) {
    cc_record record;
    while (cc_record_next(&message, &record)) {
        cc_status status = cc_mirror_apply_record(mirror, &record, err);
        if (status != CC_OK)
            return status;
    }
    return message.size == 0 ? CC_OK : cc_fail(err, CC_INVALID, "a record is malformed");
}

int64_t cc_mirror_time_ms(const cc_mirror *mirror) {
    return mirror->time_ms;
}

int cc_mirror_board_count(const cc_mirror *mirror) {
    return mirror->board_count;
}

const cc_scene *cc_mirror_scene(const cc_mirror *mirror, int board) {
    bool present = board >= 0 && board < mirror->board_count && mirror->boards[board];
    return present ? &mirror->boards[board]->scene : NULL;
}

const char *cc_mirror_document(const cc_mirror *mirror, const char *topic) {
    int at = find_document(mirror, topic);
    return at < mirror->document_count ? mirror->documents[at]->json : NULL;
}

void cc_mirror_snapshot(const cc_mirror *mirror, cc_buffer *out, int64_t time_ms) {
    cc_write_reset(out, time_ms);
    for (int i = 0; i < mirror->document_count; i++)
        cc_write_document(out, time_ms, mirror->documents[i]->topic, mirror->documents[i]->json);
    cc_write_boards(out, time_ms, mirror->board_count);
    for (int board = 0; board < mirror->board_count; board++)
        if (mirror->boards[board])
            cc_put_keyframe(out, board, time_ms, &mirror->boards[board]->scene, NULL, 0);
}
