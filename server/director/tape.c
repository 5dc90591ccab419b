#include "server/director/tape.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/wire/encoder.h"

/* Ticks are encoded afresh, since each says how long it lasts and clients glide by that. */
typedef struct {
    cc_buffer *clip;
    cc_mirror *mirror;
    cc_encoder encoders[CC_MAX_BOARDS];
    int64_t start_ms, time_ms;
    int slowdown;
} cutter;

bool tape_open(tape *self) {
    *self = (tape){.start = cc_mirror_create()};
    return self->start != NULL;
}

void tape_close(tape *self) {
    cc_mirror_destroy(self->start);
    cc_buffer_free(&self->records);
}

void tape_add(tape *self, const cc_record *record) {
    cc_buffer_append(&self->records, record->bytes.bytes, record->bytes.size);
    self->end_ms = record->time_ms;
    cc_span kept = cc_buffer_span(&self->records), rest = kept;
    for (cc_record old; cc_record_next(&rest, &old) && old.time_ms < self->end_ms - TAPE_MS;) {
        (void)cc_mirror_apply_record(self->start, &old, NULL);
        kept = rest;
    }
    if (kept.size < self->records.size)
        memmove(self->records.bytes, kept.bytes, kept.size);
    self->records.size = kept.size;
}

static void slow_tick(void *context, int board, const cc_scene *scene, const cc_delta *delta) {
    cutter *self = context;
    cc_scene slow = *scene;
    slow.next_tick_ms *= self->slowdown;
    self->encoders[board].board = board;
    cc_encode_tick(&self->encoders[board], self->clip, self->time_ms, &slow, delta);
}

static void slow_records(cutter *self, cc_span records) {
    for (cc_record record; cc_record_next(&records, &record);) {
        self->time_ms = (record.time_ms - self->start_ms) * self->slowdown;
        if (!cc_mirror_apply_record(self->mirror, &record, NULL) &&
            record.kind == CC_RECORD_DOCUMENT)
            cc_write_document(self->clip, self->time_ms, record.topic,
                              cc_mirror_document(self->mirror, record.topic));
    }
}

/* So that a client can work out the game's clock from the clip's. */
static void write_timing(cc_buffer *clip, int64_t start_ms, int slowdown) {
    char json[64];
    snprintf(json, sizeof json, "{\"from_ms\":%" PRId64 ",\"slowdown\":%d}", start_ms, slowdown);
    cc_write_document(clip, 0, "clip", json);
}

static void cut(const cc_mirror *start, int64_t start_ms, cc_span records, int slowdown,
                cc_buffer *clip) {
    cutter work = {
        .clip = clip, .mirror = cc_mirror_create(), .start_ms = start_ms, .slowdown = slowdown};
    cc_buffer snapshot = {0};
    cc_buffer_clear(clip);
    if (!work.mirror)
        return;
    cc_mirror_listen(work.mirror, slow_tick, &work);
    cc_mirror_snapshot(start, &snapshot, work.start_ms);
    cc_write_reset(clip, 0);
    write_timing(clip, work.start_ms, slowdown);
    slow_records(&work, cc_buffer_span(&snapshot));
    slow_records(&work, records);
    if (clip->failed || snapshot.failed)
        cc_buffer_free(clip);
    for (int board = 0; board < CC_MAX_BOARDS; board++)
        cc_encoder_free(&work.encoders[board]);
    cc_buffer_free(&snapshot);
    cc_mirror_destroy(work.mirror);
}

void tape_cut(const tape *self, cc_buffer *clip) {
    cut(self->start, self->end_ms > TAPE_MS ? self->end_ms - TAPE_MS : 0,
        cc_buffer_span(&self->records), TAPE_SLOWDOWN, clip);
    if (self->records.failed)
        cc_buffer_free(clip);
}

void tape_cut_recording(cc_span records, int64_t from_ms, cc_buffer *clip) {
    cc_mirror *start = cc_mirror_create();
    cc_buffer_clear(clip);
    if (!start)
        return;
    cc_span rest = records;
    for (cc_record old; cc_record_next(&rest, &old) && old.time_ms <= from_ms; records = rest)
        (void)cc_mirror_apply_record(start, &old, NULL);
    cut(start, from_ms, records, 1, clip);
    cc_mirror_destroy(start);
}
