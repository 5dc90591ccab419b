/* Each format's caves are built here byte by byte, and read back as BDCFF keys and grids. */
#include <string.h>

#include "core/cave/element_names.h"
#include "core/cave/gds/gds.h"
#include "core/cave/grid.h"
#include "core/cave/write.h"
#include "tests/support/sample_caves.h"
#include "tests/support/test.h"

static cc_cave_set *set;
static cc_buffer data, warned, text;
static cc_error err;

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define ADD(...) cc_buffer_append(&data, BYTES(__VA_ARGS__))
#define PUT(at, ...) memcpy(data.bytes + (at), BYTES(__VA_ARGS__))

static void add_zeros(size_t count) {
    while (count-- > 0)
        cc_buffer_byte(&data, 0);
}

static void note_warning(void *context, int line, const char *message) {
    (void)line;
    cc_buffer_printf(context, "%s\n", message);
}

static cc_status read_bytes(cc_span bytes) {
    cc_cave_set_destroy(set);
    cc_buffer_clear(&warned);
    return cc_cave_set_read(bytes, &(cc_warnings){note_warning, &warned}, &set, &err);
}

static cc_status read_as(const char *tag) {
    cc_buffer_clear(&text);
    sample_gds_file(tag, cc_buffer_span(&data), &text);
    return read_bytes(cc_buffer_span(&text));
}

static const cc_cave *load(const char *tag) {
    assert_ok(read_as(tag));
    return set->caves;
}

static const char *written(const cc_cave *cave) {
    cc_buffer_clear(&text);
    assert_ok(cc_cave_write(cave, false, &text, &err));
    return cc_buffer_text(&text);
}

/* `lines` ends with a line feed. */
static void expect_lines(const cc_cave *cave, const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        cc_buffer line = {0};
        cc_buffer_printf(&line, "\n%.*s\n", (int)(end - lines), lines);
        assert_contains(written(cave), cc_buffer_text(&line));
        cc_buffer_free(&line);
    }
}

/* Rows 1 to `height` from column 1, with | between them. */
static const char *corner(const cc_cave *cave, int width, int height) {
    uint8_t cells[40 * 22];
    assert_ok(cc_cave_start(cave, 1, 0, cells, NULL, &err));
    cc_buffer_clear(&text);
    for (int y = 1; y <= height; y++) {
        for (int x = 1; x <= width; x++)
            cc_buffer_byte(&text, cc_element_map_char(cells[y * 40 + x]));
        if (y < height)
            cc_buffer_byte(&text, '|');
    }
    return cc_buffer_text(&text);
}

static int release(void **state) {
    (void)state;
    cc_cave_set_destroy(set);
    set = NULL;
    cc_buffer_free(&data);
    cc_buffer_free(&warned);
    cc_buffer_free(&text);
    return 0;
}

static void a_bad_container_is_refused_with_the_cause(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
        const char *cause;
    } CASES[] = {
        {"GDashPCA\0\0\0\0", 12, "the .gds set holds no cave"},
        {"GDashPCA\1\0\0\0x", 13, "holds no cave: the first is cut short"},
        {"GDashPCA\2\0\0\0x", 13, "says that 2 bytes follow, but 1 do"},
        {"GDashXY\n\0\0\0\0", 12, "unknown format \"XY?\""},
        {"GDashPC", 7, "cut short within its header"},
    };
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        assert_int_not_equal(read_bytes((cc_span){(const uint8_t *)CASES[i].bytes, CASES[i].size}),
                             CC_OK);
        assert_contains(err.message, CASES[i].cause);
    }
    static const char TITLED[] = "GDashBD1 remakes\n[BDCFF]\n[cave]\n[/cave]\n";
    assert_ok(read_bytes((cc_span){(const uint8_t *)TITLED, sizeof TITLED - 1}));
}

static void a_cave_cut_short_ends_the_set(void **state) {
    (void)state;
    add_zeros(512 + 511);
    load("PLC");
    assert_int_equal(set->cave_count, 1);
    assert_contains(cc_buffer_text(&warned), "the set ends after cave 1, as the next is cut short");
    assert_ok(cc_gds_name_set(set, "My_Caves_1.5.GDS", &err));
    assert_string_equal(set->name, "My Caves 1.5");
}

