/* Finds things by key. Each thing starts with its key, as an array of char. Zeroed, it is empty. */
#pragma once

#include <search.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    void *root;
} key_tree;

static inline int key_tree_compare(const void *a, const void *b) {
    return strcmp(a, b);
}

static inline void *key_tree_find(const key_tree *self, const char *key) {
    void **node = tfind(key, &self->root, key_tree_compare);
    return node ? *node : NULL;
}

/* NULL if it is empty. */
static inline void *key_tree_any(const key_tree *self) {
    return self->root ? *(void **)self->root : NULL;
}

/* False if out of memory. */
static inline bool key_tree_add(key_tree *self, void *thing) {
    return tsearch(thing, &self->root, key_tree_compare) != NULL;
}

static inline void key_tree_remove(key_tree *self, const void *thing) {
    tdelete(thing, &self->root, key_tree_compare);
}
