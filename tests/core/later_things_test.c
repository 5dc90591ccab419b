/* The later elements that act by themselves.
 * Each rule is a cave before, on the left, and after, on the right. */
#include "tests/support/drawn_cave.h"
#include "tests/support/test.h"

static void expect(const char *moves, const char *legend, const char *keys,
                   const char *const *rows) {
    expect_drawing((drawing){.rows = rows, .legend = legend, .keys = keys}, moves);
}

// clang-format off
static void things_fall_and_roll_along_gravity(void **state) {
    (void)state;
    expect(".3", "", "Gravitation=up", ROWS("  ", "rd",
                                            "  ", "  ",
                                            "rd", "  "));
    expect(".3", "", "Gravitation=right", ROWS("r  ", "  r"));
    expect(".", "", "Gravitation=left", ROWS("  ", " R",
                                             "wr", "w ",
                                             "  ", "  "));
}

static void flying_things_rise_and_crush_what_is_above(void **state) {
    (void)state;
    expect(".3", "^=FLYINGBOULDER", "", ROWS(" ", "^",
                                             " ", " ",
                                             "^", " "));
    expect(".2", "^=FLYINGBOULDER", "", ROWS(".@.", "***",
                                             ". .", "***",
                                             ".^.", ". ."));
}

static void things_roll_only_off_the_sloped_side(void **state) {
    (void)state;
    expect(".", "9=WALLSLOPEDUPRIGHT u=WALLSLOPEDDOWNLEFT", "", ROWS(" r W r ", "  RW r ",
                                                                     " 9 W u ", " 9 W u "));
}

static void lava_swallows_what_enters_it(void **state) {
    (void)state;
    expect(".2", "L=LAVA", "", ROWS("rW@L", " W@L",
                                    "LWWW", "LWWW"));
    expect("r", "L=LAVA", "", ROWS("@L", " L"));
}

static void a_boulder_cracks_a_nut_and_a_diamond_does_not(void **state) {
    (void)state;
    expect(".5", "n=NUT", "", ROWS("RWD", "rWd",
                                   "nWn", "dWn"));
}

static void dirt_balls_fall_harmlessly_and_can_be_dug(void **state) {
    (void)state;
    expect(".3", "0=DIRTBALL", "", ROWS("0", " ",
                                        " ", "0",
                                        "@", "@"));
    expect("r", "0=DIRTBALL", "", ROWS("@0", " @"));
}

static void nitro_lands_safely_only_on_dirt(void **state) {
    (void)state;
    expect(".2", "N=NITRO", "", ROWS("N", " ",
                                     " ", "N",
                                     ".", "."));
    expect(".6", "N=NITRO", "", ROWS(".N.", "   ",
                                     ". .", "   ",
                                     ".w.", "   "));
}

static void an_explosion_sets_off_nitro(void **state) {
    (void)state;
    expect(".7", "N=NITRO", "", ROWS("R...", "   .",
                                     "NN..", "   .",
                                     "....", "   ."));
}

static void a_magic_wall_turns_a_mega_boulder_into_nitro(void **state) {
    (void)state;
    expect(".3", "m=MEGABOULDERf N=NITRO", "", ROWS("m", " ",
                                                    "M", "M",
                                                    " ", "N",
                                                    ".", "."));
}

static void a_waiting_boulder_falls_and_then_chases(void **state) {
    (void)state;
    expect(".", "z=WAITINGBOULDER Z=CHASINGBOULDER", "", ROWS("z", " ",
                                                              " ", "Z"));
    expect(".24", "Z=CHASINGBOULDER", "", ROWS("@   wZ", "@   w ",
                                               "      ", "Z     "));
}

static void a_falling_wall_drops_only_on_a_player(void **state) {
    (void)state;
    expect(".3", "f=FALLINGWALL", "", ROWS("fWf", "fW*",
                                           " W ", " W*",
                                           ".W@", ".W*"));
}

static void the_other_flies_keep_to_the_other_hand(void **state) {
    (void)state;
    expect(".", "u=A_FIREFLYu t=A_FIREFLYr n=A_BUTTERFLYu l=A_BUTTERFLYl", "",
           ROWS(" u W n ", "  tWl  "));
}

static void reversed_flies_swap_hands_and_walk_backwards(void **state) {
    (void)state;
    expect(".", "", "EnemyDirectionProperties.startbackwards=true", ROWS(" ", " ",
                                                                         "Q", " ",
                                                                         " ", "o"));
}

static void a_stonefly_leaves_boulders(void **state) {
    (void)state;
    expect(".5", "S=STONEFLYl", "", ROWS(".R.", "rrr",
                                         ".S.", "rrr"));
}

static void a_dragonfly_flies_straight_until_it_is_blocked(void **state) {
    (void)state;
    expect(".3", "y=DRAGONFLYr u=DRAGONFLYu", "", ROWS("   ", "   ",
                                                       "y  ", "  u"));
}

static void a_cow_that_is_shut_in_leaves_a_skeleton(void **state) {
    (void)state;
    expect(".8", "m=COWl &=SKELETON", "", ROWS(".m.", ".&."));
}

static void a_biter_eats_dirt_and_diamonds_and_passes_boulders(void **state) {
    (void)state;
    expect(".3", "t=BITERr", "", ROWS("t.dr", "  rt"));
    expect(".3", "t=BITERr", "BiterProperties=3 DIAMOND", ROWS("t...", " t.."));
}

