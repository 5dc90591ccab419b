#include "server/tournament/ledger/sheet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\uFEFF"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The length of the space that `text` starts with, or 0. */
static size_t space_length(const char *text) {
    static const char *const SPACES[] = {" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\uFEFF"};
    for (size_t i = 0; i < CC_COUNT_OF(SPACES); i++)
        if (starts_with(text, SPACES[i]))
            return strlen(SPACES[i]);
    return 0;
}

/* The quote that closes the cell opened at `text`, or NULL if the cell is not wholly in quotes. */
static const char *closing_quote(const char *text, const char *cell_ends) {
    if (*text != '"')
        return NULL;
    const char *quote = strchr(text + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    if (!quote)
        return NULL;
    const char *next = quote + 1 + strspn(quote + 1, " ");
    return !*next || strchr(cell_ends, *next) ? quote : NULL;
}

static void append_words(cc_buffer *cells, const char *from, const char *end, bool quoted) {
    size_t start = cells->size;
    bool after_space = false;
    while (from < end) {
        size_t space = space_length(from);
        if (space) {
            from += space;
        } else {
            if (after_space && cells->size > start)
                cc_buffer_byte(cells, ' ');
            cc_buffer_byte(cells, (uint8_t)*from);
            from += quoted && *from == '"' ? 2 : 1; /* within quotes, a quote is written twice */
        }
        after_space = space > 0;
    }
}

/* Adds the cell at `text` to the row, and returns where it ends. */
static const char *read_cell(sheet *self, sheet_row *row, const char *text) {
    const char cell_ends[] = {'\r', '\n', self->separator, 0};
    text += strspn(text, " ");
    const char *quote = closing_quote(text, cell_ends);
    const char *end = quote ? quote + strcspn(quote, cell_ends) : text + strcspn(text, cell_ends);
    if (row->cell_count == SHEET_MAX_COLUMNS)
        return end;
    size_t start = self->cells.size;
    append_words(&self->cells, quote ? text + 1 : text, quote ? quote : end, quote != NULL);
    row->filled_count += self->cells.size > start;
    row->cell_count++;
    cc_buffer_byte(&self->cells, 0);
    return end;
}

/* Moves *text to the next line. */
static cc_status read_row(sheet *self, int line, const char **text, cc_error *err) {
    if (line > SHEET_MAX_LINES)
        return cc_fail(err, CC_INVALID, "the list is over %d lines long", SHEET_MAX_LINES);
    sheet_row row = {.line = line, .start = self->cells.size};
    const char *end = read_cell(self, &row, *text);
    while (*end == self->separator && *end != '\n' && end - *text <= SHEET_MAX_LINE_BYTES)
        end = read_cell(self, &row, end + 1);
    if (end - *text > SHEET_MAX_LINE_BYTES)
        return cc_fail(err, CC_INVALID, "line %d is over %d bytes long", line,
                       SHEET_MAX_LINE_BYTES);
    if (row.filled_count > 0)
        self->rows[self->row_count++] = row;
    end += *end == '\r';
    *text = end + (*end == '\n');
    return self->cells.failed ? cc_out_of_memory(err) : CC_OK;
}

cc_status sheet_read(const char *text, char separator, sheet **out, cc_error *err) {
    assert(separator);
    sheet *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->separator = separator;
    if (starts_with(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    cc_status status = CC_OK;
    for (int line = 1; !status && *text; line++)
        status = read_row(self, line, &text, err);
    if (status) {
        sheet_destroy(self);
        *out = NULL;
    }
    return status;
}

void sheet_destroy(sheet *self) {
    if (self)
        cc_buffer_free(&self->cells);
    free(self);
}

const char *sheet_cell(const sheet *self, const sheet_row *row, int column) {
    if (column >= row->cell_count)
        return "";
    const char *cell = cc_buffer_text(&self->cells) + row->start;
    for (; column > 0; column--)
        cell += strlen(cell) + 1;
    return cell;
}

const char *sheet_first_filled_cell(const sheet *self, const sheet_row *row) {
    assert(row->filled_count > 0);
    const char *cell = sheet_cell(self, row, 0);
    while (!*cell)
        cell++;
    return cell;
}

/* Trailing tabs and spaces do not count. */
static int count_lines_with(const char *text, char mark) {
    int count = 0;
    while (*text) {
        size_t length = strcspn(text, "\r\n"), used = length;
        while (used > 0 && strchr(" \t", text[used - 1]))
            used--;
        count += memchr(text, mark, used) != NULL;
        text += length + strspn(text + length, "\r\n");
    }
    return count;
}

/* Names have bars in them too, so it takes the rule under a Markdown header. */
static bool is_markdown_table(const char *text) {
    return strstr(text, "|---") || strstr(text, "| ---") || strstr(text, "|:--") ||
           strstr(text, "| :--");
}

char sheet_likeliest_separator(const char *text) {
    if (count_lines_with(text, '\t') > 0) /* no name has one */
        return '\t';
    if (is_markdown_table(text))
        return '|';
    int semicolons = count_lines_with(text, ';');
    return semicolons > 0 && semicolons >= count_lines_with(text, ',') ? ';' : ',';
}
