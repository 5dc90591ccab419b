/* Proposes a layout for a pasted list. The header is the first of the top rows that has a heading
 * for names. "Player" can be a nickname too, so a heading with rows above it must stand out from
 * them; where it is open to doubt, the proposal fails and the organiser decides. */
#include <stdlib.h>
#include <string.h>

#include "server/base/text.h"
#include "server/tournament/ledger/roster.h"

enum { HEADER_SEARCH_ROWS = 6, HEADING_SIZE = 128 };

/* Best first: where a sheet has several, a nickname is what goes on the screen. */
typedef enum {
    HEADING_NICKNAME,
    HEADING_ROLE, /* such as "Player" */
    HEADING_NAME,
    HEADING_FIRST_NAME,
    HEADING_LAST_NAME,
    HEADING_MENTION, /* any other text about a name, such as "Team name" */
    HEADING_NONE,
} heading_kind;

/* Each list starts and ends with a bar. */
static const char NICKNAME_HEADINGS[] =
    "|nickname|gamertag|gamer tag|display name|username|user name|screen name|in-game name|"
    "in game name|discord name|discord username|twitch name|";
static const char *const HEADINGS[] = {
    [HEADING_NICKNAME] = NICKNAME_HEADINGS,
    [HEADING_ROLE] = "|player|participant|entrant|handle|",
    [HEADING_NAME] = "|name|player name|full name|real name|",
    [HEADING_FIRST_NAME] = "|first name|firstname|given name|forename|",
    [HEADING_LAST_NAME] = "|last name|lastname|family name|surname|",
};

static bool is_listed(const char *text, const char *list) {
    size_t length = strlen(text);
    for (const char *item = list + 1; *item; item += strcspn(item, "|") + 1)
        if (length == strcspn(item, "|") && strncmp(item, text, length) == 0)
            return true;
    return false;
}

/* The cell without letter case or closing punctuation. */
static void fold_label(const char *cell, char out[HEADING_SIZE]) {
    char *folded = text_fold(cell);
    text_copy(out, HEADING_SIZE, folded ? folded : "");
    free(folded);
    for (size_t length = strlen(out); length > 0 && strchr(":?* ", out[length - 1]); length--)
        out[length - 1] = 0;
}

static bool has_word_for_name(const char *label) {
    char words[HEADING_SIZE], *rest = words;
    text_copy(words, sizeof words, label);
    for (const char *word; (word = strsep(&rest, " ()/?"));)
        if (is_listed(word, "|name|nickname|username|gamertag|"))
            return true;
    return false;
}

static heading_kind kind_of_heading(const char *cell) {
    char label[HEADING_SIZE];
    fold_label(cell, label);
    size_t length = strlen(label);
    if (length > 0 && label[length - 1] == 's')
        label[length - 1] = 0;
    const char *your = strstr(label, "your "); /* a form asks "What is your name?" */
    for (heading_kind kind = 0; kind < CC_COUNT_OF(HEADINGS); kind++)
        if (is_listed(your ? your + strlen("your ") : label, HEADINGS[kind]))
            return kind;
    return has_word_for_name(label) ? HEADING_MENTION : HEADING_NONE;
}

/* The first column of each kind of heading in one row. */
typedef struct {
    int columns[HEADING_NONE + 1], counts[HEADING_NONE + 1];
    heading_kind best;
    bool has_values; /* numbers, dates or email addresses */
} headings;

static headings read_headings(const sheet *list, const sheet_row *row) {
    headings found = {.best = HEADING_NONE};
    for (int column = 0; column < row->cell_count; column++) {
        const char *cell = sheet_cell(list, row, column);
        heading_kind kind = kind_of_heading(cell);
        if (found.counts[kind]++ == 0)
            found.columns[kind] = column;
        if (kind < found.best)
            found.best = kind;
        found.has_values |= *cell && strcmp(cell, "#") != 0 && !roster_could_be_name(cell);
    }
    return found;
}

/* Those of the rows before `row` that could be titles or players. */
typedef struct {
    int count, widest;
} rows_above;

static rows_above look_above(const sheet *list, const sheet_row *row) {
    rows_above above = {0};
    for (const sheet_row *each = list->rows; each < row; each++) {
        if (roster_is_decoration(list, each))
            continue;
        above.count++;
        if (each->filled_count > above.widest)
            above.widest = each->filled_count;
    }
    return above;
}

