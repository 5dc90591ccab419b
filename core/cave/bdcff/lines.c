#include "core/cave/bdcff/lines.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/edit.h"
#include "core/cave/limits.h"
#include "core/cave/words.h"

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct {
    cc_document *document;
    cc_report *report;
    cc_section section;
    cc_section parent; /* where a nested section returns to: the file, the game or a cave */
    int number;
    bool started; /* a tag has been met; a title may stand before that */
    bool has_content;
    bool ended; /* the game or the file has been closed */
} splitter;

typedef struct {
    const char *name;
    cc_section section;
    bool nested;
    cc_section closes_to; /* if it is not nested */
} tag;

static const tag TAGS[] = {
    {"BDCFF", CC_IN_FILE, false, CC_IN_FILE},         {"game", CC_IN_GAME, false, CC_IN_FILE},
    {"cave", CC_IN_CAVE, false, CC_IN_GAME},          {"mapcodes", CC_IN_MAPCODES, .nested = true},
    {"highscore", CC_IN_GAME_SCORES, .nested = true}, {"map", CC_IN_MAP, .nested = true},
    {"objects", CC_IN_OBJECTS, .nested = true},       {"replay", CC_IN_REPLAY, .nested = true},
    {"demo", CC_IN_REPLAY, .nested = true},
};

static cc_status add_line(splitter *in, cc_line_kind kind, const char *key, const char *value) {
    cc_document *document = in->document;
    if (document->count == CC_MAX_FILE_LINES) {
        return cc_fail(in->report->err, CC_LIMIT, "longer than the limit of %d lines",
                       CC_MAX_FILE_LINES);
    }
    cc_line *lines = cc_array_extend(document->lines, document->count, sizeof *lines);
    if (!lines)
        return cc_out_of_memory(in->report->err);
    document->lines = lines;
    lines[document->count++] = (cc_line){key, value, in->number, in->section, kind};
    return CC_OK;
}

static cc_status add_comment(splitter *in, const char *text) {
    cc_document *document = in->document;
    if (document->comment_count == CC_MAX_COMMENTS)
        return CC_OK;
    cc_line *all = cc_array_extend(document->comments, document->comment_count, sizeof *all);
    if (!all)
        return cc_out_of_memory(in->report->err);
    document->comments = all;
    all[document->comment_count++] = (cc_line){text, NULL, in->number, in->section, CC_LINE_TEXT};
    return CC_OK;
}

static char *trim(char *text) {
    while (*text == ' ')
        text++;
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    text[length] = '\0';
    return text;
}

/* Cuts `text` at the first = from `start` on, and returns what follows, or NULL. */
static char *split_value(char *text, size_t start) {
    char *equals = strchr(text + start, '=');
    if (!equals)
        return NULL;
    *equals = '\0';
    return trim(equals + 1);
}

static cc_status open_section(splitter *in, const tag *opened) {
    bool in_cave = in->parent == CC_IN_CAVE;
    if (opened->section > CC_IN_CAVE && !in_cave) {
        cc_warn(in->report, in->number, "ignored [%s], which is outside any [cave]", opened->name);
        in->section = CC_IN_FILE;
        return CC_OK;
    }
    in->section = opened->section;
    if (in->section == CC_IN_GAME_SCORES && in_cave)
        in->section = CC_IN_CAVE_SCORES;
    if (!opened->nested)
        in->parent = in->section;
    return add_line(in, CC_LINE_OPEN, opened->name, NULL);
}

/* `text` follows the opening bracket. Whatever follows the closing one is ignored. */
static cc_status read_tag(splitter *in, char *text) {
    text[strcspn(text, "]")] = '\0';
    const char *value = split_value(text, 0);
    text = trim(text);
    bool closing = *text == '/';
    const char *name = trim(text + closing);
    if (in->section == CC_IN_OBJECTS && cc_word_is(name, "Level") && closing == !value) {
        return add_line(in, CC_LINE_LEVELS, name, value);
    }
    for (const tag *known = TAGS; known < TAGS + CC_COUNT_OF(TAGS); known++) {
        if (!cc_word_is(name, known->name))
            continue;
        in->started = true;
        if (!closing)
            return open_section(in, known);
        if (!known->nested)
            in->parent = known->closes_to;
        in->section = in->parent;
        in->ended |= in->parent == CC_IN_FILE && !known->nested;
        return CC_OK;
    }
    if (in->started)
        cc_warn(in->report, in->number, "ignored the unknown tag [%.40s]", text);
    return CC_OK;
}

static bool is_map_row(const char *text) {
    return *text && *text != '[' && strncmp(text + strspn(text, " \t"), "[/", 2) != 0;
}

static cc_status read_line(splitter *in, char *text) {
    /* On any line, since files get joined end to end. */
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    if (in->section == CC_IN_MAP && is_map_row(text))
        return add_line(in, CC_LINE_TEXT, text, NULL);

    for (char *at = text; *at; at++) {
        if ((uint8_t)*at < ' ')
            *at = ' ';
    }
    text = trim(text);
    if (!*text)
        return CC_OK;
    if (*text == ';')
        return add_comment(in, text);
    in->has_content = true;
    if (*text == '[')
        return read_tag(in, text + 1);
    if (!in->started)
        return CC_OK;
    /* A map code can itself be an equals sign. */
    const char *value = split_value(text, in->section == CC_IN_MAPCODES);
    return add_line(in, CC_LINE_TEXT, trim(text), value);
}

/* Carriage returns go, unless they are the only line ends there are. */
static char *copy_with_line_feeds(cc_span bytes) {
    char *text = malloc(bytes.size + 1), *end = text;
    if (!text)
        return NULL;
    bool has_line_feeds = memchr(bytes.bytes, '\n', bytes.size);
    for (size_t at = 0; at < bytes.size; at++) {
        if (bytes.bytes[at] != '\r') {
            *end++ = (char)bytes.bytes[at];
        } else if (!has_line_feeds) {
            *end++ = '\n';
        }
    }
    *end = '\0';
    return text;
}

cc_status cc_document_split(cc_span bytes, cc_document *document, cc_report *report) {
    *document = (cc_document){.text = copy_with_line_feeds(bytes)};
    if (!document->text)
        return cc_out_of_memory(report->err);
    splitter in = {.document = document, .report = report};
    for (char *line = document->text, *next; line; line = next) {
        next = strchr(line, '\n');
        if (next)
            *next++ = '\0';
        in.number++;
        cc_status status = read_line(&in, line);
        if (status)
            return status;
    }
    /* Converters leave just their comment when a set turns out to be empty. */
    document->complete = in.ended || (document->comment_count > 0 && !in.has_content);
    if (in.parent == CC_IN_CAVE) {
        cc_warn(report, document->lines[document->count - 1].number,
                "the file ends inside a [cave], so it may have been cut short");
    }
    return CC_OK;
}

void cc_document_free(cc_document *document) {
    free(document->text);
    free(document->lines);
    free(document->comments);
}
