/* What a cave file may hold. docs/reference/limits.md lists the same figures. A cave's sides are
 * limited by CC_MAX_SIDE. */
#pragma once

enum {
    CC_MAX_FILE_BYTES = 16 << 20,
    CC_MAX_FILE_LINES = 1000000, /* not counting blank lines and comments */
    CC_MAX_COMMENTS = 100000,    /* lines in one file; later ones are dropped */
    CC_MAX_CAVES = 10000,
    CC_MAX_OBJECTS = 10000,        /* in one cave */
    CC_MAX_REPLAYS = 1000,         /* in one cave */
    CC_MAX_REPLAY_TICKS = 1000000, /* in one cc_moves */
    CC_MAX_COORDINATE = 4096,      /* either side of zero */
    CC_MAX_SECONDS = 99999,        /* so that a timer in milliseconds fits 32 bits */
    CC_MAX_FOREIGN = 20,           /* unknown element names in one cave */
    CC_MAX_NAME_BYTES = 1024,      /* a name or author is cut here... */
    CC_MAX_TEXT_BYTES = 65536,     /* ...and any other text here */
    CC_MAX_WARNINGS = 1000,        /* for one file */
    /* Drawing is counted in cells visited, over all five levels. */
    CC_MAX_CAVE_DRAWING = 20 * 1000 * 1000,
    CC_MAX_FILE_DRAWING = 100 * 1000 * 1000,
};
