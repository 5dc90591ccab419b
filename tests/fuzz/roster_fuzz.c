#include <string.h>

#include "core/tournament/bracket.h"
#include "server/base/player.h"
#include "server/tournament/ledger/roster.h"
#include "tests/fuzz/fuzz.h"

typedef struct {
    int names, rows, last_line;
} rows_told;

static void check_row(void *context, int line, const char *text, const char *why) {
    rows_told *told = context;
    require(line > told->last_line && *text && *why && text_is_utf8(text_span(text)));
    told->last_line = line;
    told->rows++;
}

static void check_name(void *context, int line, const char *name) {
    player who;
    check_row(context, line, name, "entered");
    require(text_restore_line(name, PLAYER_NAME_LIMIT, "a name", who.name, NULL) == CC_OK);
    require(++((rows_told *)context)->names <= CC_MAX_ENTRANTS);
}

/* No row of a list that is accepted goes unmentioned. */
static void read_names(const sheet *list, const roster_layout *layout) {
    rows_told told = {0};
    if (!roster_read_names(list, layout, (roster_listener){check_name, check_row, &told}, NULL))
        require(told.rows == list->row_count && told.names > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cc_buffer text = {0};
    cc_buffer_append(&text, data, size);
    sheet *list;
    if (roster_read_sheet(cc_buffer_text(&text), 0, &list, NULL) == CC_OK) {
        roster_layout layout;
        roster_propose_layout(list, &layout, NULL);
        read_names(list, &layout);
        int any = (int)size; /* as an organiser might give it */
        read_names(list, &(roster_layout){any % 3, 2, {any % 4, any % 5}, {0}});
    }
    sheet_destroy(list);
    cc_buffer_free(&text);
    return 0;
}