static void the_first_game_has_five_levels_and_objects(void **state) {
    (void)state;
    add_zeros(0x20);
    PUT(0x01, 0, 5, 7, 1, 2, 3, 4, 5, 12, 112, 200, 0, 99, 90, 0, 70, 60, 50);
    PUT(0x16, 51, 0, 1, 1, 1, 1, 0x10);
    ADD(0x14, 1, 3);                   /* a diamond */
    ADD(0x42, 2, 3, 3, 3);             /* a wall, down and to the right */
    ADD(0x42, 1, 3, 0, 2);             /* lines of no length */
    ADD(0x42, 1, 3, 0x80, 2);          /* and of a negative one */
    ADD(0x0f, 0x10, 5, 3, 2, 2, 2, 1); /* a lattice of boulders */
    ADD(0x0f, 0x10, 1, 4, 0, 1, 1, 0); /* and an empty one */
    ADD(0x83, 8, 3, 3, 3, 0x00, 0xff); /* magic wall round a space */
    const cc_cave *cave = load("BD1");
    expect_lines(cave, "Name=Cave A\nDiamondsRequired=12 12 100 100 99\nCaveTime=90 999 70 60 50\n"
                       "DiamondValue=5 7\nMagicWallTime=0\nRandSeed=1 2 3 4 5\nCaveScheduling=bd1\n"
                       "AcidProperties=BOULDER 0.2\nEffect=ACIDEffect ACID\n");
    assert_string_equal(corner(cave, 10, 3), "dw..r.rMMM|..w....M M|...wr.rMMM");
    expect_lines(load("B1A"), "CaveScheduling=bd1atari\n");
}

static void intermissions_move_to_follow_every_fourth_cave(void **state) {
    (void)state;
    for (int i = 0; i < 21; i++) {
        add_zeros(0x20);
        ADD(0xff);
    }
    const cc_cave *caves = load("BD1");
    expect_lines(&caves[4], "Name=Intermission 1\nIntermission=true\nSize=40 22 0 0 19 11\n");
    assert_string_equal(caves[5].name, "Cave E");
    assert_string_equal(caves[14].name, "Intermission 3");
    assert_string_equal(caves[18].name, "Cave P");
    assert_string_equal(caves[19].name, "Intermission 4");
    assert_false(caves[20].settings.intermission);
}

static void the_second_game_puts_y_before_x(void **state) {
    (void)state;
    add_zeros(0x1a);
    PUT(0x03, 9, 8, 7, 6, 0, 0, 1, 2, 3, 4);
    ADD(0x00, 0x02, 1, 1, 4, 3);             /* a wall to the right */
    ADD(0x03, 0x14, 2, 1);                   /* a diamond */
    ADD(0x06, 0x14, 0x10, 41);               /* a boulder below and right of it */
    ADD(0x04, 0x03, 1, 4, 2, 1, 2, 5);       /* two magic walls, one over the other */
    ADD(0x05, 0x00, 1, 0x7d, 0x08, 0x05);    /* spaces at cells 45 and 47 */
    ADD(0x02, 0x07, 2, 5, 2, 3, 0x00);       /* a block of steel */
    ADD(0x08, 0x07, 0x18, 0xff, 0, 1, 2, 3); /* nothing, the slime, and the end */
    const cc_cave *cave = load("BD2");
    expect_lines(cave, "CaveTime=9 8 7 6 0\nDiamondsRequired=1000 1 2 3 4\n"
                       "SlimePermeabilityC64=24\nCaveScheduling=bd2\n");
    assert_string_equal(corner(cave, 7, 3), "wwwM . |d...WWW|.r.MWWW");
    assert_int_equal(read_as("B2A"), CC_INVALID); /* which has two more colours */

    data.size -= 5;
    ADD(0x09, 0, 0);
    add_zeros(400);
    ADD(0xff, 0, 1, 2, 3, 4, 5);
    assert_string_equal(corner(load("B2A"), 7, 2), "wwwM r |drrrWWW");
}

