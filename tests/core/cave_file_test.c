#include <stdio.h>
#include <string.h>

#include "core/cave/element_names.h"
#include "core/cave/grid.h"
#include "core/cave/limits.h"
#include "core/cave/looks.h"
#include "core/cave/write.h"
#include "tests/support/sample_caves.h"
#include "tests/support/test.h"

#define FILE_OF(caves) "[BDCFF]\nVersion=0.5\n[game]\n" caves "[/game]\n[/BDCFF]\n"
/* The keys start on line 5. */
#define TINY(keys) FILE_OF("[cave]\n" keys "Size=4 1\n[map]\nPd.X\n[/map]\n[/cave]\n")
#define DRAWN(size, objects)                                                                       \
    FILE_OF("[cave]\nSize=" size "\nInitialBorder=DIRT\n[objects]\n" objects                       \
            "[/objects]\n[/cave]\n")

/* What the latest load gave. */
static cc_cave_set *set;
static cc_buffer warned, text;
static cc_error err;

static void note_warning(void *context, int line, const char *message) {
    cc_buffer_printf(context, "%d: %s\n", line, message);
}

static cc_status read_bytes(cc_span bytes) {
    cc_cave_set_destroy(set);
    cc_buffer_clear(&warned);
    return cc_cave_set_read(bytes, &(cc_warnings){note_warning, &warned}, &set, &err);
}

static cc_status read_text(const char *file) {
    return read_bytes((cc_span){(const uint8_t *)file, strlen(file)});
}

static const cc_cave *load(const char *file) {
    assert_ok(read_text(file));
    return set->caves;
}

static const char *written(void) {
    cc_buffer_clear(&text);
    assert_ok(cc_cave_set_write(set, true, &text, &err));
    return cc_buffer_text(&text);
}

static const char *canonical(const cc_cave *cave) {
    cc_buffer_clear(&text);
    cc_cave_write_canonical(cave, &text);
    return cc_buffer_text(&text);
}

/* The top left corner of the starting grid, with | between rows. */
static const char *corner(const cc_cave *cave, int level, int width, int height) {
    static uint8_t cells[256 * 256];
    assert_ok(cc_cave_start(cave, level, 0, cells, NULL, &err));
    cc_buffer_clear(&text);
    for (int y = 0; y < height; y++) {
        if (y > 0)
            cc_buffer_byte(&text, '|');
        for (int x = 0; x < width; x++)
            cc_buffer_byte(&text, cc_element_map_char(cells[y * cave->width + x]));
    }
    return cc_buffer_text(&text);
}

static const char *repeated(const char *before, const char *middle, int times, const char *after) {
    cc_buffer_clear(&text);
    cc_buffer_printf(&text, "%s", before);
    for (int i = 0; i < times; i++)
        cc_buffer_append(&text, middle, strlen(middle));
    cc_buffer_printf(&text, "%s", after);
    return cc_buffer_text(&text);
}

static int release(void **state) {
    (void)state;
    cc_cave_set_destroy(set);
    cc_buffer_free(&warned);
    cc_buffer_free(&text);
    return 0;
}

static void keys_reach_their_fields(void **state) {
    (void)state;
    const cc_cave *cave = load(SAMPLE_BDCFF);
    assert_string_equal(cc_buffer_text(&warned), "");
    assert_string_equal(set->story, "Two lines\nand a \\ too");
    assert_int_equal(set->max_lives, 7);
    assert_string_equal(cave->hint, "Go right.");
    assert_int_equal(cave->window.x2, 6);
    assert_int_equal(cave->colors[3], 0x102030);
    assert_int_equal(cave->settings.cave_time[4], 20);
    assert_int_equal(cave->settings.scheduling, CC_SCHEDULING_CRDR7);
    assert_int_equal(cave->settings.amoeba.threshold[0], 8);
    assert_false(cave->settings.slime_predictable);
    assert_int_equal(cc_cave_look(cave, CC_DIRT, CC_CLASSIC_COUNT), CC_WALL);
    assert_int_equal(cave->replays[0].seed, 4000000000U);
    assert_int_equal(cave->replays[0].moves.ticks, 37);
    assert_false(cave[1].replays[0].has_result);
}

