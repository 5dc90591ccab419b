#include "core/wire/keyframe.h"

#include "core/wire/coding.h"

void cc_put_actor(cc_buffer *out, const cc_actor *actor) {
    cc_put_signed(out, actor->id);
    cc_put_signed(out, actor->kind);
    cc_put_signed(out, actor->x);
    cc_put_signed(out, actor->y);
    cc_put_signed(out, actor->facing);
    cc_put_signed(out, actor->pose);
}

static void put_event(cc_buffer *out, const cc_event *event) {
    unsigned has = (event->player != CC_NOBODY ? CC_HAS_PLAYER : 0) |
                   (event->x || event->y ? CC_HAS_POSITION : 0) | (event->value ? CC_HAS_VALUE : 0);
    cc_put_varint(out, (uint64_t)(uint32_t)event->kind << CC_EVENT_FLAG_BITS | has);
    if (has & CC_HAS_PLAYER)
        cc_put_signed(out, event->player);
    if (has & CC_HAS_POSITION) {
        cc_put_signed(out, event->x);
        cc_put_signed(out, event->y);
    }
    if (has & CC_HAS_VALUE)
        cc_put_signed(out, event->value);
}

void cc_put_events(cc_buffer *out, const cc_event *events, int count) {
    cc_put_varint(out, (uint64_t)count);
    for (int i = 0; i < count; i++)
        put_event(out, &events[i]);
}

void cc_put_extras(cc_buffer *out, const int32_t *extras, int count) {
    cc_put_varint(out, (uint64_t)count);
    for (int i = 0; i < count; i++)
        cc_put_signed(out, extras[i]);
}

uint8_t cc_checked_cell(cc_buffer *out, uint8_t value) {
    if (value >= CC_CELL_VALUES)
        out->failed = true;
    return value;
}

/* Runs of equal details, over the cells whose detail is not simply their value. */
static void put_detail_runs(cc_buffer *out, const cc_scene *scene) {
    const uint8_t *details = scene->details;
    int size = scene->width * scene->height, count = 0, end = 0;
    size_t start = out->size;
    for (int at = 0; at < size; at++) {
        if (at < end || details[at] == scene->cells[at])
            continue;
        cc_put_varint(out, (uint64_t)(at - end));
        for (end = at + 1; end < size && details[end] == details[at];)
            end++;
        cc_put_varint(out, (uint64_t)(end - at));
        cc_buffer_byte(out, details[at]);
        count++;
    }
    cc_insert_varint(out, start, (uint64_t)count);
}

static void put_runs(cc_buffer *out, const uint8_t *cells, int count) {
    for (int at = 0; at < count;) {
        int run = 1;
        while (at + run < count && cells[at + run] == cells[at])
            run++;
        int short_run = run < CC_LONG_RUN ? run : CC_LONG_RUN;
        cc_buffer_byte(
            out, (uint8_t)((short_run - 1) * CC_CELL_VALUES + cc_checked_cell(out, cells[at])));
        if (run >= CC_LONG_RUN)
            cc_put_varint(out, (uint64_t)(run - CC_LONG_RUN));
        at += run;
    }
}

void cc_put_keyframe(cc_buffer *out, int board, int64_t time_ms, const cc_scene *scene,
                     const cc_event *events, int event_count) {
    size_t start = cc_begin_record(out, CC_RECORD_KEYFRAME, board, time_ms);
    cc_put_varint(out, scene->tick);
    cc_put_signed(out, scene->next_tick_ms);
    cc_put_varint(out, (uint64_t)scene->width);
    cc_put_varint(out, (uint64_t)scene->height);
    cc_put_varint(out, (uint64_t)scene->subcells);
    put_runs(out, scene->cells, scene->width * scene->height);
    cc_put_varint(out, (uint64_t)scene->actor_count);
    for (int i = 0; i < scene->actor_count; i++)
        cc_put_actor(out, &scene->actors[i]);
    cc_put_varint(out, (uint64_t)scene->counter_count);
    for (int i = 0; i < scene->counter_count; i++)
        cc_put_signed(out, scene->counters[i]);
    cc_put_events(out, events, event_count);
    if (scene->details) {
        cc_buffer_byte(out, CC_SECTION_DETAILS);
        put_detail_runs(out, scene);
        cc_put_extras(out, scene->extras, scene->extra_count);
    }
    cc_end_record(out, start);
}