static void the_construction_kit_has_effects_and_names_behind_signatures(void **state) {
    (void)state;
    add_zeros(2 * 512);
    PUT(0x28, 0x4e, 0x71, 0x9d);
    PUT(0x1b8, 7, 0, 0, 0, 0, 0, 3, 0, 4, 0, 5, 0, 0, 0, 20);
    PUT(0x1e5, 0xa9, 0x1c, 0x85, 0, 0, 0x14, 0x16, 0x1e, 0x4e, 0x46, 44, 0x0e, 0x0f, ' ', 'A', 0x80,
        'b', ' ');
    PUT(512 + 0x1da, 1);
    PUT(512 + 0x1ea, 0x14);
    const cc_cave *caves = load("PLC");
    expect_lines(caves, "Name=Ab\nCaveDelay=7\nDiamondsRequired=1000\nDiamondValue=3 4\n"
                        "TimeValue=1\nSlimePermeabilityC64=124\nMagicWallTime=20\n"
                        "Effect=BOULDERbouncingeffect DIAMOND\nEffect=DIRTLOOKSLIKEeffect WALL\n");
    assert_int_equal(caves->settings.cave_time[4], 999);
    assert_int_equal(caves->settings.amoeba.threshold[4], 44);
    assert_string_equal(corner(caves, 5, 1), "P.dcX");
    assert_string_equal(caves[1].name, "Intermission 01");
    assert_int_equal(caves[1].settings.boulder_bouncing_effect, CC_BOULDER);
    expect_lines(&load("PCA")[1], "Name=Intermission 1\nCaveScheduling=bd2ckatari\n");
}

static void add_delight_cave(uint8_t last_count) {
    ADD(1, 0, 2, 3, 4, 9, 0, 0, 0, 0, 0, 0, 0, 0xaa);
    ADD(0x4e, 0xaa, 0x71, 0xff, last_count);
}

static void delight_caves_unpack_to_exactly_a_map(void **state) {
    (void)state;
    for (int i = 0; i < 21; i++)
        add_delight_cave(145);
    const cc_cave *caves = load("DLB");
    assert_int_equal(set->cave_count, 20);
    assert_string_equal(corner(caves, 5, 1), "P.d.d");
    expect_lines(&caves[9], "Name=Intermission 2\nCaveTime=0\nSlimePermeabilityC64=255\n");

    cc_buffer_clear(&data);
    add_delight_cave(145);
    add_delight_cave(146);
    load("DLB");
    assert_contains(cc_buffer_text(&warned),
                    "after cave 1, as the next unpacks to more than a map");
}

static void first_boulder_has_a_block_of_settings(void **state) {
    (void)state;
    add_zeros(1024);
    PUT(41, 0x25, 0x30, 0x2b, 0x13);
    PUT(0x370, 1, 2, 3, 0, 0, 0, 0, 0, 5, 255, 255, 255, 1, 4, 0, 9, 0, 1, 0x7f, 0x1f);
    PUT(0x370 + 0x19, 1, 6, 3, 1, 0, 0x2f, 0x2d, 0, 88, 11, 12, 2, 1);
    PUT(0x370 + 0x2e, 0x10, 0xfe);
    PUT(0x3a0, 0x27, 0x2f, 0x00, 0x3b, 0x12, 0x3d, 0x76, 0x0d);
    const cc_cave *cave = load("1ST");
    expect_lines(cave, "Name=Go (2)?!\nSize=40 22 0 0 39 21\nIntermission=true\nCaveTime=123\n"
                       "DiamondsRequired=1000\nDiamondValue=28305 5\nAmoebaTime=260\n"
                       "DiagonalMovement=true\nAmoebaGrowthProb=0.03125 0.125\n"
                       "ExpandingWallDirection.changed=true\nBonusTime=11\nPenaltyTime=12\n"
                       "EnemyDirectionProperties.startbackwards=true\n"
                       "MagicWallProperties.convertamoeba=false\n"
                       "SlimeProperties=BOULDER BOULDERf UNKNOWN UNKNOWN NUT NUTF\n"
                       "MagicWallTime=9\n");
    assert_string_equal(corner(cave, 4, 1), "PBxR");
    assert_null(cave->marked);
}

/* Its map has a plain and a marked expanding wall, and a butterfly. */
static void add_crazy_light_cave(uint8_t major, uint8_t minor) {
    ADD(0x00, 0xc4, 0x44, 0x4c, 0x50, 0xbf, 0x01, 41, 0x2a, 0x2b, 0x30);
    ADD(0xbf, 0x01, 255, 0xbf, 0x01, 255, 0xbf, 0x01, 255, 0xbf, 0x01, 71);
    ADD(0xbf, 0, 0x11, 1, 0xfc, 0x04, 0xbf, 0, 10, 0x2f, 0xbf, 0, 17);
    ADD('V', major, '.', minor, 0, 0, 0x14, 0x10, 255, 0x02, 0xbf, 0, 6);
}

