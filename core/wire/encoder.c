#include "core/wire/encoder.h"

#include <assert.h>
#include <string.h>

#include "core/board/input.h"
#include "core/wire/checksum.h"
#include "core/wire/coding.h"
#include "core/wire/keyframe.h"

enum { CHECKSUM_EVERY_TICKS = 16 };

static void remember(cc_encoder *encoder, cc_buffer *out, const cc_scene *scene) {
    encoder->tick = scene->tick;
    encoder->next_tick_ms = scene->next_tick_ms;
    encoder->width = scene->width;
    encoder->height = scene->height;
    encoder->subcells = scene->subcells;
    encoder->has_details = scene->details;
    encoder->extra_count = scene->extra_count;
    assert(scene->extra_count <= CC_MAX_EXTRAS);
    for (int i = 0; i < scene->extra_count; i++)
        encoder->extras[i] = scene->extras[i];
    cc_buffer_clear(&encoder->actors);
    cc_buffer_append(&encoder->actors, scene->actors, scene->actor_count * sizeof(cc_actor));
    cc_buffer_clear(&encoder->counters);
    cc_buffer_append(&encoder->counters, scene->counters, scene->counter_count * sizeof(int32_t));
    if (encoder->actors.failed || encoder->counters.failed)
        out->failed = true;
    if (out->failed)
        encoder->width = 0; /* nobody saw this tick, so the next must be a keyframe */
}

static bool follows_on(const cc_encoder *encoder, const cc_scene *scene) {
    return scene->tick == encoder->tick + 1 && scene->width == encoder->width &&
           scene->height == encoder->height && scene->subcells == encoder->subcells &&
           (scene->details != NULL) == encoder->has_details &&
           scene->extra_count == encoder->extra_count &&
           scene->counter_count * sizeof(int32_t) == encoder->counters.size;
}

static void put_cells(cc_buffer *out, const cc_scene *scene, const cc_delta *delta) {
    cc_put_varint(out, (uint64_t)delta->change_count);
    uint32_t next = 0;
    for (int i = 0; i < delta->change_count; i++) {
        cc_change change = delta->changes[i];
        bool straight =
            (cc_direction_dx(change.moved) != 0) != (cc_direction_dy(change.moved) != 0);
        int side = straight ? (change.moved - CC_UP) / 2 : 0;
        uint8_t value = cc_checked_cell(out, scene->cells[change.index]);
        int form = value ? CC_CHANGE_SET : CC_CHANGE_CLEARED;
        if (straight)
            form = CC_CHANGE_MOVED;
        cc_put_varint(out, (change.index - next) * CC_CHANGE_FORMS + form);
        if (form != CC_CHANGE_CLEARED)
            cc_buffer_byte(out, (uint8_t)(side * CC_CELL_VALUES + value));
        next = change.index + 1;
    }
}

/* A list of operations on actors, with the unchanged ones since the last still to be passed. */
typedef struct {
    cc_buffer *out;
    int count, unchanged;
} actor_ops;

static void put_op(actor_ops *ops, int op) {
    if (ops->unchanged == 1) {
        cc_buffer_byte(ops->out, CC_STEP_REACH * CC_STEP_SPAN + CC_STEP_REACH); /* a step of 0 */
    } else if (ops->unchanged > 1) {
        cc_buffer_byte(ops->out, CC_OP_SKIP);
        cc_put_varint(ops->out, (uint64_t)ops->unchanged);
    }
    cc_buffer_byte(ops->out, (uint8_t)op);
    ops->count += ops->unchanged ? 2 : 1;
    ops->unchanged = 0;
}

static bool within_a_step(int32_t distance) {
    return distance >= -CC_STEP_REACH && distance <= CC_STEP_REACH;
}

static void put_actor_change(actor_ops *ops, const cc_actor *before, const cc_actor *after) {
    int32_t dx = cc_wrapping_minus(after->x, before->x);
    int32_t dy = cc_wrapping_minus(after->y, before->y);
    const int32_t by[CC_EDITABLE_FIELDS] = {dx, dy,
                                            cc_wrapping_minus(after->facing, before->facing),
                                            cc_wrapping_minus(after->pose, before->pose)};
    int changed = 0;
    for (int field = 0; field < CC_EDITABLE_FIELDS; field++)
        changed |= (by[field] != 0) << field;
    bool only_moved = after->facing == before->facing && after->pose == before->pose;
    if (!changed) {
        ops->unchanged++;
    } else if (only_moved && within_a_step(dx) && within_a_step(dy)) {
        put_op(ops, (dy + CC_STEP_REACH) * CC_STEP_SPAN + dx + CC_STEP_REACH);
    } else {
        put_op(ops, CC_OP_EDIT | changed);
        for (int field = 0; field < CC_EDITABLE_FIELDS; field++)
            if (by[field])
                cc_put_signed(ops->out, by[field]);
    }
}

