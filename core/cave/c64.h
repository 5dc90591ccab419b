/* Caves as the first C64 game stored them: a 32-byte header and a list of objects, back to back. */
#pragma once

#include "core/cave/set.h"

bool cc_c64_recognise(cc_span bytes);
/* Adds the caves to `set`, without assessing them. */
cc_status cc_c64_read(cc_span bytes, cc_cave_set *set, cc_error *err);
