/* A BDCFF file as lines, each knowing its section. Blank lines are gone; comments are apart. */
#pragma once

#include "core/cave/report.h"

typedef enum {
    CC_IN_FILE,
    CC_IN_GAME,
    CC_IN_MAPCODES,
    CC_IN_GAME_SCORES,
    /* From here on, sections of a cave. */
    CC_IN_CAVE,
    CC_IN_CAVE_SCORES,
    CC_IN_MAP,
    CC_IN_OBJECTS,
    CC_IN_REPLAY,
} cc_section;

typedef enum {
    CC_LINE_TEXT,
    CC_LINE_OPEN,   /* the tag that opens its section */
    CC_LINE_LEVELS, /* [Level=...], with the list as its value, or [/Level], with none */
} cc_line_kind;

typedef struct {
    const char *key;   /* the whole line if it is a map row or has no = */
    const char *value; /* NULL if so */
    int number;
    uint8_t section, kind;
} cc_line;

/* A stretch of a file's lines. */
typedef struct {
    const cc_line *begin, *end;
} cc_lines;

typedef struct {
    char *text;
    cc_line *lines;
    int count;
    cc_line *comments; /* each whole in `key`, with its semicolon */
    int comment_count;
    bool complete; /* it passes for a whole set, even if it has no caves */
} cc_document;

/* Free the document even on failure. */
cc_status cc_document_split(cc_span bytes, cc_document *document, cc_report *report);
void cc_document_free(cc_document *document);