static void objects_draw_their_shapes(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {DRAWN("5 3", "Line=4 2 0 0 WALL\n"), "w....|.ww..|...ww"},
        {DRAWN("5 3", "FillRect=3 2 0 0 WALL SPACE\n"), "wwww.|w  w.|wwww."},
        {DRAWN("5 3", "Raster=0 0 3 2 2 2 WALL\n"), "w.w.w|.....|w.w.w"},
        {DRAWN("5 3", "Point=1 1 WALL\nAdd=1 0 WALL WALL\n"), ".....|.wwww|....."},
        {DRAWN("5 3", "Point=1 1 WALL\nAddBackward=1 0 WALL WALL\n"), ".....|.ww..|....."},
        {DRAWN("5 3", "Line=2 0 2 2 WALL\nFloodFill=0 0 SPACE DIRT\n"), "  w..|  w..|  w.."},
        {DRAWN("5 3", "Line=2 0 2 2 WALL\nBoundaryFill=4 0 SPACE WALL\n"), "..w  |..w  |..w  "},
        {DRAWN("5 3", "Point=0 0 WALL\nCopyPaste=0 0 1 1 3 1 mirror flip\n"), "w....|.....|....w"},
        {DRAWN("5 3", "Point=5 0 WALL\n[Level=2]\nPoint=0 0 WALL\n"), ".....|.....|....."},
        {DRAWN("5 3\nEngine=BD1", "Point=5 0 WALL\n"), ".....|w....|....."},
    };
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        assert_string_equal(corner(load(CASES[i][0]), 1, 5, 3), CASES[i][1]);
    }
}

static void c64_bytes_load_by_their_content(void **state) {
    (void)state;
    assert_ok(read_bytes(SAMPLE_C64));
    assert_string_equal(set->caves->name, "Cave B");
    assert_int_equal(set->caves->settings.cave_time[4], 50);
    assert_string_equal(corner(set->caves, 1, 12, 5),
                        "WWWWWWWWWWWW|WP..d...X...|W..d.www.MMM|W.d..wcw.M.M|W....www.MMM");
    for (size_t size = 1; size < SAMPLE_C64.size; size++) {
        assert_int_equal(read_bytes((cc_span){SAMPLE_C64.bytes, size}), CC_INVALID);
        assert_contains(err.message, "ends in the middle");
    }
}

static void writing_loses_nothing(void **state) {
    (void)state;
    cc_cave before[3];
    load(SAMPLE_BDCFF);
    for (int i = 0; i < 3; i++)
        assert_ok(cc_cave_copy(&before[i], &set->caves[i], true, &err));
    static const char *const KEPT[] = {"WWW=none\n",
                                       "AcidProperties=DIRT 0.5\n",
                                       "=TREACLE\n",
                                       "WgX\n",
                                       "17 Sample\n",
                                       "CheckSum=-5\n",
                                       "Movements=.30 r2 ur F D2 .k\n",
                                       "Story=Two lines\\nand a \\\\ too\n"};
    for (size_t i = 0; i < CC_COUNT_OF(KEPT); i++)
        assert_contains(written(), KEPT[i]);
    load(written());
    for (int i = 0; i < 3; i++) {
        cc_buffer expected = {0};
        cc_cave_write_canonical(&before[i], &expected);
        assert_string_equal(canonical(&set->caves[i]), cc_buffer_text(&expected));
        assert_int_equal(set->caves[i].replay_count, before[i].replay_count);
        cc_buffer_free(&expected);
        cc_cave_free(&before[i]);
    }
}

