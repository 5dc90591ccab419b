#include "core/rules/trace.h"

char cc_trace_char(cc_element element) {
    /* In the order of cc_element. */
    static const char CHARS[] = " .wWEMxxx"
                                "rrdd"
                                "qqqqcccc"
                                "asFGG"
                                "Pppp@"
                                "XOHh"
                                "*****+++++%%%%####";
    _Static_assert(sizeof CHARS - 1 == CC_ELEMENT_COUNT, "one character per element");
    return CHARS[element];
}

const char *cc_cave_state_name(cc_cave_state state) {
    static const char *const NAMES[] = {
        [CC_CAVE_WAITING] = "waiting", [CC_CAVE_PLAYING] = "playing", [CC_CAVE_DEAD] = "dead",
        [CC_CAVE_EXITED] = "exited",   [CC_CAVE_TIMEOUT] = "timeout",
    };
    return NAMES[state];
}
