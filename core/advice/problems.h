/* What stands between a cave and a win, as far as a look at its start can tell. */
#pragma once

#include "core/cave/cave.h"

typedef struct {
    /* `fatal` means that the cave certainly cannot be won. */
    void (*report)(void *context, bool fatal, const char *message);
    void *context;
} cc_problem_sink;

/* For a cave with a map and no objects. Fails only for memory. */
cc_status cc_find_problems(const cc_cave *cave, cc_problem_sink sink, cc_error *err);
