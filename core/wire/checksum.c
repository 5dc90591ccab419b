#include "core/wire/checksum.h"

#include <stddef.h>

#include "core/base/status.h"

enum { CELL_INDEX_FACTOR = 64 };

static uint32_t mix(uint32_t value) {
    uint32_t spread = value * 0x9e3779b1U;
    return (spread ^ spread >> 15) * 0x85ebca6bU;
}

static uint32_t fold(uint32_t hash, const int32_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = mix(hash ^ (uint32_t)numbers[i]);
    return hash;
}

uint32_t cc_checksum_cell(uint32_t index, uint8_t value) {
    return mix(index * CELL_INDEX_FACTOR + value);
}

uint32_t cc_checksum_cells(const cc_scene *scene) {
    uint32_t sum = 0;
    for (int i = 0; i < scene->width * scene->height; i++)
        sum += cc_checksum_cell((uint32_t)i, scene->cells[i]);
    return sum;
}

uint32_t cc_checksum(const cc_scene *scene, uint32_t cell_sum) {
    const int32_t timing[] = {(int32_t)scene->tick, scene->next_tick_ms};
    uint32_t hash = fold(cell_sum, timing, CC_COUNT_OF(timing));
    for (int i = 0; i < scene->actor_count; i++) {
        cc_actor actor = scene->actors[i];
        const int32_t fields[] = {actor.id, actor.kind, actor.x, actor.y, actor.facing, actor.pose};
        hash = fold(hash, fields, CC_COUNT_OF(fields));
    }
    return fold(hash, scene->counters, (size_t)scene->counter_count);
}
