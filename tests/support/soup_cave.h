/* Caves of random elements under random settings, in which every rule soon meets every other. */
#pragma once

#include "core/cave/cave.h"

/* A later cave, which up to eight can share. Release it with cc_cave_free. */
cc_cave soup_cave(uint64_t seed);