static void both_meanings_of_magic_wall_time_zero_survive(void **state) {
    (void)state;
    static const char *const FILES[] = {
        TINY("MagicWallTime=0\nMagicWallProperties.zeroisinfinite=false\n"),
        TINY("MagicWallTime=0\n")};
    for (int infinite = 0; infinite < 2; infinite++) {
        load(FILES[infinite]);
        const cc_cave_settings *settings = &load(written())->settings;
        assert_int_equal(settings->magic_wall_time[4], 0);
        assert_int_equal(settings->magic_zero_is_infinite, infinite);
    }
}

static void an_unknown_element_is_named_and_refused(void **state) {
    (void)state;
    const cc_cave *caves = load(SAMPLE_BDCFF);
    assert_true(caves[1].playable);
    assert_string_equal(caves[2].reason, "unsupported element TREACLE");
    uint8_t cells[5];
    assert_int_equal(cc_cave_start(&caves[2], 1, 0, cells, NULL, &err), CC_UNSUPPORTED);
    assert_contains(load(TINY("Effect=DIAMONDfallingeffect Treacle\n"))->reason, "TREACLE");
    assert_true(load(TINY("Effect=AMOEBABOULDEReffect TREACLE\n"))->playable);
}

static void files_as_people_save_them_are_the_same(void **state) {
    (void)state;
    static const char *const FILES[] = {
        "[BDCFF]\n[cave]\nName=\xc3\x89t\xc3\xa9\nSize=4 1\nCaveTime=9 "
        "8\n[map]\nPd.X\n[/map]\n[/cave]\n",
        "\xef\xbb\xbf[bdcff]\r\n[CAVE]\r\nNAME=\xc3\x89t\xc3\xa9\r\nsize=4 1\r\ncavetime=9 "
        "8\r\n[Map]\r\nPd.X\r\n[/MAP]\r\n[/cave]",
        "\nMy caves\n[draft]\n\n[BDCFF] \n [cave]\nName = \xc3\x89t\xc3\xa9 \n\tSize\t=\t4  "
        "1\nCaveTime=9\t8\n[map]\n\nPd.X \n  [/map]\n[/cave]\n",
        "[BDCFF]\r[cave]\rName=\xc3\x89t\xc3\xa9\rSize=4 1\rCaveTime=9 "
        "8\r[map]\rPd.X\r[/map]\r[/cave]\r",
    };
    for (size_t i = 0; i < CC_COUNT_OF(FILES); i++) {
        const cc_cave *cave = load(FILES[i]);
        assert_string_equal(cc_buffer_text(&warned), "");
        assert_string_equal(cave->name, "\xc3\x89t\xc3\xa9");
        assert_string_equal(canonical(cave),
                            "cavecast cave 1\nSize=4 1\nCaveTime=9 8\nCaveScheduling=ms\nPd.X\n");
    }
    assert_int_equal(load(TINY("CaveTime=9\302\2408\n"))->settings.cave_time[1], 8);
    assert_string_equal(load(TINY("Name=Caf\xe9\n"))->name, "Caf\xef\xbf\xbd");
}

