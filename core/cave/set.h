/* A set of caves, and reading one from the bytes of a file. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "core/cave/cave.h"

/* Texts are valid UTF-8 and never NULL. */
typedef struct cc_cave_set {
    char *name, *author, *description, *story, *remark;
    int32_t lives, max_lives;
    int32_t bonus_life_score; /* points for each extra life; 0 for none */
    cc_cave *caves;           /* there may be none */
    int cave_count;
    char *other_keys; /* lines that mean nothing here, kept for writing; may be NULL */
} cc_cave_set;

/* Told of each thing that was ignored and could change play. `line` counts from 1, or is 0. */
typedef struct {
    void (*warn)(void *context, int line, const char *message);
    void *context;
} cc_warnings;

/* Reads BDCFF, .gds or raw C64 data, whichever `bytes` holds. A cave that cannot be played is kept,
 * with its reason. `warnings` may be NULL. On failure *out is NULL. */
cc_status cc_cave_set_read(cc_span bytes, const cc_warnings *warnings, cc_cave_set **out,
                           cc_error *err);

/* An empty set with the default lives. */
cc_status cc_cave_set_create(cc_cave_set **out, cc_error *err);
/* Moves *cave to the end of the set and zeroes it; on failure it is freed. Earlier pointers into
 * `caves` become invalid. */
cc_status cc_cave_set_add(cc_cave_set *set, cc_cave *cave, cc_error *err);
void cc_cave_set_destroy(cc_cave_set *set);
