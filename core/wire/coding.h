/* What the writers and readers in this folder share: numbers as bytes, and the layout's codes. */
#pragma once

#include "core/board/scene.h"
#include "core/wire/record.h"

enum {
    CC_SECTION_CELLS = 1 << 0,
    CC_SECTION_ACTORS = 1 << 1,
    CC_SECTION_COUNTERS = 1 << 2,
    CC_SECTION_EVENTS = 1 << 3,
    CC_SECTION_NEXT_TICK = 1 << 4,
    CC_SECTION_CHECKSUM = 1 << 5,
    CC_SECTION_DETAILS = 1 << 6, /* the last flag: released readers take the flags as one byte */
};

enum { CC_HAS_PLAYER = 1, CC_HAS_POSITION = 2, CC_HAS_VALUE = 4, CC_EVENT_FLAG_BITS = 3 };

/* Most moves leave an empty cell behind, so becoming 0 has a form that needs no value. */
enum { CC_CHANGE_CLEARED, CC_CHANGE_SET, CC_CHANGE_MOVED, CC_CHANGE_FORMS };

/* A byte below CC_OP_SKIP moves the next actor by up to CC_STEP_REACH units either way. */
enum {
    CC_STEP_REACH = 7,
    CC_STEP_SPAN = 2 * CC_STEP_REACH + 1,
    CC_OP_SKIP = CC_STEP_SPAN * CC_STEP_SPAN,
    CC_OP_REMOVE,
    CC_OP_ADD,
    CC_OP_EDIT = 0xf0, /* plus a bit for each of x, y, facing and pose */
    CC_EDITABLE_FIELDS = 4,
};

/* A run of this many cells or more says in a number of its own how much longer it is. */
enum { CC_LONG_RUN = 4 };

/* Differences wrap round, so that any two values have one. */
static inline int32_t cc_wrapping_minus(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

static inline int32_t cc_wrapping_plus(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

void cc_put_varint(cc_buffer *out, uint64_t value);
void cc_put_signed(cc_buffer *out, int32_t value);
/* For a count or a length that is known only after what it describes has been written. */
void cc_insert_varint(cc_buffer *out, size_t at, uint64_t value);
/* The result goes to cc_end_record, after the body. */
size_t cc_begin_record(cc_buffer *out, cc_record_kind kind, int board, int64_t time_ms);
void cc_end_record(cc_buffer *out, size_t start);

/* A read past the end or out of range gives 0 and sets `failed`, so a reader checks once. */
typedef struct {
    cc_span rest;
    bool failed;
} cc_reader;

/* Fails the reader unless `condition` holds. True if the reader is still sound. */
static inline bool cc_require(cc_reader *reader, bool condition) {
    if (!condition)
        reader->failed = true;
    return condition && !reader->failed;
}

cc_span cc_get_bytes(cc_reader *reader, size_t size);
uint8_t cc_get_byte(cc_reader *reader);
uint64_t cc_get_varint(cc_reader *reader, uint64_t most);
int32_t cc_get_signed(cc_reader *reader);