static void what_is_ignored_is_warned_of(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {TINY("CaveTime=50 6o\n"), "5: CaveTime: ignored \"6o\""},
        {TINY("PushingBoulderProb=0,5\n"), "5: PushingBoulderProb: ignored \"0,5\""},
        {TINY("DiamondValue=1 2 3\n"), "5: DiamondValue: ignored the extra value"},
        {TINY("CaveTiem=5\n"), "did you mean CaveTime?"},
        {TINY("Effect=EXPLOSIONefect DIRT\n"), "did you mean EXPLOSIONEffect?"},
        {TINY("CaveTime 5\n"), "5: ignored \"CaveTime 5\", which is not Key=value"},
        {TINY("Point=1 1 WALL\n"), "5: Point: ignored, as it is outside [objects]"},
        {TINY("Name=\xff\n"), "5: Name: replaced bytes that are not UTF-8"},
        {TINY("[mpa]\n"), "5: ignored the unknown tag [mpa]"},
        {TINY("[demo]\nr x r\n[/demo]\n"), "6: \"x\" is not a movement"},
        {DRAWN("3 3", "Point=1 WALL\n"), "8: Point: ignored, as it is not: x y element"},
        {DRAWN("3 3", "Point=1 1 OUTBOX\n"), "4: cave 1 has no entrance\n"},
        {DRAWN("3 3", "[Level=1,2,4,5]\nPoint=1 1 OUTBOX\n"), "4: cave 1 has no exit on level 3"},
        {FILE_OF("[cave]\nSize=3 1\n[map]\nPX\n"),
         "7: the map row has 2 cells but the cave is 3 wide"},
        {FILE_OF("[cave]\nSize=2 2\n[map]\nPX\n"), "6: the map has 1 rows but the cave is 2 high"},
        {"[cave]\nSize=2 1\n", "2: the file ends inside a [cave]"},
        {"; nothing came of it\n", "1: the set has no caves"},
    };
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        load(CASES[i][0]);
        assert_contains(cc_buffer_text(&warned), CASES[i][1]);
    }
}

static void other_files_are_refused_with_the_cause(void **state) {
    (void)state;
    assert_int_equal(read_text(""), CC_INVALID);
    assert_int_equal(read_text("[settings]\nvolume=3\n"), CC_INVALID);
    assert_contains(err.message, "no [cave]");
    assert_int_equal(read_bytes((cc_span){(const uint8_t *)"\xff\xfe[\0c\0", 6}), CC_INVALID);
    assert_contains(err.message, "UTF-16");
    assert_null(set);
}

static void a_cave_past_a_limit_is_refused_alone(void **state) {
    (void)state;
    static const struct {
        const char *start, *line;
        int times;
        const char *reason;
    } CASES[] = {
        {"[cave]\n", "Size=257 99999999\n", 1, "256 by 256"},
        {"[cave]\n[objects]\n", "Point=1 4097 WALL\n", 1, "4096"},
        {"[cave]\n[objects]\n", "Point=1 1 WALL\n", CC_MAX_OBJECTS + 1, "10000 objects"},
        {"[cave]\n[objects]\n", "Raster=0 0 4096 4096 -4096 -4096 WALL\n", 9000, "cells visited"},
        {"[cave]\nSize=256 256\n[objects]\n", "FloodFill=1 1 DIRT DIRT\n", 5000, "cells visited"},
    };
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        const cc_cave *caves =
            load(repeated(CASES[i].start, CASES[i].line, CASES[i].times, "[cave]\n"));
        assert_contains(caves[0].reason, CASES[i].reason);
        assert_true(caves[1].playable);
    }
    load("[cave]\nSize=300 300\n");
    assert_int_equal(cc_cave_set_write(set, true, &text, &err), CC_LIMIT);
    const cc_cave *largest =
        load(DRAWN("256 256", "Maze=0 0 255 255 1 1 50 1 1 1 1 1 WALL SPACE perfect\n"));
    assert_string_equal(corner(largest, 1, 1, 1), " ");
}

static void a_file_past_a_limit_is_refused(void **state) {
    (void)state;
    assert_int_equal(read_text(repeated("", "[cave]\n", CC_MAX_CAVES + 1, "")), CC_LIMIT);
    assert_int_equal(read_text(repeated("", "[cave]\nSize=256 256\n[map]\n", 400, "")), CC_LIMIT);
    assert_int_equal(
        read_text(repeated("", "[cave]\n[objects]\nFillRect=0 0 999 999 WALL\n", 30, "")),
        CC_LIMIT);
    assert_int_equal(read_text(repeated("[cave]\n", "[demo]\n", CC_MAX_REPLAYS + 1, "")), CC_LIMIT);
    assert_int_equal(read_text("[cave]\n[demo]\nr1000000 l\n"), CC_LIMIT);
    assert_contains(err.message, "line 3: movements are longer");
}

