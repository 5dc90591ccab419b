/* What a player does with the later elements.
 * Each rule is a cave before, on the left, and after, on the right. */
#include "tests/support/drawn_cave.h"
#include "tests/support/test.h"

static void expect(const char *moves, const char *legend, const char *keys,
                   const char *const *rows) {
    expect_drawing((drawing){.rows = rows, .legend = legend, .keys = keys}, moves);
}

static void expect_death(cc_death_cause cause, const char *legend, const char *const *rows) {
    cc_sim *sim = drawing_played((drawing){.rows = rows, .legend = legend}, ".4");
    assert_int_equal(cc_player_counter_of(cc_sim_scene(sim), 0, CC_PLAYER_DEATH_CAUSE), cause);
    cc_sim_destroy(sim);
}

static void each_later_killer_is_named(void **state) {
    (void)state;
    expect_death(CC_DEATH_MEGA_BOULDER, "k=MEGABOULDERf", ROWS("k", "@"));
    expect_death(CC_DEATH_FLYING_BOULDER, "k=FLYINGBOULDERf", ROWS("@", "k"));
    expect_death(CC_DEATH_FLYING_DIAMOND, "k=FLYINGDIAMONDf", ROWS("@", "k"));
    expect_death(CC_DEATH_NUT, "k=NUTf", ROWS("k", "@"));
    expect_death(CC_DEATH_STONEFLY, "k=STONEFLYl", ROWS("k@"));
    expect_death(CC_DEATH_DRAGONFLY, "k=DRAGONFLYl", ROWS("k@"));
    expect_death(CC_DEATH_NITRO, "k=NITROf", ROWS("k", "@"));
    expect_death(CC_DEATH_BOMB, "k=IGNITEDBOMB7", ROWS("k@"));
    expect_death(CC_DEATH_ROCKET, "k=ROCKETr", ROWS("k@"));
    expect_death(CC_DEATH_AMOEBA_2, "k=AMOEBA2", ROWS("ak@"));
}

// clang-format off
static void a_key_opens_one_door_of_its_kind(void **state) {
    (void)state;
    expect("r4", "k=KEY1 K=DOOR1", "", ROWS("@kKK", "  @K"));
    expect("r3", "k=KEY2 K=DOOR1", "", ROWS("@kK", " @K"));
}

static void the_release_key_frees_trapped_diamonds(void **state) {
    (void)state;
    expect("r", "k=DIAMONDRELEASEKEY t=TRAPPEDDIAMOND", "", ROWS("@ktt", " @dd"));
}

static void a_clock_becomes_dirt_when_touched(void **state) {
    (void)state;
    expect("r", "t=CLOCK", "", ROWS("@t", "@."));
}

static void a_sweet_makes_heavy_things_pushable(void **state) {
    (void)state;
    expect("r3", "$=SWEET", "PushingBoulderProb=0 1", ROWS("@$r  ", "   @r"));
    expect("r3", "m=MEGABOULDER $=SWEET", "", ROWS("@$m ", " @m "));
    expect("r2", "m=MEGABOULDER $=SWEET", "PushingMegaStonesAfterSweet=true", ROWS("@$m ", "  @m"));
}

static void a_box_moves_only_with_the_grab_key_and_never_falls(void **state) {
    (void)state;
    expect("u", "B=SOKOBANBOX", "", ROWS(" ", " ",
                                         "B", "B",
                                         "@", "@"));
    expect("U .2", "B=SOKOBANBOX", "", ROWS(" ", "B",
                                            "B", " ",
                                            "@", "@"));
}

static void boulders_are_pushed_across_gravity(void **state) {
    (void)state;
    expect("d", "", "Gravitation=left", ROWS("@", " ",
                                             "r", "@",
                                             " ", "r"));
}

static void a_bladder_slips_aside_when_pushed(void **state) {
    (void)state;
    expect("r", "u=BLADDER 8=BLADDERd1", "", ROWS("@uw", " @w",
                                                  "W W", "W8W"));
}

static void a_teleporter_leads_to_the_next_with_room_beyond_it(void **state) {
    (void)state;
    expect("r", "T=TELEPORTER", "", ROWS("@T.WT.T ", " T.WT.T@"));
    /* The second miner comes out where the first has just been. */
    expect("r", "T=TELEPORTER", "", ROWS("T@TW@TWT ", "T@TW TWT@"));
}

static void glued_things_stay_and_eatable_walls_give_way(void **state) {
    (void)state;
    expect("r4", "e=WALLEATABLE E=STEELWALLEATABLE j=GLUEDDIAMOND", "", ROWS("@eEj", "  @j"));
}

static void a_bomb_is_carried_and_clears_a_cross(void **state) {
    (void)state;
    expect("r R l .12", "B=BOMB", "Effect=BOMBEXPLOSIONeffect SPACE", ROWS("wwww", "ww w",
                                                                           "@B.w", "@   ",
                                                                           "wwww", "ww w"));
}

static void a_rocket_flies_until_it_meets_something(void **state) {
    (void)state;
    expect("r R .9", "i=ROCKET_LAUNCHER", "", ROWS("@i   ww", " @    w"));
}

static void the_hammer_breaks_a_wall_and_frees_what_it_hides(void **state) {
    (void)state;
    expect("r R .6", "j=PNEUMATIC_HAMMER z=WALLED_DIAMOND", "", ROWS("@j ", " @ ",
                                                                     "WWz", "WWd"));
}

