/* Six games changed the program rather than the caves, so their files do not say how they play.
 * They are known by their tag, length and sum. */
#pragma once

#include "core/cave/gds/codes.h"
#include "core/cave/set.h"

typedef struct cc_gds_patch cc_gds_patch;

typedef struct {
    const char *tag;
    size_t size;
    unsigned sum;
    cc_gds_dialect dialect;
    const cc_gds_patch *patches; /* may be NULL */
} cc_gds_patched_game;

/* `data` is what follows the header. NULL for any other set. */
const cc_gds_patched_game *cc_gds_find_patched_game(const char *tag, cc_span data);
/* For the finished set, with its caves named and in order. */
cc_status cc_gds_apply_patches(const cc_gds_patched_game *game, cc_cave_set *set, cc_error *err);
