#include "core/wire/replica.h"

#include <stdlib.h>
#include <string.h>

#include "core/board/input.h"
#include "core/wire/checksum.h"
#include "core/wire/coding.h"

cc_replica *cc_replica_create(void) {
    return calloc(1, sizeof(cc_replica));
}

void cc_replica_destroy(cc_replica *replica) {
    if (!replica)
        return;
    cc_buffer_free(&replica->cells);
    cc_buffer_free(&replica->details);
    cc_buffer_free(&replica->actors);
    cc_buffer_free(&replica->spare_actors);
    cc_buffer_free(&replica->changes);
    cc_buffer_free(&replica->events);
    free(replica);
}

static int get_count(cc_reader *reader, int most) {
    return (int)cc_get_varint(reader, (uint64_t)most);
}

static void add_difference(cc_reader *reader, int32_t *value) {
    *value = cc_wrapping_plus(*value, cc_get_signed(reader));
}

static void read_runs(cc_replica *replica, cc_reader *reader) {
    int count = replica->scene.width * replica->scene.height;
    if (!cc_require(reader, count > 0 && cc_buffer_reserve(&replica->cells, (size_t)count)))
        return;
    for (int at = 0; at < count;) {
        uint8_t byte = cc_get_byte(reader);
        int run = byte / CC_CELL_VALUES + 1;
        if (run == CC_LONG_RUN)
            run += get_count(reader, count);
        if (!cc_require(reader, at + run <= count))
            return;
        memset(replica->cells.bytes + at, byte % CC_CELL_VALUES, (size_t)run);
        at += run;
    }
    replica->scene.cells = replica->cells.bytes;
    replica->cell_sum = cc_checksum_cells(&replica->scene);
}

static void change_cells(cc_replica *replica, cc_reader *reader) {
    int cell_count = replica->scene.width * replica->scene.height, index = -1;
    for (int left = get_count(reader, cell_count); left > 0; left--) {
        int place = get_count(reader, CC_CHANGE_FORMS * cell_count);
        int form = place % CC_CHANGE_FORMS;
        uint8_t byte = form == CC_CHANGE_CLEARED ? 0 : cc_get_byte(reader);
        uint8_t value = byte % CC_CELL_VALUES;
        index += 1 + place / CC_CHANGE_FORMS;
        if (!cc_require(reader, index < cell_count))
            return;
        int moved = form == CC_CHANGE_MOVED ? CC_UP + 2 * (byte / CC_CELL_VALUES) : CC_STILL;
        cc_change change = {(uint32_t)index, (uint8_t)moved};
        uint8_t *cell = &replica->cells.bytes[index];
        replica->cell_sum += cc_checksum_cell(index, value) - cc_checksum_cell(index, *cell);
        *cell = value;
        if (replica->scene.details)
            replica->details.bytes[index] = value;
        cc_buffer_append(&replica->changes, &change, sizeof change);
    }
}

static void add_actor(cc_buffer *actors, cc_reader *reader) {
    cc_actor actor;
    int32_t *fields[] = {&actor.id, &actor.kind, &actor.x, &actor.y, &actor.facing, &actor.pose};
    for (size_t i = 0; i < CC_COUNT_OF(fields); i++)
        *fields[i] = cc_get_signed(reader);
    cc_buffer_append(actors, &actor, sizeof actor);
}

/* Makes the spare list the scene's. */
static void adopt_actors(cc_replica *replica, cc_reader *reader) {
    cc_buffer adopted = replica->spare_actors;
    cc_buffer_clear(&replica->actors);
    replica->spare_actors = replica->actors;
    replica->actors = adopted;
    const cc_actor *actors = (const cc_actor *)adopted.bytes;
    int count = (int)(adopted.size / sizeof *actors);
    cc_require(reader, count <= CC_MAX_ACTORS);
    for (int i = 1; i < count; i++)
        cc_require(reader, actors[i].id > actors[i - 1].id);
    replica->scene.actors = actors;
    replica->scene.actor_count = count;
}

