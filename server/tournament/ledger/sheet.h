/* Pasted text, cut into rows and cells as a spreadsheet would cut it. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

enum { SHEET_MAX_LINES = 2000, SHEET_MAX_LINE_BYTES = 4000, SHEET_MAX_COLUMNS = 64 };

/* As a separator: every line is one cell. */
enum { SHEET_NO_SEPARATOR = '\n' };

typedef struct {
    int line; /* from 1; a line break inside quotes does not count */
    int cell_count, filled_count;
    size_t start; /* of its first cell, in the sheet's `cells` */
} sheet_row;

typedef struct {
    char separator;
    int row_count;
    sheet_row rows[SHEET_MAX_LINES]; /* all but the blank ones */
    cc_buffer cells;                 /* each followed by a NUL */
} sheet;

/* `text` is UTF-8. Cells lose their quotes, and keep one plain space between words. */
cc_status sheet_read(const char *text, char separator, sheet **out, cc_error *err);
void sheet_destroy(sheet *self);
/* Columns count from 0. Past the end of the row the cell is empty. */
const char *sheet_cell(const sheet *self, const sheet_row *row, int column);
const char *sheet_first_filled_cell(const sheet *self, const sheet_row *row);
/* The separator that the most lines have. */
char sheet_likeliest_separator(const char *text);
