#include "server/tournament/ledger/roster.h"

#include <stdio.h>
#include <string.h>

#include "core/tournament/bracket.h"
#include "server/base/player.h"

#define DIGITS "0123456789"

enum { NAME_TEXT_SIZE = SHEET_MAX_LINE_BYTES + 2 };

typedef struct {
    const sheet *list;
    const roster_layout *layout;
    const sheet_row *header; /* may be NULL */
    roster_listener listener;
    bool numbered_throughout;
    int count;
    player found[CC_MAX_ENTRANTS];
    uint64_t hashes[CC_MAX_ENTRANTS]; /* of their names */
} roster;

static bool has_only(const char *text, const char *characters) {
    return !text[strspn(text, characters)];
}

bool roster_could_be_name(const char *cell) {
    const char *at = strchr(cell, '@');
    bool is_email = at && at > cell && strchr(at, '.');
    return !is_email && !has_only(cell, DIGITS "#.,)/:- ");
}

bool roster_is_decoration(const sheet *list, const sheet_row *row) {
    const char *cell = sheet_first_filled_cell(list, row);
    return strncmp(cell, "```", 3) == 0 || (strlen(cell) >= 3 && has_only(cell, "-=:+|"));
}

/* Past "1.", "2)", "3:" or "#4", or NULL if the text does not start with one. */
static const char *after_number(const char *text) {
    const char *digits = text + (*text == '#'), *mark = digits + strspn(digits, DIGITS);
    if (mark == digits || !*mark)
        return NULL;
    if (strchr(".):", *mark))
        return strspn(mark + 1, DIGITS) ? NULL : mark + 1;
    return *text == '#' && *mark == ' ' ? mark : NULL;
}

/* "4. Leaf" is numbered, but "4.Leaf" is a name unless the whole list is written like that. */
static const char *without_numbering(const roster *self, const char *text) {
    static const char *const BULLETS[] = {"- ", "* ", "\u2022 ", "\u2013 "};
    for (size_t i = 0; i < CC_COUNT_OF(BULLETS); i++)
        if (strncmp(text, BULLETS[i], strlen(BULLETS[i])) == 0)
            return text + strlen(BULLETS[i]);
    const char *rest = after_number(text);
    if (rest && *rest == ' ')
        return rest + 1;
    return rest && (!*rest || self->numbered_throughout) ? rest : text;
}

static bool repeats_header(const roster *self, const sheet_row *row) {
    for (int column = 0; self->header && column < self->header->cell_count; column++)
        if (strcmp(sheet_cell(self->list, row, column),
                   sheet_cell(self->list, self->header, column)) != 0)
            return false;
    return self->header != NULL;
}

/* NULL for a row that should hold a name. */
static const char *reason_to_skip(const roster *self, const sheet_row *row) {
    if (roster_is_decoration(self->list, row))
        return "not a name";
    if (row->line < self->layout->header_line)
        return "above the header";
    if (repeats_header(self, row))
        return "a header";
    return self->layout->left_out[row->line] ? "left out" : NULL;
}

static cc_status find_lone_name(const sheet *list, const sheet_row *row, char *out, cc_error *err) {
    for (int column = 0; column < row->cell_count; column++) {
        const char *cell = sheet_cell(list, row, column);
        if (!*cell || (row->filled_count > 1 && !roster_could_be_name(cell)))
            continue;
        if (*out)
            return cc_fail(err, CC_INVALID,
                           "line %d has more than one cell that could be the name; choose the "
                           "column, or add a header row with a Name column",
                           row->line);
        text_copy(out, NAME_TEXT_SIZE, cell);
    }
    return CC_OK;
}

/* Leaves `out` empty if the row has no name. */
static cc_status find_name(const roster *self, const sheet_row *row, char out[NAME_TEXT_SIZE],
                           cc_error *err) {
    *out = 0;
    for (int column = 0; self->header && column < row->cell_count; column++)
        if (column >= self->header->cell_count && *sheet_cell(self->list, row, column))
            return cc_fail(err, CC_INVALID, "line %d has more cells than the header", row->line);
    if (self->layout->column_count == 0)
        return find_lone_name(self->list, row, out, err);
    for (int i = 0; i < self->layout->column_count; i++) {
        const char *cell = sheet_cell(self->list, row, self->layout->columns[i]);
        size_t used = strlen(out);
        snprintf(out + used, NAME_TEXT_SIZE - used, "%s%s", used && *cell ? " " : "", cell);
    }
    return CC_OK;
}

static bool is_numbered_throughout(const roster *self) {
    int numbered = 0;
    for (int i = 0; i < self->list->row_count; i++) {
        const sheet_row *row = &self->list->rows[i];
        char name[NAME_TEXT_SIZE];
        if (reason_to_skip(self, row) || find_name(self, row, name, NULL) || !*name)
            continue;
        if (!after_number(name))
            return false;
        numbered++;
    }
    return numbered > 1;
}

static cc_status skip_row(const roster *self, const sheet_row *row, const char *why) {
    self->listener.on_skipped(self->listener.context, row->line,
                              sheet_first_filled_cell(self->list, row), why);
    return CC_OK;
}

static cc_status take_name(roster *self, const char *name, int line, cc_error *err) {
    player who;
    cc_error why;
    if (player_set_name(&who, name, &why))
        return cc_fail(err, CC_INVALID, "line %d: %s", line, why.message);
    uint64_t hash = text_folded_hash(who.name);
    for (int i = 0; i < self->count; i++) {
        if (self->hashes[i] == hash && text_equal_folded(self->found[i].name, who.name)) {
            self->listener.on_skipped(self->listener.context, line, who.name, "listed twice");
            return CC_OK;
        }
    }
    if (self->count == CC_MAX_ENTRANTS)
        return cc_fail(err, CC_INVALID, "line %d: a tournament holds at most %d entrants", line,
                       CC_MAX_ENTRANTS);
    self->hashes[self->count] = hash;
    self->found[self->count++] = who;
    self->listener.on_name(self->listener.context, line, who.name);
    return CC_OK;
}

static cc_status take_row(roster *self, const sheet_row *row, cc_error *err) {
    const char *why = reason_to_skip(self, row);
    if (why)
        return skip_row(self, row, why);
    char text[NAME_TEXT_SIZE];
    if (find_name(self, row, text, err))
        return CC_INVALID;
    const char *name = without_numbering(self, text);
    return *name ? take_name(self, name, row->line, err) : skip_row(self, row, "no name");
}

cc_status roster_read_names(const sheet *list, const roster_layout *layout,
                            roster_listener listener, cc_error *err) {
    roster self = {.list = list, .layout = layout, .listener = listener};
    for (int i = 0; i < list->row_count; i++)
        if (list->rows[i].line == layout->header_line)
            self.header = &list->rows[i];
    self.numbered_throughout = is_numbered_throughout(&self);
    bool failed = false;
    for (int i = 0; i < list->row_count && !(failed && self.count == CC_MAX_ENTRANTS); i++)
        failed |= take_row(&self, &list->rows[i], failed ? NULL : err) != CC_OK;
    if (failed)
        return CC_INVALID;
    return self.count ? CC_OK : cc_fail(err, CC_INVALID, "the list has no names in it");
}
