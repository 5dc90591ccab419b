/* Small caves for tests that play whole games. */
#pragma once

#include "core/cave/set.h"

/* A set of one cave, from lines of BDCFF keys and a map whose rows each end in a line break. */
cc_cave_set *sketch_cave(const char *keys, const char *map);