/* By a colon, a plural, more cells than the rows above, or a wider gap above it than below. */
static bool stands_out(const sheet *list, const sheet_row *row, const char *heading) {
    bool is_last = row == &list->rows[list->row_count - 1];
    return strchr(":sS", heading[strlen(heading) - 1]) ||
           row->filled_count > look_above(list, row).widest ||
           (!is_last && row->line - row[-1].line > row[1].line - row->line);
}

typedef enum { IS_NO_HEADER, IS_HEADER, MAY_BE_HEADER } header_verdict;

static header_verdict judge_row(const sheet *list, const sheet_row *row, const headings *found) {
    bool could_be_player = found->best == HEADING_ROLE || found->best == HEADING_MENTION;
    if (found->best == HEADING_NONE || (could_be_player && found->has_values))
        return IS_NO_HEADER;
    int above = look_above(list, row).count;
    if (found->best == HEADING_MENTION && row->filled_count == 1)
        return above == 0 ? MAY_BE_HEADER : IS_NO_HEADER;
    if (above == 0 || stands_out(list, row, sheet_cell(list, row, found->columns[found->best])))
        return IS_HEADER;
    /* One row above is likely a title, and more are likely players. */
    if (could_be_player)
        return above == 1 ? MAY_BE_HEADER : IS_NO_HEADER;
    return above == 1 || row->filled_count > 1 ? IS_HEADER : MAY_BE_HEADER;
}

typedef struct {
    const sheet_row *row; /* NULL if there is none */
    headings found;
    bool certain;
} header;

static header find_header(const sheet *list) {
    header doubtful = {0};
    for (int i = 0; i < list->row_count && i < HEADER_SEARCH_ROWS; i++) {
        header candidate = {&list->rows[i], read_headings(list, &list->rows[i]), true};
        header_verdict verdict = judge_row(list, candidate.row, &candidate.found);
        if (verdict == IS_HEADER)
            return candidate;
        if (verdict == MAY_BE_HEADER && !doubtful.row)
            doubtful = (header){candidate.row, candidate.found, false};
    }
    return doubtful;
}

/* The number of cells in the header that `separator` gives, or 0. */
static int header_width(const char *text, char separator) {
    sheet *list;
    if (sheet_read(text, separator, &list, NULL))
        return 0;
    header top = find_header(list);
    int width = top.certain ? top.row->cell_count : 0;
    sheet_destroy(list);
    return width;
}

/* The one that cuts a header into the most cells, or without a header the likeliest. */
static char choose_separator(const char *text) {
    char best = sheet_likeliest_separator(text);
    int widest = best == '|' ? header_width(text, best) : 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        int width = header_width(text, *separator);
        if (width > widest) {
            widest = width;
            best = *separator;
        }
    }
    return best;
}

cc_status roster_read_sheet(const char *text, char separator, sheet **out, cc_error *err) {
    *out = NULL;
    if (!text_is_utf8(text_span(text)))
        return cc_fail(err, CC_INVALID, "the list is not UTF-8 text");
    return sheet_read(text, separator ? separator : choose_separator(text), out, err);
}

/* "Total" beside a figure, or "Total: 12". */
static bool is_total(const sheet *list, const sheet_row *row) {
    char label[HEADING_SIZE];
    fold_label(sheet_first_filled_cell(list, row), label);
    char *colon = strchr(label, ':');
    if (colon)
        *colon = 0;
    return (colon || row->filled_count > 1) &&
           is_listed(label, "|total|totals|grand total|subtotal|sum|");
}

cc_status roster_propose_layout(const sheet *list, roster_layout *out, cc_error *err) {
    *out = (roster_layout){0};
    if (list->row_count == 0)
        return CC_OK;
    const sheet_row *last = &list->rows[list->row_count - 1];
    while (last > list->rows && roster_is_decoration(list, last))
        last--;
    out->left_out[last->line] = is_total(list, last);

    header top = find_header(list);
    if (!top.row)
        return CC_OK;
    const headings *found = &top.found;
    out->header_line = top.row->line;
    out->columns[out->column_count++] = found->columns[found->best];
    if (found->best == HEADING_FIRST_NAME && found->counts[HEADING_LAST_NAME] > 0)
        out->columns[out->column_count++] = found->columns[HEADING_LAST_NAME];
    if (!top.certain)
        return cc_fail(err, CC_INVALID, "line %d could be a header or a player; say which it is",
                       top.row->line);
    if (found->best == HEADING_MENTION && found->counts[HEADING_MENTION] > 1)
        return cc_fail(err, CC_INVALID, "line %d heads several columns of names; choose one",
                       top.row->line);
    return CC_OK;
}