static void change_actor(cc_actor *actor, int op, cc_reader *reader) {
    if (op < CC_OP_SKIP) {
        actor->x = cc_wrapping_plus(actor->x, op % CC_STEP_SPAN - CC_STEP_REACH);
        actor->y = cc_wrapping_plus(actor->y, op / CC_STEP_SPAN - CC_STEP_REACH);
    } else if (cc_require(reader, op >= CC_OP_EDIT)) {
        int32_t *fields[CC_EDITABLE_FIELDS] = {&actor->x, &actor->y, &actor->facing, &actor->pose};
        for (int field = 0; field < CC_EDITABLE_FIELDS; field++)
            if (op & 1 << field)
                add_difference(reader, fields[field]);
    }
}

static void change_actors(cc_replica *replica, cc_reader *reader) {
    cc_reader before = {.rest = cc_buffer_span(&replica->actors)};
    cc_buffer *after = &replica->spare_actors;
    for (int left = get_count(reader, 2 * CC_MAX_ACTORS); left > 0; left--) {
        int op = cc_get_byte(reader);
        if (op == CC_OP_ADD) {
            add_actor(after, reader);
            continue;
        }
        int count = op == CC_OP_SKIP ? get_count(reader, CC_MAX_ACTORS) : 1;
        cc_span taken = cc_get_bytes(&before, count * sizeof(cc_actor));
        if (!cc_require(reader, !before.failed))
            return;
        if (op == CC_OP_SKIP) {
            cc_buffer_append(after, taken.bytes, taken.size);
        } else if (op != CC_OP_REMOVE) {
            cc_actor actor = *(const cc_actor *)taken.bytes;
            change_actor(&actor, op, reader);
            cc_buffer_append(after, &actor, sizeof actor);
        }
    }
    cc_buffer_append(after, before.rest.bytes, before.rest.size);
    adopt_actors(replica, reader);
}

static void change_counters(cc_replica *replica, cc_reader *reader) {
    for (bool more = true; more;) {
        uint8_t byte = cc_get_byte(reader);
        if (!cc_require(reader, byte / 2 < replica->scene.counter_count))
            return;
        add_difference(reader, &replica->counters[byte / 2]);
        more = byte & 1;
    }
}

static void read_events(cc_replica *replica, cc_reader *reader) {
    const uint64_t largest_head = ((uint64_t)1 << (32 + CC_EVENT_FLAG_BITS)) - 1;
    for (int left = get_count(reader, CC_MAX_EVENTS); left > 0; left--) {
        uint64_t head = cc_get_varint(reader, largest_head);
        cc_event event = {.kind = (int32_t)(head >> CC_EVENT_FLAG_BITS), .player = CC_NOBODY};
        if (head & CC_HAS_PLAYER)
            event.player = cc_get_signed(reader);
        if (head & CC_HAS_POSITION) {
            event.x = cc_get_signed(reader);
            event.y = cc_get_signed(reader);
        }
        if (head & CC_HAS_VALUE)
            event.value = cc_get_signed(reader);
        cc_buffer_append(&replica->events, &event, sizeof event);
    }
}

/* An empty list leaves them as they are. */
static void read_extras(cc_replica *replica, cc_reader *reader) {
    int count = get_count(reader, CC_MAX_EXTRAS);
    for (int i = 0; i < count; i++)
        replica->extras[i] = cc_get_signed(reader);
    if (count > 0)
        replica->scene.extra_count = count;
}

static void read_details(cc_replica *replica, cc_reader *reader) {
    int size = replica->scene.width * replica->scene.height;
    if (!cc_require(reader, cc_buffer_reserve(&replica->details, (size_t)size)))
        return;
    memcpy(replica->details.bytes, replica->cells.bytes, (size_t)size);
    for (int left = get_count(reader, size), at = 0; left > 0; left--) {
        at += get_count(reader, size - at);
        int run = get_count(reader, size - at);
        memset(replica->details.bytes + at, cc_get_byte(reader), (size_t)run);
        at += run;
    }
    replica->scene.details = replica->details.bytes;
    replica->scene.extras = replica->extras;
    read_extras(replica, reader);
}