static void crazy_light_changed_its_codes_in_version_3(void **state) {
    (void)state;
    add_crazy_light_cave('2', '6');
    add_crazy_light_cave('3', '0');
    const cc_cave *caves = load("CRL");
    assert_string_equal(corner(&caves[0], 3, 1), "vvB");
    expect_lines(&caves[0], "Name=Cave 01\nDiagonalMovement=true\nAmoebaGrowthProb=0.015625 0.5\n");
    assert_string_equal(corner(&caves[1], 3, 1), "vxc");
    expect_lines(&caves[1], "MarkedAtStart=2 1\nAcidProperties=WALL 1\n"
                            "Effect=AMOEBABOULDEReffect DIAMOND\n");
    assert_false(caves[1].settings.diagonal_movement || caves[1].settings.expanding_wall_swapped);

    /* Once the file is long enough, the amoeba's growth comes from there. */
    add_zeros(0x384 - data.size);
    PUT(0x382, 0x00, 0x0c);
    expect_lines(load("CRL"), "AmoebaGrowthProb=1 0.25\n");
}

static void crazy_dream_7_pastes_marks_with_their_elements(void **state) {
    (void)state;
    add_zeros(15 + 73);
    PUT(15 + 0x34, 2, 3, 4, 5, 0, 0, 6);
    ADD(0x01, 0x11, 1, 1);                   /* a marked boulder */
    ADD(0x04, 0x02, 4, 1, 3, 127);           /* three walls, leftwards */
    ADD(0x06, 1, 1, 2, 1, 0x07, 3, 2);       /* copy and paste */
    ADD(0x0b, 0x14, 1, 1, 5, 1, 2, 1);       /* diamonds, one over the first boulder */
    ADD(0x05, 0x03, 0x38, 1, 3, 2, 1, 0xff); /* nothing, and a block of steel */
    const cc_cave *cave = load("CD7");
    assert_string_equal(corner(cave, 6, 3), "dwww.d|..rw..|WW....");
    expect_lines(cave,
                 "MarkedAtStart=3 2\nGravitation=left\nSnapEffect=EXPLOSION1\n"
                 "GravitationChangeDelay=3\nPneumaticHammer.frames=4\nCaveScheduling=crdr7\n");
    assert_false(cave->settings.diagonal_movement);
}

static void a_map_of_more_elements_than_characters_is_written_whole(void **state) {
    (void)state;
    add_zeros(1024);
    for (int code = 0; code <= UINT8_MAX; code++)
        data.bytes[code] = (uint8_t)code;
    PUT(0x370 + 0x09, 255, 255, 255);
    cc_buffer before = {0}, after = {0};
    cc_cave_write_canonical(load("1ST"), &before);
    assert_contains(written(set->caves), "\nMapCells=");
    assert_ok(read_bytes(cc_buffer_span(&text)));
    cc_cave_write_canonical(set->caves, &after);
    assert_string_equal(cc_buffer_text(&before), cc_buffer_text(&after));
    cc_buffer_free(&before);
    cc_buffer_free(&after);
}

static void a_small_file_cannot_ask_for_millions_of_objects(void **state) {
    (void)state;
    for (int cave = 0; cave < 120; cave++) {
        add_zeros(0x1a);
        for (int bitmap = 0; bitmap < 11; bitmap++) {
            ADD(0x05, 0x02, 110, 0x50, 0x08);
            for (int i = 0; i < 110; i++)
                ADD(0xff);
        }
        ADD(0xff, 0, 0, 0, 0);
    }
    assert_int_equal(read_as("BD2"), CC_LIMIT);
    assert_contains(err.message, "1000000 objects");
}

#define TEST(name) cmocka_unit_test_teardown(name, release)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_bad_container_is_refused_with_the_cause),
        TEST(a_cave_cut_short_ends_the_set),
        TEST(the_first_game_has_five_levels_and_objects),
        TEST(intermissions_move_to_follow_every_fourth_cave),
        TEST(the_second_game_puts_y_before_x),
        TEST(the_construction_kit_has_effects_and_names_behind_signatures),
        TEST(delight_caves_unpack_to_exactly_a_map),
        TEST(first_boulder_has_a_block_of_settings),
        TEST(crazy_light_changed_its_codes_in_version_3),
        TEST(crazy_dream_7_pastes_marks_with_their_elements),
        TEST(a_map_of_more_elements_than_characters_is_written_whole),
        TEST(a_small_file_cannot_ask_for_millions_of_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
