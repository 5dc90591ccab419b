/* The names in a pasted list (docs/reference/formats.md). A layout says where they are. The
 * organiser gives one, or roster_layout.c proposes one from the headings. */
#pragma once

#include "server/tournament/ledger/sheet.h"

enum { ROSTER_MAX_NAME_COLUMNS = 2 };

typedef struct {
    int header_line; /* 0 if there is none */
    /* Their cells are joined. With none, the name is each row's one cell that could be a name. */
    int column_count, columns[ROSTER_MAX_NAME_COLUMNS];
    bool left_out[SHEET_MAX_LINES + 1]; /* by line */
} roster_layout;

typedef struct {
    void (*on_name)(void *context, int line, const char *name);
    void (*on_skipped)(void *context, int line, const char *text, const char *why);
    void *context;
} roster_listener;

/* Cuts `text` at `separator` or, if that is 0, at the one that suits it best. */
cc_status roster_read_sheet(const char *text, char separator, sheet **out, cc_error *err);
/* Always fills in `out`. CC_INVALID, with the line, if another layout is just as likely. */
cc_status roster_propose_layout(const sheet *list, roster_layout *out, cc_error *err);
/* Each name is fit for a player, and comes once. Every row that can be read is reported, and a
 * failure names the first that cannot. */
cc_status roster_read_names(const sheet *list, const roster_layout *layout,
                            roster_listener listener, cc_error *err);

/* False for a number, a date or an email address. */
bool roster_could_be_name(const char *cell);
/* A code fence, or a rule drawn under a heading. */
bool roster_is_decoration(const sheet *list, const sheet_row *row);
