/* The records of a feed, as docs/reference/wire.md lays them out. Writers append whole records to a
 * buffer, whose `failed` flag the caller checks. Boards are written by core/wire/encoder.h. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

enum {
    CC_WIRE_VERSION = 1,
    CC_MAX_BOARDS = 16,
    CC_MAX_DOCUMENTS = 32, /* retained at one time */
    CC_MAX_TOPIC_BYTES = 32,
    CC_MAX_JSON_BYTES = 256 * 1024,
};

typedef enum {
    CC_RECORD_RESET,
    CC_RECORD_BOARDS,
    CC_RECORD_KEYFRAME,
    CC_RECORD_DELTA,
    CC_RECORD_DOCUMENT,
    CC_RECORD_NOTE,
} cc_record_kind;

/* The spans point into the message that the record was read from. */
typedef struct {
    int kind;        /* a cc_record_kind, or a later version's, to be skipped */
    int board;       /* of a keyframe or a delta */
    int64_t time_ms; /* room time */
    cc_span bytes;   /* the whole record */
    cc_span body;    /* what follows the time; of a document or a note, just its JSON */
    char topic[CC_MAX_TOPIC_BYTES + 1]; /* of a document or a note, otherwise empty */
} cc_record;

/* Takes the first record off `rest`. False at the end, and at a malformed record, which leaves
 * `rest->size` above 0. */
bool cc_record_next(cc_span *rest, cc_record *record);

/* Readers forget every board and document, and room time may jump. */
void cc_write_reset(cc_buffer *out, int64_t time_ms);
/* Readers drop the boards from `count` on. A keyframe raises the count by itself. */
void cc_write_boards(cc_buffer *out, int64_t time_ms, int count);
/* A NULL or empty `json` removes the document. A topic or JSON past its limit fails `out`. */
void cc_write_document(cc_buffer *out, int64_t time_ms, const char *topic, const char *json);
void cc_write_note(cc_buffer *out, int64_t time_ms, const char *topic, const char *json);