#define OTHER_KEYS                                                                                 \
    "TargetFps=8.33\nNoTimeLimit=true\nKrisszSlimePermeability=8\nRockfordBirthTime=10\n"          \
    "AmoebaLimit=3\n"
#define OOZING(keys) FILE_OF("[cave]\n" keys "Size=4 1\n[map]\nPasX\n[/map]\n[/cave]\n")

static void other_engines_keys_are_followed(void **state) {
    (void)state;
    static const char FOLLOWED[] =
        "cavecast cave 1\nSize=4 1\nCaveTime=99999\nTimeValue=0\nCaveScheduling=ms\nFrameTime=120\n"
        "HatchingDelay=10\nAmoebaThreshold=0.75 0.75 0.75 0.75 0.75\nSlimePermeabilityC64=255\n"
        "PasX\n";
    assert_string_equal(canonical(load(OOZING("CaveTime=5\n" OTHER_KEYS))), FOLLOWED);
    assert_string_equal(canonical(load(written())), FOLLOWED);
    assert_string_equal(cc_buffer_text(&warned), "");
    assert_string_equal(
        canonical(load(FILE_OF(OTHER_KEYS "[cave]\nSize=4 1\n[map]\nPasX\n[/map]\n[/cave]\n"))),
        FOLLOWED);
    assert_int_equal(load(TINY("reversetime=TRUE\n"))->settings.cave_time[0], CC_MAX_SECONDS);
    assert_int_equal(load(TINY("TargetFps=8,0\n"))->settings.frame_time_ms[0], 180);
    assert_contains(cc_buffer_text(&warned), "5: TargetFps: ignored, as it is not a decimal");
}

static void other_engines_keys_change_no_stored_cave_and_no_key_in_vain(void **state) {
    (void)state;
    /* As release 1.0 wrote such a cave into its matches. */
    assert_string_equal(canonical(load(OOZING("CaveScheduling=ms\n" OTHER_KEYS))),
                        "cavecast cave 1\nSize=4 1\nCaveScheduling=ms\nPasX\n");
    assert_contains(cc_buffer_text(&warned), "6: TargetFps: ignored, as a cave with a CaveSch");
    assert_contains(cc_buffer_text(&warned), "10: AmoebaLimit: ignored");
    assert_string_equal(
        canonical(load(TINY("NoTimeLimit=false\nKrisszSlimePermeability=8\nAmoebaLimit=3\n"))),
        "cavecast cave 1\nSize=4 1\nCaveScheduling=ms\nPd.X\n");
}

static void an_unknown_key_is_warned_of_once_unless_it_is_harmless(void **state) {
    (void)state;
    load(
        TINY("WrapAround=true\nwraparound=true\nEffect=Melting DIRT\nDate=1\nSlime.sound=false\n"));
    assert_string_equal(
        cc_buffer_text(&warned),
        "5: WrapAround: unknown, so ignored throughout; it may be meant to change play\n"
        "7: Melting: unknown, so ignored throughout; it may be meant to change play\n");
}

static void comments_stay_with_their_set_or_cave(void **state) {
    (void)state;
    const char *file = "; top\n[game]\nDate=1\n[cave]\nWWW=a\n[objects]\n  ; inside\n[/objects]\n"
                       "[/cave]\n;between\n[cave]\n[/cave]\n[/game]\n; end\n";
    for (int pass = 0; pass < 2; pass++, file = written()) {
        load(file);
        assert_string_equal(set->other_keys, "Date=1\n; top\n; end\n");
        assert_string_equal(set->caves[0].other_keys, "WWW=a\n; inside\n");
        assert_string_equal(set->caves[1].other_keys, ";between\n");
        assert_null(strchr(canonical(set->caves), ';'));
    }
}