static void a_hammered_wall_can_grow_back_over_the_player(void **state) {
    (void)state;
    expect("r R .5 r d .9", "j=PNEUMATIC_HAMMER", "PneumaticHammer.wallsreappear=true\nPneumaticHammer.wallsreappearframes=5",
           ROWS("@j ", "   ",
                "WWw", "WWw"));
}

static void stirring_the_pot_holds_everything_still(void **state) {
    (void)state;
    expect("r .5", "V=POT S=GUYSTIRRING", "SkeletonsForPot=0", ROWS("@Vr", " Sr",
                                                                    "WW ", "WW "));
    expect("r2", "V=POT", "", ROWS("@V", "@V"));
}

static void a_stirred_pot_arms_the_gravity_switch(void **state) {
    (void)state;
    expect("r2 F u .14", "&=SKELETON V=POT G=GRAVITY_SWITCH", "SkeletonsForPot=1\nGravitationChangeDelay=1",
           ROWS("WWG ", "WWGr",
                "@&Vr", "  @ "));
    expect("u .14", "G=GRAVITY_SWITCH", "GravitationChangeDelay=1", ROWS("G ", "G ",
                                                                         "@r", "@r"));
}

static void switches_flip_on_every_touch(void **state) {
    (void)state;
    expect("l .2", "S=EXPANDINGWALLSWITCH", "", ROWS("S@Wv ", "S@Wvv"));
    expect("l2", "S=CONVEYORSWITCH >=CONVEYORRIGHT", "ConveyorBeltActive=false",
           ROWS("S@r  ", "S@ r ",
                "WW>>>", "WW>>>"));
}

static void a_player_with_a_bomb_tramples_a_switch(void **state) {
    (void)state;
    expect("r", "B=GUYBOMB S=BITERSWITCH", "", ROWS("BS", " B"));
}

static int32_t time_left_after_a_clock(const char *keys) {
    cc_sim *sim = drawing_played((drawing){ROWS("@t"), keys, .legend = "t=CLOCK"}, "r");
    int32_t left_ms = cc_sim_time_left_ms(sim);
    cc_sim_destroy(sim);
    return left_ms;
}

static void a_clock_adds_time_up_to_a_maximum_and_may_take_it_away(void **state) {
    (void)state;
    assert_int_equal(time_left_after_a_clock("CaveTime=50"), 80000);
    assert_int_equal(time_left_after_a_clock("CaveTime=50\nCaveMaxTime=60"), 20000);
    assert_int_equal(time_left_after_a_clock("CaveTime=50\nBonusTime=-70"), 0);
}

static void the_scene_counts_what_is_held(void **state) {
    (void)state;
    drawing cave = {ROWS("@kk&$B"), "SkeletonsWorthDiamonds=3", .legend = "k=KEY2 &=SKELETON $=SWEET B=BOMB"};
    cc_sim *sim = drawing_played(cave, "r5");
    const cc_scene *scene = cc_sim_scene(sim);
    assert_int_equal(scene->extras[CC_EXTRA_KEYS + 1], 2);
    assert_int_equal(scene->extras[CC_EXTRA_SKELETONS], 1);
    assert_true(scene->extras[CC_EXTRA_FLAGS] & CC_SWEET_EATEN);
    assert_int_equal(scene->counters[CC_COUNTER_DIAMONDS], 3);
    int cell = scene->actors[0].y * scene->width + scene->actors[0].x;
    assert_int_equal(scene->details[cell], CC_PLAYER_WITH_BOMB);
    assert_int_equal(scene->cells[cell], CC_PLAYER);
    cc_sim_destroy(sim);
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_later_killer_is_named),
        cmocka_unit_test(a_key_opens_one_door_of_its_kind),
        cmocka_unit_test(the_release_key_frees_trapped_diamonds),
        cmocka_unit_test(a_clock_becomes_dirt_when_touched),
        cmocka_unit_test(a_sweet_makes_heavy_things_pushable),
        cmocka_unit_test(a_box_moves_only_with_the_grab_key_and_never_falls),
        cmocka_unit_test(boulders_are_pushed_across_gravity),
        cmocka_unit_test(a_bladder_slips_aside_when_pushed),
        cmocka_unit_test(a_teleporter_leads_to_the_next_with_room_beyond_it),
        cmocka_unit_test(glued_things_stay_and_eatable_walls_give_way),
        cmocka_unit_test(a_bomb_is_carried_and_clears_a_cross),
        cmocka_unit_test(a_rocket_flies_until_it_meets_something),
        cmocka_unit_test(the_hammer_breaks_a_wall_and_frees_what_it_hides),
        cmocka_unit_test(a_hammered_wall_can_grow_back_over_the_player),
        cmocka_unit_test(stirring_the_pot_holds_everything_still),
        cmocka_unit_test(a_stirred_pot_arms_the_gravity_switch),
        cmocka_unit_test(switches_flip_on_every_touch),
        cmocka_unit_test(a_player_with_a_bomb_tramples_a_switch),
        cmocka_unit_test(a_clock_adds_time_up_to_a_maximum_and_may_take_it_away),
        cmocka_unit_test(the_scene_counts_what_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
