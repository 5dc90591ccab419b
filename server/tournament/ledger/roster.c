#include "server/tournament/ledger/roster.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "core/tournament/bracket.h"
#include "server/base/player.h"

enum { CELL_LIMIT = 64, HEADER_SEARCH_ROWS = 6, NO_COLUMN = -1 };

static const char DIGITS[] = "0123456789";

typedef struct {
    const char *rest;
    int line; /* of the row last read */
    char separator;
} reader;

typedef struct {
    char text[ROSTER_MAX_LINE_BYTES + 1];
    const char *cells[CELL_LIMIT]; /* those past the limit are dropped */
    int count, filled;
} row;

/* The length of the space that `text` starts with, or 0. */
static size_t space_length(const char *text) {
    static const char *const SPACES[] = {" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\uFEFF"};
    for (size_t i = 0; i < CC_COUNT_OF(SPACES); i++)
        if (strncmp(text, SPACES[i], strlen(SPACES[i])) == 0)
            return strlen(SPACES[i]);
    return 0;
}

/* Leaves one plain space between words, and none around them. */
static void tidy(char *text) {
    char *to = text;
    bool gap = false;
    for (const char *from = text; *from;) {
        size_t space = space_length(from);
        if (!space && gap && to > text)
            *to++ = ' ';
        if (!space)
            *to++ = *from++;
        from += space;
        gap = space;
    }
    *to = 0;
}

/* Past the quote that closes the cell opened at `text`, or NULL if it is not a quoted cell. */
static const char *end_of_quoted(const char *text, const char *stops) {
    if (*text != '"')
        return NULL;
    for (text++; (text = strchr(text, '"')); text += 2)
        if (text[1] != '"')
            return strchr(stops, text[1 + strspn(text + 1, " ")]) ? text + 1 : NULL;
    return NULL;
}

/* Copies the next cell to `out` as a string. False if that would pass `limit`. */
static bool read_cell(reader *self, char *out, const char *limit) {
    const char stops[] = {'\r', '\n', self->separator, 0};
    const char *from = self->rest + strspn(self->rest, " "), *quoted = end_of_quoted(from, stops);
    self->rest = quoted ? quoted + strspn(quoted, " ") : from + strcspn(from, stops);
    if (self->rest - from >= limit - out)
        return false;
    for (from += quoted != NULL; from < (quoted ? quoted - 1 : self->rest); from++) {
        *out++ = *from;
        from += quoted && *from == '"';
    }
    *out = 0;
    return true;
}

static cc_status read_row(reader *self, row *out, cc_error *err) {
    if (++self->line > ROSTER_MAX_LINES)
        return cc_fail(err, CC_INVALID, "the list is over %d lines long", ROSTER_MAX_LINES);
    out->count = out->filled = 0;
    for (char *cell = out->text;; self->rest++) {
        if (!read_cell(self, cell, out->text + sizeof out->text))
            return cc_fail(err, CC_INVALID, "line %d is over %d bytes long", self->line,
                           ROSTER_MAX_LINE_BYTES);
        tidy(cell);
        if (out->count < CELL_LIMIT) {
            out->cells[out->count++] = cell;
            out->filled += *cell != 0;
        }
        cell += strlen(cell) + 1;
        if (*self->rest != self->separator)
            break;
    }
    self->rest += *self->rest == '\r';
    self->rest += *self->rest == '\n';
    return CC_OK;
}

/* The one that the most lines have. A tab never occurs in a name, so any tab settles it. */
static char likeliest_separator(const char *text) {
    int commas = 0, semicolons = 0;
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        cc_span inside = {(const uint8_t *)line, strcspn(line, "\r\n")};
        line += inside.size;
        while (inside.size && strchr(" \t", inside.bytes[inside.size - 1]))
            inside.size--;
        if (memchr(inside.bytes, '\t', inside.size))
            return '\t';
        commas += memchr(inside.bytes, ',', inside.size) != NULL;
        semicolons += memchr(inside.bytes, ';', inside.size) != NULL;
    }
    return semicolons >= commas && semicolons ? ';' : ',';
}

static bool is_heading(const char *cell, const char *heading) {
    size_t length = strlen(heading);
    if (strncasecmp(cell, heading, length) != 0)
        return false;
    cell += length + (cell[length] == 's' || cell[length] == 'S');
    return !cell[*cell == ':'];
}

static int name_column(const row *header) {
    /* Best first: where a sheet has both, a nickname is what goes on the screen. */
    static const char *const HEADINGS[] = {
        "nickname", "gamertag",    "gamer tag", "handle",    "display name", "username",
        "player",   "player name", "name",      "full name", "participant",  "entrant"};
    for (size_t i = 0; i < CC_COUNT_OF(HEADINGS); i++)
        for (int column = 0; column < header->count; column++)
            if (is_heading(header->cells[column], HEADINGS[i]))
                return column;
    return NO_COLUMN;
}

/* Zeroed if there is none. */
typedef struct {
    int line, column, width;
} header_row;

