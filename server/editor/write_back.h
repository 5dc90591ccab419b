/* Putting an edited draft back into the cave that it was made from. A draft holds less than a cave:
 * one map in place of objects and random fills, no replays, and no keys that mean nothing here. So
 * the draft is made afresh, and only what differs from that is changed in the cave. */
#pragma once

#include "core/cave/cave.h"

/* `original` must be playable, and `level` is the one that the draft was made at. After a failure
 * `original` is fit only to be freed. */
cc_status write_back(cc_cave *original, int level, const cc_cave *edited, cc_error *err);
