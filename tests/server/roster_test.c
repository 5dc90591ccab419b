#include "core/base/buffer.h"
#include "server/tournament/ledger/roster.h"
#include "tests/support/test.h"

static void add_name(void *names, int line, const char *name) {
    (void)line;
    cc_buffer_printf(names, "%s|", name);
}

static void ignore(void *names, int line, const char *text, const char *why) {
    (void)names;
    (void)line;
    assert_true(*text && *why);
}

/* `wanted` is the names, each followed by a bar, or a part of the refusal. */
static void expect(const char *text, cc_status status, const char *wanted) {
    cc_buffer names = {0};
    cc_error err;
    sheet *list;
    roster_layout layout;
    cc_status got = roster_read_sheet(text, 0, &list, &err);
    if (!got)
        got = roster_propose_layout(list, &layout, &err);
    if (!got)
        got = roster_read_names(list, &layout, (roster_listener){add_name, ignore, &names}, &err);
    sheet_destroy(list);
    assert_int_equal(got, status);
    if (status)
        assert_contains(err.message, wanted);
    else
        assert_string_equal(cc_buffer_text(&names), wanted);
    cc_buffer_free(&names);
}

static void every_way_of_writing_a_list_gives_the_same_names(void **state) {
    static const char *const LISTS[] = {
        "Ada\nZoë K\nNick\n",
        "\uFEFFAda\r\nZoë K\r\nNick",
        "Ada\rZoë K\rNick\r",
        "\n\n  Ada \t\n\nZoë\u00A0 K\n\tNick\n \n",
        "1. Ada\n2) Zoë K\n#3 Nick\n",
        "- Ada\n* Zoë K\n\u2022 Nick\n",
        "1\tAda\t1510\n2\tZoë K\t1490\n3\tNick\tnick@example.com\n",
        "\"Ada\"\n \"Zoë K\" \n\"Nick\"\n",
        "Players:\nAda\nZoë K\nada\nNick\n",
        "Friday Cup, 2026\n\nSeed;NAME;Club\n1;Ada;North, East\n2;Zoë K;\n;;\n3;Nick;South\n",
        "Name,Nickname,Notes\nA. L.,Ada,\"two\nlines\"\nZ,Zoë K,\nName,Nickname,Notes\nN,Nick\n",
        "Ada,\nZoë K,\nNick,\n",
        "sep=;\nName;Club\nAda;x\nZoë K;y\nNick;z\n",
        "1.Ada\n2.Zoë K\n3.Nick",
        "Ada\nZoë K\nZOË K\nNick",
        "Ada\nZoe\u0308 K\nNick",
        "Friday Cup\nName\nAda\nZoë K\nNick",
        "Friday Cup\n3 March\n\nPlayer\nAda\nZoë K\nNick",
        "Name,Paid\nAda,2\nZoë K,2\nNick,2\nTOTAL,6",
        "Ada\nZoë K\nNick\nTotal: 3",
        "```text\nName\n----\nAda\nZoë K\nNick\n```",
        "| # | Player |\n|---|---|\n| 1 | Ada |\n| 2 | Zoë K |\n| 3 | Nick |",
        "Twitch name\nAda\nZoë K\nNick",
        "Time,Team name,What is your nickname?\n9:00,N,Ada\n9:05,N,Zoë K\n9:06,S,Nick",
        "Time,Name on the stream\n9:00,Ada\n9:05,Zoë K\n9:06,Nick",
        "2/1/2026 9:00,Ada\n2/1/2026 9:05,Zoë K\n2/1/2026 9:06,Nick",
        "Last name\tFirst name\n\tAda\nK\tZoë\n\tNick",
    };
    (void)state;
    for (size_t i = 0; i < CC_COUNT_OF(LISTS); i++)
        expect(LISTS[i], CC_OK, "Ada|Zoë K|Nick|");
}

static void names_that_look_like_something_else_are_kept(void **state) {
    (void)state;
    expect("007\n2Pac\n3.14\n\"Lee, Jo\"\n\"Big\" Al\n\"a \"\"b\"\"\"", CC_OK,
           "007|2Pac|3.14|Lee, Jo|\"Big\" Al|a \"b\"|");
    expect("Name\nLee, Jo\nLee, Al\n", CC_OK, "Lee, Jo|Lee, Al|");
    expect("Al\nJo\nPlayer\nNo Name\nTotal", CC_OK, "Al|Jo|Player|No Name|Total|");
    expect("Al,1500\nPlayer,1400", CC_OK, "Al|Player|");
    expect("Name\n7.Up\nPlayer\nTSM | Jo", CC_OK, "7.Up|Player|TSM | Jo|");
}

static void what_is_unclear_or_too_big_is_refused_by_line(void **state) {
    (void)state;
    expect("Ada\nLee, Jo\n", CC_INVALID, "line 2 has more than one cell");
    expect("Ada\tLovelace\n", CC_INVALID, "line 1 has more than one cell");
    expect("Name,Club\nLee, Jo,North\n", CC_INVALID, "line 2 has more cells than the header");
    expect("Ada\r\n\r\nA name that goes on and on\r\n", CC_INVALID,
           "line 3: a name must be 1 to 20");
    expect("Al\nPlayer\nJo", CC_INVALID, "line 2 could be a header or a player");
    expect("Al\nJo\nName\nCy", CC_INVALID, "line 3 could be a header or a player");
    expect("Steam name\nJo", CC_INVALID, "line 1 could be a header or a player");
    expect("Team name,Steam name\nN,Jo", CC_INVALID, "line 1 heads several columns");
    expect("Name\n\n", CC_INVALID, "no names");
    expect("Zo\xEB", CC_INVALID, "UTF-8");

    cc_buffer text = {0};
    for (int i = 0; i < 513; i++)
        cc_buffer_printf(&text, "Miner %d\n", i);
    expect(cc_buffer_text(&text), CC_INVALID, "line 513: a tournament holds at most 512");
    cc_buffer_clear(&text);
    for (int i = 0; i < SHEET_MAX_LINE_BYTES; i++)
        cc_buffer_printf(&text, "x,");
    expect(cc_buffer_text(&text), CC_INVALID, "line 1 is over");
    cc_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_a_list_gives_the_same_names),
        cmocka_unit_test(names_that_look_like_something_else_are_kept),
        cmocka_unit_test(what_is_unclear_or_too_big_is_refused_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