static void a_ghost_explodes_in_a_diagonal_cross(void **state) {
    (void)state;
    expect(".", "!=GHOSTEXPLOSION1", "", ROWS("...", "!.!",
                                              ".g@", ".!@",
                                              "...", "!.!"));
}

static void the_second_amoeba_explodes_beside_the_first(void **state) {
    (void)state;
    expect(".", "A=AMOEBA2 !=AMOEBA2EXPLOSION1", "", ROWS("Aaw", "!!w"));
    expect(".3", "A=AMOEBA2", "Amoeba2GrowthProb=0 0\nAmoeba2Threshold=0.01", ROWS("A.", "r."));
}

static void acid_eats_its_way_through_dirt(void **state) {
    (void)state;
    expect(".", "z=ACID", "AcidProperties=DIRT 1\nEffect=ACIDEffect SPACE", ROWS(".z.w", "z zw"));
}

static void water_fills_space_slowly(void **state) {
    (void)state;
    expect(".16", "~=WATER", "WaterProperties.doesnotflowdown=true", ROWS("~ ", "~~",
                                                                          " W", " W"));
}

static void expanding_steel_grows_and_survives_a_blast(void **state) {
    (void)state;
    expect(".2", "S=HEXPANDINGSTEELWALL", "", ROWS("S  ", "SSS"));
    expect(".", "S=HEXPANDINGSTEELWALL", "", ROWS("SR", "S*",
                                                  "SQ", "S*"));
}

static void a_bladder_rises_and_becomes_a_clock_at_a_doll(void **state) {
    (void)state;
    expect(".30", "u=BLADDER t=CLOCK", "", ROWS("F", "F",
                                                " ", "t",
                                                "u", " "));
    expect(".30", "U=BLADDERSPENDER t=CLOCK", "", ROWS("F", "F",
                                                       " ", "t",
                                                       "U", "W"));
}

static void flying_things_rise_through_slime(void **state) {
    (void)state;
    expect(".3", "^=FLYINGBOULDER", "", ROWS(" ", "^",
                                             "s", "s",
                                             "^", " "));
}

static void a_replicator_copies_what_lies_on_it(void **state) {
    (void)state;
    expect(".9", "&=REPLICATOR", "", ROWS("d", "d",
                                          "&", "&",
                                          " ", "d",
                                          " ", "d"));
    expect(".9", "&=REPLICATOR", "ReplicatorActive=false", ROWS("d", "d",
                                                                "&", "&",
                                                                " ", " "));
}

static void a_conveyor_carries_loads_over_and_under_it(void **state) {
    (void)state;
    expect(".2", ">=CONVEYORRIGHT ^=FLYINGBOULDER", "", ROWS("r  ", "  r",
                                                             ">>>", ">>>",
                                                             "  ^", "^  "));
}

static void what_starts_marked_loses_its_first_turn(void **state) {
    (void)state;
    expect(".", "", "MarkedAtStart=1 1", ROWS("rWr", "rW ",
                                              " W ", " WR"));
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_fall_and_roll_along_gravity),
        cmocka_unit_test(flying_things_rise_and_crush_what_is_above),
        cmocka_unit_test(things_roll_only_off_the_sloped_side),
        cmocka_unit_test(lava_swallows_what_enters_it),
        cmocka_unit_test(a_boulder_cracks_a_nut_and_a_diamond_does_not),
        cmocka_unit_test(dirt_balls_fall_harmlessly_and_can_be_dug),
        cmocka_unit_test(nitro_lands_safely_only_on_dirt),
        cmocka_unit_test(an_explosion_sets_off_nitro),
        cmocka_unit_test(a_magic_wall_turns_a_mega_boulder_into_nitro),
        cmocka_unit_test(a_waiting_boulder_falls_and_then_chases),
        cmocka_unit_test(a_falling_wall_drops_only_on_a_player),
        cmocka_unit_test(the_other_flies_keep_to_the_other_hand),
        cmocka_unit_test(reversed_flies_swap_hands_and_walk_backwards),
        cmocka_unit_test(a_stonefly_leaves_boulders),
        cmocka_unit_test(a_dragonfly_flies_straight_until_it_is_blocked),
        cmocka_unit_test(a_cow_that_is_shut_in_leaves_a_skeleton),
        cmocka_unit_test(a_biter_eats_dirt_and_diamonds_and_passes_boulders),
        cmocka_unit_test(a_ghost_explodes_in_a_diagonal_cross),
        cmocka_unit_test(the_second_amoeba_explodes_beside_the_first),
        cmocka_unit_test(acid_eats_its_way_through_dirt),
        cmocka_unit_test(water_fills_space_slowly),
        cmocka_unit_test(expanding_steel_grows_and_survives_a_blast),
        cmocka_unit_test(a_bladder_rises_and_becomes_a_clock_at_a_doll),
        cmocka_unit_test(flying_things_rise_through_slime),
        cmocka_unit_test(a_replicator_copies_what_lies_on_it),
        cmocka_unit_test(a_conveyor_carries_loads_over_and_under_it),
        cmocka_unit_test(what_starts_marked_loses_its_first_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
