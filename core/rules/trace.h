/* A cave in plain text, as `cavecast simulate` prints it. */
#pragma once

#include "core/cave/element.h"
#include "core/rules/cave_scene.h"

/* Two characters, which differ for every element. */
const char *cc_trace_code(cc_element element);
/* The first of them. It hides falling, facing and the numbers of stages. */
char cc_trace_char(cc_element element);
const char *cc_cave_state_name(cc_cave_state state);
