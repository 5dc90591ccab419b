#include "core/forecast/list_table.h"

#include <string.h>

#include "core/base/hash.h"
#include "core/wire/coding.h"

void cc_table_clear(cc_list_table *table) {
    table->count = table->used = table->ends[0] = 0;
    table->full = false;
    memset(table->slots, 0, sizeof table->slots);
}

static bool holds(const cc_list_table *table, int id, const int32_t *numbers, int size) {
    int start = table->ends[id - 1];
    return table->ends[id] - start == size &&
           memcmp(&table->numbers[start], numbers, size * sizeof *numbers) == 0;
}

int cc_table_end_list(cc_list_table *table) {
    int start = table->ends[table->count], size = table->used - start;
    const int32_t *numbers = &table->numbers[start];
    while (size > 0 && numbers[size - 1] == 0)
        size--;
    table->used = start;

    size_t slot = cc_hash_numbers(0, numbers, size) % CC_TABLE_SLOTS;
    for (; table->slots[slot]; slot = (slot + 1) % CC_TABLE_SLOTS)
        if (holds(table, table->slots[slot], numbers, size))
            return table->slots[slot];
    table->full |= table->count == CC_TABLE_LISTS;
    if (!table->full) {
        table->ends[++table->count] = table->used = start + size;
        table->slots[slot] = (uint16_t)table->count;
    }
    return table->count;
}

void cc_table_write(const cc_list_table *table, cc_buffer *out) {
    cc_put_varint(out, table->count);
    for (int id = 1; id <= table->count; id++) {
        cc_put_varint(out, table->ends[id] - table->ends[id - 1]);
        for (int at = table->ends[id - 1]; at < table->ends[id]; at++)
            cc_put_signed(out, table->numbers[at]);
    }
}