static void a_map_with_no_size_is_shown_at_its_own(void **state) {
    (void)state;
    const cc_cave *cave =
        load(FILE_OF("[cave]\nColors=Blue Red Red White\n[map]\nPd.X\nWWWW\n[/map]\n[/cave]\n"));
    assert_string_equal(cc_buffer_text(&warned), "");
    assert_contains(written(),
                    "Size=40 22 0 0 3 1\nColors=#000000 #2e2c9b #813338 #813338 #ffffff");
    assert_string_equal(corner(cave, 1, 4, 3), "Pd.X|WWWW|WWWW");
    load(FILE_OF("[cave]\n[map]\nPd.X \nWW\n[/map]\n[/cave]\n"));
    assert_contains(cc_buffer_text(&warned), "6: with no Size, spaces after a map row are empty");
    assert_contains(cc_buffer_text(&warned), "7: the map row has 2 cells but the cave is 4 wide");
    cave = load(repeated("[cave]\n[map]\nP", ".", 48, "X\n[/map]\n[/cave]\n"));
    assert_int_equal(cave->width, 50);
    assert_int_equal(cave->map[49], CC_EXIT);
    assert_contains(load(repeated("[cave]\n[map]\n", ".", 257, "\n"))->reason, "257 by 22");
}

/* The first byte is 191 from the seed's low bits, and 64 from its negative halves. */
static void only_a_later_cave_takes_a_negative_c64_seed_as_gdash_does(void **state) {
    (void)state;
#define FILL "RandomFillC64=0 0 0 0 -535844818 0 0 0 0 WALL DIAMOND 128\n"
    assert_string_equal(corner(load(DRAWN("2 1", FILL)), 1, 1, 1), "w");
    assert_string_equal(corner(load(DRAWN("2 1", FILL "Point=1 0 BOMB\n")), 1, 1, 1), "d");
}

static uint32_t fnv1a(const char *bytes) {
    uint32_t hash = 2166136261U;
    for (; *bytes; bytes++)
        hash = (hash ^ (uint8_t)*bytes) * 16777619U;
    return hash;
}

/* Stored leaderboards are found by a hash of this text, so these values may never change. */
static void the_canonical_text_is_pinned(void **state) {
    (void)state;
    const cc_cave *caves = load(SAMPLE_BDCFF);
    assert_int_equal(fnv1a(canonical(&caves[0])), 0xa7af9af4);
    assert_int_equal(fnv1a(canonical(&caves[1])), 0xe8e10f22);
    assert_string_equal(
        canonical(load(TINY("Name=A\nColors=Red Red Red\nCaveTime=999\n[demo]\nr\n[/demo]\n"))),
        "cavecast cave 1\nSize=4 1\nCaveScheduling=ms\nPd.X\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_reach_their_fields),
        cmocka_unit_test(objects_draw_their_shapes),
        cmocka_unit_test(c64_bytes_load_by_their_content),
        cmocka_unit_test(writing_loses_nothing),
        cmocka_unit_test(both_meanings_of_magic_wall_time_zero_survive),
        cmocka_unit_test(an_unknown_element_is_named_and_refused),
        cmocka_unit_test(files_as_people_save_them_are_the_same),
        cmocka_unit_test(what_is_ignored_is_warned_of),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
        cmocka_unit_test(a_cave_past_a_limit_is_refused_alone),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
        cmocka_unit_test(other_engines_keys_are_followed),
        cmocka_unit_test(other_engines_keys_change_no_stored_cave_and_no_key_in_vain),
        cmocka_unit_test(an_unknown_key_is_warned_of_once_unless_it_is_harmless),
        cmocka_unit_test(comments_stay_with_their_set_or_cave),
        cmocka_unit_test(a_map_with_no_size_is_shown_at_its_own),
        cmocka_unit_test(only_a_later_cave_takes_a_negative_c64_seed_as_gdash_does),
        cmocka_unit_test(the_canonical_text_is_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