static void change_details(cc_replica *replica, cc_reader *reader) {
    const cc_change *changes = (const cc_change *)replica->changes.bytes;
    int count = (int)(replica->changes.size / sizeof *changes);
    for (int left = get_count(reader, count), at = 0; left > 0; left--, at++) {
        at += get_count(reader, count);
        if (!cc_require(reader, at < count))
            return;
        replica->details.bytes[changes[at].index] = cc_get_byte(reader);
    }
    read_extras(replica, reader);
}

static cc_reader begin(cc_replica *replica, cc_span body) {
    cc_buffer_clear(&replica->changes);
    cc_buffer_clear(&replica->events);
    return (cc_reader){.rest = body};
}

static cc_status finish(cc_replica *replica, const cc_reader *reader, bool restarted,
                        cc_error *err) {
    if (replica->cells.failed || replica->details.failed || replica->actors.failed ||
        replica->changes.failed || replica->events.failed)
        return cc_out_of_memory(err);
    if (reader->failed)
        return cc_fail(err, CC_INVALID, "a %s is malformed", restarted ? "keyframe" : "delta");
    replica->delta = (cc_delta){
        .restarted = restarted,
        .changes = (const cc_change *)replica->changes.bytes,
        .change_count = (int)(replica->changes.size / sizeof(cc_change)),
        .events = (const cc_event *)replica->events.bytes,
        .event_count = (int)(replica->events.size / sizeof(cc_event)),
    };
    return CC_OK;
}

cc_status cc_replica_keyframe(cc_replica *replica, cc_span body, cc_error *err) {
    cc_reader reader = begin(replica, body);
    cc_scene *scene = &replica->scene;
    scene->tick = (uint32_t)cc_get_varint(&reader, UINT32_MAX);
    scene->next_tick_ms = cc_get_signed(&reader);
    scene->width = get_count(&reader, CC_MAX_SIDE);
    scene->height = get_count(&reader, CC_MAX_SIDE);
    scene->subcells = get_count(&reader, INT32_MAX);
    cc_require(&reader, scene->subcells > 0);
    read_runs(replica, &reader);
    for (int left = get_count(&reader, CC_MAX_ACTORS); left > 0; left--)
        add_actor(&replica->spare_actors, &reader);
    adopt_actors(replica, &reader);
    scene->counters = replica->counters;
    scene->counter_count = get_count(&reader, CC_MAX_COUNTERS);
    for (int i = 0; i < scene->counter_count; i++)
        replica->counters[i] = cc_get_signed(&reader);
    read_events(replica, &reader);
    scene->details = NULL;
    scene->extras = NULL;
    scene->extra_count = 0;
    if (reader.rest.size > 0 && cc_get_byte(&reader) == CC_SECTION_DETAILS)
        read_details(replica, &reader);
    return finish(replica, &reader, true, err);
}

cc_status cc_replica_delta(cc_replica *replica, cc_span body, cc_error *err) {
    cc_reader reader = begin(replica, body);
    cc_scene *scene = &replica->scene;
    scene->tick++;
    if (cc_get_byte(&reader) != (uint8_t)scene->tick && !reader.failed)
        return cc_fail(err, CC_CONFLICT, "tick %u is missing", scene->tick);
    uint8_t sections = cc_get_byte(&reader);
    if (sections & CC_SECTION_CELLS)
        change_cells(replica, &reader);
    if (sections & CC_SECTION_ACTORS)
        change_actors(replica, &reader);
    if (sections & CC_SECTION_COUNTERS)
        change_counters(replica, &reader);
    if (sections & CC_SECTION_EVENTS)
        read_events(replica, &reader);
    if (sections & CC_SECTION_NEXT_TICK)
        add_difference(&reader, &scene->next_tick_ms);
    bool checked = sections & CC_SECTION_CHECKSUM;
    uint64_t checksum = checked ? cc_get_varint(&reader, UINT32_MAX) : 0;
    /* A released relay passes these on, but leaves them out of its keyframes. */
    if (sections & CC_SECTION_DETAILS && scene->details)
        change_details(replica, &reader);
    cc_status status = finish(replica, &reader, false, err);
    if (status == CC_OK && checked && checksum != cc_checksum(scene, replica->cell_sum))
        return cc_fail(err, CC_CONFLICT, "the checksum of tick %u is wrong", scene->tick);
    return status;
}
