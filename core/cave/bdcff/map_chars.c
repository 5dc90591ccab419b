#include "core/cave/bdcff/map_chars.h"

#include <stdio.h>
#include <string.h>

static const char UNKNOWN_PREFIX[] = "UNKNOWN (map character '";

cc_foreign_name cc_foreign_name_of_char(char character) {
    if (character == 'g')
        return (cc_foreign_name){"GHOST"};
    cc_foreign_name name = {"UNKNOWN"};
    if (character > ' ' && character <= '~' && character != '[') {
        snprintf(name.text, sizeof name.text, "%s%c')", UNKNOWN_PREFIX, character);
    }
    return name;
}

char cc_foreign_char_of_name(const char *name) {
    size_t length = strlen(UNKNOWN_PREFIX);
    if (strncmp(name, UNKNOWN_PREFIX, length) == 0)
        return name[length];
    return strcmp(name, "GHOST") == 0 ? 'g' : '\0';
}
