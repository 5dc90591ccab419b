/* Lists of numbers, each kept once. Most branches of a forecast say the same few things, so a
 * branch is sent as the id of a list. */
#pragma once

#include "core/base/buffer.h"

enum { CC_TABLE_LISTS = 2048, CC_TABLE_NUMBERS = 32 * 1024, CC_TABLE_SLOTS = 2 * CC_TABLE_LISTS };

typedef struct {
    int count;
    bool full;                        /* a list did not fit, so the ids given since mean nothing */
    int32_t ends[CC_TABLE_LISTS + 1]; /* in `numbers`, by id */
    uint16_t slots[CC_TABLE_SLOTS];   /* ids, by hash */
    int used;                         /* numbers, with those of the open list */
    int32_t numbers[CC_TABLE_NUMBERS];
} cc_list_table;

void cc_table_clear(cc_list_table *table);

/* Adds a number to the open list, and returns its place in `numbers`. */
static inline int cc_table_put(cc_list_table *table, int32_t number) {
    table->numbers[table->used] = number;
    if (table->used < CC_TABLE_NUMBERS - 1)
        return table->used++;
    table->full = true;
    return table->used;
}

/* Closes the open list and returns its id, from 1. Zeros at its end are implied. */
int cc_table_end_list(cc_list_table *table);
void cc_table_write(const cc_list_table *table, cc_buffer *out);