static header_row find_header(reader ahead) {
    row cells = {0};
    for (int seen = 0; seen<HEADER_SEARCH_ROWS && * ahead.rest; seen += cells.filled> 0) {
        if (read_row(&ahead, &cells, NULL))
            break;
        if (name_column(&cells) != NO_COLUMN)
            return (header_row){ahead.line, name_column(&cells), cells.count};
    }
    return (header_row){0};
}

/* The separator that splits a header into the most columns, or without a header the likeliest. */
static header_row find_layout(reader *lines) {
    header_row best = {0};
    lines->separator = likeliest_separator(lines->rest);
    for (const char *separator = "\t;,"; *separator; separator++) {
        header_row header = find_header((reader){.rest = lines->rest, .separator = *separator});
        if (header.width > best.width) {
            best = header;
            lines->separator = *separator;
        }
    }
    return best;
}

/* Past "1.", "2)", "#3" or a bullet, and the space after it. */
static const char *skip_numbering(const char *text) {
    static const char *const BULLETS[] = {"- ", "* ", "\u2022 ", "\u2013 "};
    for (size_t i = 0; i < CC_COUNT_OF(BULLETS); i++)
        if (strncmp(text, BULLETS[i], strlen(BULLETS[i])) == 0)
            return text + strlen(BULLETS[i]);
    const char *number = text + (*text == '#'), *after = number + strspn(number, DIGITS);
    bool marked = *after && strchr(".):", *after) && !strspn(after + 1, DIGITS);
    if (after == number || !(marked || (number > text && *after == ' ')))
        return text;
    return after + 1 + (after[1] == ' ');
}

static bool could_be_name(const char *cell) {
    const char *at = strchr(cell, '@');
    bool email = at && at > cell && strchr(at, '.');
    return !email && cell[strspn(cell, "0123456789#.,)")];
}

/* For a list without a header. */
static cc_status pick_name(const row *cells, int line, const char **name, cc_error *err) {
    for (int i = 0; i < cells->count; i++) {
        const char *cell = cells->cells[i];
        if (!*cell || (cells->filled > 1 && !could_be_name(cell)))
            continue;
        if (**name)
            return cc_fail(err, CC_INVALID,
                           "line %d has more than one cell that could be the name; put one name "
                           "on a line, quote it, or add a header row with a Name column",
                           line);
        *name = cell;
    }
    return CC_OK;
}

typedef struct {
    roster_listener listener;
    header_row header;
    int count;
    player found[CC_MAX_ENTRANTS];
} roster;

static void skip_row(const roster *self, const row *cells, int line, const char *why) {
    int first = 0;
    while (!*cells->cells[first])
        first++;
    self->listener.on_skipped(self->listener.context, line, cells->cells[first], why);
}

static cc_status take_name(roster *self, const char *name, int line, cc_error *err) {
    player who;
    cc_error why;
    if (player_set_name(&who, name, &why))
        return cc_fail(err, CC_INVALID, "line %d: %s", line, why.message);
    for (int i = 0; i < self->count; i++) {
        if (text_equal_folded(self->found[i].name, who.name)) {
            self->listener.on_skipped(self->listener.context, line, who.name, "listed twice");
            return CC_OK;
        }
    }
    if (self->count == CC_MAX_ENTRANTS)
        return cc_fail(err, CC_INVALID, "line %d: a tournament holds at most %d entrants", line,
                       CC_MAX_ENTRANTS);
    self->found[self->count++] = who;
    self->listener.on_name(self->listener.context, line, who.name);
    return CC_OK;
}

static cc_status take_row(roster *self, const row *cells, int line, cc_error *err) {
    if (line <= self->header.line ||
        (self->header.line && name_column(cells) == self->header.column)) {
        skip_row(self, cells, line, line < self->header.line ? "above the header" : "a header");
        return CC_OK;
    }
    for (int i = self->header.width; self->header.line && i < cells->count; i++)
        if (*cells->cells[i])
            return cc_fail(err, CC_INVALID, "line %d has more cells than the header", line);
    const char *name = "";
    if (self->header.line)
        name = self->header.column < cells->count ? cells->cells[self->header.column] : "";
    else if (pick_name(cells, line, &name, err))
        return CC_INVALID;
    name = skip_numbering(name);
    if (*name)
        return take_name(self, name, line, err);
    skip_row(self, cells, line, "no name");
    return CC_OK;
}

cc_status roster_read(const char *text, roster_listener listener, cc_error *err) {
    if (!text_is_utf8(text_span(text)))
        return cc_fail(err, CC_INVALID, "the list is not UTF-8 text");
    if (strncmp(text, "\uFEFF", strlen("\uFEFF")) == 0)
        text += strlen("\uFEFF");
    reader lines = {.rest = text};
    roster self = {.listener = listener, .header = find_layout(&lines)};
    row cells = {0};
    while (*lines.rest)
        if (read_row(&lines, &cells, err) ||
            (cells.filled && take_row(&self, &cells, lines.line, err)))
            return CC_INVALID;
    return self.count ? CC_OK : cc_fail(err, CC_INVALID, "the list has no names in it");
}
