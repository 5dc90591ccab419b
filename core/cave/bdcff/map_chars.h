/* Map characters that stand for something outside the classic set. */
#pragma once

#include "core/cave/cave.h"

/* The element name for a character that neither the classic table nor [mapcodes] knows. Other
 * programs may know it, so the name records the character, and writing gives it back. */
cc_foreign_name cc_foreign_name_of_char(char character);
/* The reverse, or 0 if the name needs a map code. */
char cc_foreign_char_of_name(const char *name);