/* Walks both lists in order of id. An actor that changes kind is removed and added again. */
static bool put_actors(const cc_encoder *encoder, cc_buffer *out, const cc_scene *scene) {
    const cc_actor *before = (const cc_actor *)encoder->actors.bytes, *after = scene->actors;
    int before_count = (int)(encoder->actors.size / sizeof *before);
    actor_ops ops = {.out = out};
    size_t start = out->size;
    for (int b = 0, a = 0; b < before_count || a < scene->actor_count;) {
        bool both = b < before_count && a < scene->actor_count;
        if (both && before[b].id == after[a].id && before[b].kind == after[a].kind) {
            put_actor_change(&ops, &before[b++], &after[a++]);
        } else if (both ? before[b].id <= after[a].id : b < before_count) {
            put_op(&ops, CC_OP_REMOVE);
            b++;
        } else {
            put_op(&ops, CC_OP_ADD);
            cc_put_actor(out, &after[a++]);
        }
    }
    if (ops.count > 0)
        cc_insert_varint(out, start, (uint64_t)ops.count);
    return ops.count > 0;
}

static bool put_counters(const cc_encoder *encoder, cc_buffer *out, const cc_scene *scene) {
    const int32_t *before = (const int32_t *)encoder->counters.bytes;
    int last = scene->counter_count - 1;
    while (last >= 0 && scene->counters[last] == before[last])
        last--;
    for (int i = 0; i <= last; i++) {
        if (scene->counters[i] == before[i])
            continue;
        cc_buffer_byte(out, (uint8_t)(i * 2 + (i < last)));
        cc_put_signed(out, cc_wrapping_minus(scene->counters[i], before[i]));
    }
    return last >= 0;
}

/* Appends the section, unless there would be nothing in it. */
static bool put_details(const cc_encoder *encoder, cc_buffer *out, const cc_scene *scene,
                        const cc_delta *delta) {
    size_t start = out->size;
    int count = 0;
    for (int i = 0, next = 0; i < delta->change_count; i++) {
        uint32_t cell = delta->changes[i].index;
        if (scene->details[cell] == scene->cells[cell])
            continue;
        cc_put_varint(out, (uint64_t)(i - next));
        cc_buffer_byte(out, scene->details[cell]);
        next = i + 1;
        count++;
    }
    bool extras_changed =
        scene->extra_count > 0 &&
        memcmp(scene->extras, encoder->extras, scene->extra_count * sizeof(int32_t)) != 0;
    if (count == 0 && !extras_changed)
        return false;
    cc_insert_varint(out, start, (uint64_t)count);
    cc_put_extras(out, scene->extras, extras_changed ? scene->extra_count : 0);
    return true;
}

/* Returns which sections it wrote. */
static uint8_t put_sections(const cc_encoder *encoder, cc_buffer *out, const cc_scene *scene,
                            const cc_delta *delta) {
    uint8_t sections = 0;
    if (delta->change_count > 0) {
        sections |= CC_SECTION_CELLS;
        put_cells(out, scene, delta);
    }
    if (put_actors(encoder, out, scene))
        sections |= CC_SECTION_ACTORS;
    if (put_counters(encoder, out, scene))
        sections |= CC_SECTION_COUNTERS;
    if (delta->event_count > 0) {
        sections |= CC_SECTION_EVENTS;
        cc_put_events(out, delta->events, delta->event_count);
    }
    if (scene->next_tick_ms != encoder->next_tick_ms) {
        sections |= CC_SECTION_NEXT_TICK;
        cc_put_signed(out, cc_wrapping_minus(scene->next_tick_ms, encoder->next_tick_ms));
    }
    if (scene->tick % CHECKSUM_EVERY_TICKS == 0) {
        /* Summed from the scene itself, so it also exposes a change that the game left out. */
        sections |= CC_SECTION_CHECKSUM;
        cc_put_varint(out, cc_checksum(scene, cc_checksum_cells(scene)));
    }
    if (scene->details && put_details(encoder, out, scene, delta))
        sections |= CC_SECTION_DETAILS;
    return sections;
}

void cc_encode_keyframe(cc_encoder *encoder, cc_buffer *out, int64_t time_ms,
                        const cc_scene *scene) {
    cc_encode_tick(encoder, out, time_ms, scene, &(cc_delta){.restarted = true});
}

void cc_encode_tick(cc_encoder *encoder, cc_buffer *out, int64_t time_ms, const cc_scene *scene,
                    const cc_delta *delta) {
    if (delta->restarted || !follows_on(encoder, scene)) {
        cc_put_keyframe(out, encoder->board, time_ms, scene, delta->events, delta->event_count);
    } else {
        size_t start = cc_begin_record(out, CC_RECORD_DELTA, encoder->board, time_ms);
        cc_buffer_byte(out, (uint8_t)scene->tick);
        size_t sections_at = out->size;
        cc_buffer_byte(out, 0);
        uint8_t sections = put_sections(encoder, out, scene, delta);
        if (!out->failed)
            out->bytes[sections_at] = sections;
        cc_end_record(out, start);
    }
    remember(encoder, out, scene);
}

void cc_encoder_free(cc_encoder *encoder) {
    cc_buffer_free(&encoder->actors);
    cc_buffer_free(&encoder->counters);
    *encoder = (cc_encoder){.board = encoder->board};
}
