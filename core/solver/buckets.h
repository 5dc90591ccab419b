/* The queue of a shortest-path search in which no step costs much: a list of cells for each of the
 * next few lengths. */
#pragma once

#include <stdint.h>

enum { CC_BUCKETS = 64 };

typedef struct {
    int32_t heads[CC_BUCKETS];
    int32_t *links; /* one for each cell */
    int length;     /* of the cell last taken */
    int count;
} cc_buckets;

static inline cc_buckets cc_buckets_empty(int32_t *links) {
    cc_buckets self = {.links = links};
    for (int i = 0; i < CC_BUCKETS; i++)
        self.heads[i] = -1;
    return self;
}

/* `cost` is added to the present length, and is less than CC_BUCKETS. No cell is added twice. */
static inline void cc_buckets_add(cc_buckets *self, int cell, int cost) {
    int32_t *head = &self->heads[(self->length + cost) % CC_BUCKETS];
    self->links[cell] = *head;
    *head = cell;
    self->count++;
}

/* A cell with the least length, or -1. */
static inline int cc_buckets_take(cc_buckets *self) {
    if (self->count == 0)
        return -1;
    while (self->heads[self->length % CC_BUCKETS] < 0)
        self->length++;
    int32_t *head = &self->heads[self->length % CC_BUCKETS], cell = *head;
    *head = self->links[cell];
    self->count--;
    return cell;
}
