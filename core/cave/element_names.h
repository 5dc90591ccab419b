/* How BDCFF spells the elements. */
#pragma once

#include "core/cave/element.h"

const char *cc_element_name(cc_element element);
/* Its built-in map character, or 0 if it has none. */
char cc_element_map_char(cc_element element);
/* The element with this built-in map character, or -1. */
int cc_element_from_map_char(char character);
/* The element with this name or other spelling, in any letter case, or -1. */
int cc_element_from_name(const char *name);
