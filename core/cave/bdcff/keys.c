#include "core/cave/bdcff/keys.h"

#include <stddef.h>

#include "core/cave/limits.h"
#include "core/cave/set.h"
#include "core/cave/words.h"

enum {
    MAX_SECONDS = CC_MAX_SECONDS,
    MAX_POINTS = 9999,          /* so that points times seconds fits 32 bits */
    MAX_DIAMOND_POINTS = 29999, /* a .gds cave can hold up to 28,305 */
    MAX_COUNT = 999999,
    MAX_SKELETON_DIAMONDS = 99,
};

static const char *const SCHEDULINGS[] = {"ms",   "bd1",        "bd1atari", "bd2",
                                          "plck", "bd2ckatari", "crdr7",    NULL};
static const char *const GRAVITIES[] = {"down", "up", "left", "right", NULL};

/* clang-format off */
#define CAVE(type, field) {CC_VALUE_##type, offsetof(cc_cave, field)}
#define RULE(type, field) CAVE(type, settings.field)
#define SET(type, field) {CC_VALUE_##type, offsetof(cc_cave_set, field)}
#define REPLAY(type, field) {CC_VALUE_##type, offsetof(cc_cave_replay, field)}

#define ONE(type, field) .fields = {RULE(type, field)}
#define LEVELS(field, low, high) ONE(INTEGER, field), CC_KEY_PER_LEVEL, low, high
#define EFFECT(field) ONE(ELEMENT, field), CC_KEY_EFFECT
#define LATER(type, field) ONE(type, field), CC_KEY_LATER
#define LATER_COUNT(field, high) LATER(INTEGER, field), .max = (high)
#define LATER_LEVELS(field, low, high) LATER(INTEGER, field) | CC_KEY_PER_LEVEL, low, high
#define LATER_EFFECT(field) LATER(ELEMENT, field) | CC_KEY_EFFECT
#define COSMETIC(type, field) .fields = {CAVE(type, field)}, CC_KEY_COSMETIC
#define FILL_PAIR(i) RULE(ELEMENT, random_fill.elements[i]), RULE(BYTE, random_fill.limits[i])
#define SLIME_PAIR(i) RULE(ELEMENT, slime_pairs[i][0]), RULE(ELEMENT, slime_pairs[i][1])

/* The order of the rows that affect play is part of the canonical text: add, but never move. */
const cc_key CC_CAVE_KEYS[] = {
    {"Name", COSMETIC(NAME, name)},
    {"Description", COSMETIC(LINE, hint)},
    {"Author", COSMETIC(NAME, author)},
    {"Story", COSMETIC(PROSE, story)},
    {"Remark", COSMETIC(PROSE, remark)},
    /* Cosmetic because of the window; the canonical text gives the size itself. */
    {"Size", .fields = {CAVE(INTEGER, width), CAVE(INTEGER, height),
                        CAVE(INTEGER, window.x1), CAVE(INTEGER, window.y1),
                        CAVE(INTEGER, window.x2), CAVE(INTEGER, window.y2)},
     CC_KEY_COSMETIC, 0, INT32_MAX},
    {"Colors", COSMETIC(COLORS, colors)},
    {"Selectable", COSMETIC(FLAG, selectable)},
    {"Intermission", ONE(FLAG, intermission)},
    {"IntermissionProperties.instantlife", COSMETIC(FLAG, instant_life)},
    {"IntermissionProperties.rewardlife", COSMETIC(FLAG, reward_life)},
    {"DIRTLOOKSLIKEeffect", COSMETIC(ELEMENT, dirt_looks_like) | CC_KEY_EFFECT},
    {"EXPANDINGWALLLOOKSLIKEeffect", COSMETIC(ELEMENT, expanding_wall_looks_like) | CC_KEY_EFFECT},
    {"AMOEBA2LOOKSLIKEeffect", COSMETIC(ELEMENT, amoeba_2_looks_like) | CC_KEY_EFFECT},

    {"DiamondsRequired", LEVELS(diamonds_required, -MAX_COUNT, MAX_COUNT)},
    {"DiamondValue", .fields = {RULE(INTEGER, diamond_value), RULE(INTEGER, extra_diamond_value)},
     .max = MAX_DIAMOND_POINTS},
    {"CaveTime", LEVELS(cave_time, 0, MAX_SECONDS)},
    {"TimeValue", LEVELS(time_value, 0, MAX_POINTS)},
    {"PALTiming", ONE(FLAG, pal_timing)},
    {"CaveScheduling", ONE(CHOICE, scheduling), .choices = SCHEDULINGS},
    {"FrameTime", LEVELS(frame_time_ms, 10, 60000)},
    {"CaveDelay", LEVELS(cave_delay, 0, 999)},
    {"HatchingDelay", LEVELS(hatching_delay_ticks, 0, MAX_COUNT)},
    {"HatchingTime", LEVELS(hatching_time, 0, MAX_SECONDS)},

    {"RandSeed", LEVELS(rand_seed, INT32_MIN, INT32_MAX)},
    {"InitialFill", ONE(ELEMENT, initial_fill)},
    {"InitialBorder", ONE(ELEMENT, initial_border)},
    {"RandomFill", .fields = {FILL_PAIR(0), FILL_PAIR(1), FILL_PAIR(2), FILL_PAIR(3)}},
    {"BorderProperties.lineshift", ONE(FLAG, line_shift)},
    {"BorderProperties.objectwraparound", ONE(FLAG, object_wraparound)},
    {"BorderProperties.scan", ONE(FLAG, scan_border)},

    {"DiagonalMovement", ONE(FLAG, diagonal_movement)},
    {"ActiveGuyIsFirst", ONE(FLAG, active_guy_is_first)},
    {"SnapEffect", ONE(ELEMENT, snap_effect)},
    {"PushingBoulderProb",
     .fields = {RULE(PROBABILITY, push_probability), RULE(PROBABILITY, push_probability_sweet)}},
    {"ShortExplosions", ONE(FLAG, short_explosions)},
    {"FireflyExplodeTo", ONE(ELEMENT, firefly_explodes_to)},
    {"ButterflyExplodeTo", ONE(ELEMENT, butterfly_explodes_to)},

    {"AmoebaTime", LEVELS(amoeba.time, 0, MAX_SECONDS)},
    {"AmoebaThreshold", ONE(RATIO, amoeba.threshold), CC_KEY_PER_LEVEL},
    {"AmoebaGrowthProb",
     .fields = {RULE(PROBABILITY, amoeba.slow_growth), RULE(PROBABILITY, amoeba.fast_growth)}},
    {"AmoebaProperties.immediately", ONE(FLAG, amoeba_timer_immediately)},
    {"AmoebaProperties.waitforhatching", ONE(FLAG, amoeba_waits_for_hatching)},
    {"AmoebaProperties",
     .fields = {RULE(ELEMENT, amoeba.too_big_effect), RULE(ELEMENT, amoeba.enclosed_effect)},
     CC_KEY_OLD},

    {"MagicWallTime", LEVELS(magic_wall_time, 0, MAX_SECONDS)},
    {"MagicWallProperties",
     .fields = {RULE(ELEMENT, magic_diamond_to), RULE(ELEMENT, magic_boulder_to)}},
    {"MagicWallProperties.convertamoeba", ONE(FLAG, magic_converts_amoeba)},
    {"MagicWallProperties.zeroisinfinite", ONE(FLAG, magic_zero_is_infinite)},
    {"MagicWallProperties.waitforhatching", ONE(FLAG, magic_waits_for_hatching)},
    {"MagicWallProperties.breakscan", ONE(FLAG, magic_breaks_scan)},

    {"SlimePermeabilityC64", LEVELS(slime_mask, 0, 255)},
    {"SlimePermeability", ONE(PROBABILITY, slime_permeability), CC_KEY_PER_LEVEL},
    {"SlimePredictableC64.seed", LEVELS(slime_seed, INT32_MIN, INT32_MAX)},
    {"SlimeProperties", .fields = {SLIME_PAIR(0), SLIME_PAIR(1), SLIME_PAIR(2)}},
    {"ExpandingWallDirection.changed", ONE(FLAG, expanding_wall_swapped)},

    {"DummyProperties.destructable", ONE(FLAG, doll_destructible)},
    {"DummyProperties.diamondcollector", ONE(FLAG, doll_collects_diamonds)},
    {"DummyProperties.penalty", ONE(FLAG, doll_penalty)},
    {"DummyProperties.alwayskillsplayer", ONE(FLAG, doll_always_kills)},
    {"PenaltyTime", LEVELS(penalty_time, 0, MAX_SECONDS)},

    {"BOULDERfallingeffect", EFFECT(boulder_falling_effect)},
    {"BOULDERbouncingeffect", EFFECT(boulder_bouncing_effect)},
    {"DIAMONDfallingeffect", EFFECT(diamond_falling_effect)},
    {"DIAMONDbouncingeffect", EFFECT(diamond_bouncing_effect)},
    {"DIAMONDBIRTHEffect", EFFECT(diamond_birth_effect)},
    {"AMOEBABOULDEReffect", EFFECT(amoeba.too_big_effect)},
    {"AMOEBADIAMONDeffect", EFFECT(amoeba.enclosed_effect)},
    {"EXPLOSIONEffect", EFFECT(explosion_effect)},
    {"EXPLOSION3S", EFFECT(explosion_3_effect)},

    {"Gravitation", ONE(CHOICE, gravity), .choices = GRAVITIES},
    {"EnemyDirectionProperties.startbackwards", ONE(FLAG, creatures_start_reversed)},
    {"EnemyDirectionProperties.time", ONE(INTEGER, reversal_time), .max = MAX_SECONDS},
    {"PneumaticHammer.wallsreappear", ONE(FLAG, hammered_walls_reappear)},

    {"GravityAffectsAll", LATER(FLAG, gravity_affects_all)},
    {"GravitationSwitchActive", LATER(FLAG, gravity_switch_armed)},
    {"GravitationChangeDelay", LATER_COUNT(gravity_change_time, MAX_SECONDS)},
    {"SkeletonsForPot", LATER_COUNT(skeletons_for_pot, MAX_COUNT)},
    {"SkeletonsWorthDiamonds", LATER_COUNT(skeleton_diamonds, MAX_SKELETON_DIAMONDS)},

    {"PushingMegaStonesAfterSweet", LATER(FLAG, sweet_pushes_mega_boulders)},
    {"Nut.whencrushed", LATER(ELEMENT, nut_cracks_to)},
    {"MagicWallProperties.megastoneto", LATER(ELEMENT, magic_mega_boulder_to)},
    {"MagicWallProperties.nitropackto", LATER(ELEMENT, magic_nitro_to)},
    {"MagicWallProperties.nutto", LATER(ELEMENT, magic_nut_to)},
    {"MagicWallProperties.flyingstoneto", LATER(ELEMENT, magic_flying_boulder_to)},
    {"MagicWallProperties.flyingdiamondto", LATER(ELEMENT, magic_flying_diamond_to)},

    {"AltFireflyExplodeTo", LATER(ELEMENT, alt_firefly_explodes_to)},
    {"AltButterflyExplodeTo", LATER(ELEMENT, alt_butterfly_explodes_to)},
    {"StoneflyExplodeTo", LATER(ELEMENT, stonefly_explodes_to)},
    {"DragonflyExplodeTo", LATER(ELEMENT, dragonfly_explodes_to)},
    {"EnemyDirectionProperties.changeathatching", LATER(FLAG, creatures_reverse_at_hatching)},
    {"BiterProperties", .fields = {RULE(INTEGER, biter_delay_ticks), RULE(ELEMENT, biter_eats)},
     CC_KEY_LATER, .max = MAX_COUNT},

    {"Amoeba2Time", LATER_LEVELS(amoeba_2.time, 0, MAX_SECONDS)},
    {"Amoeba2Threshold", LATER(RATIO, amoeba_2.threshold) | CC_KEY_PER_LEVEL},
    {"Amoeba2GrowthProb",
     .fields = {RULE(PROBABILITY, amoeba_2.slow_growth), RULE(PROBABILITY, amoeba_2.fast_growth)},
     CC_KEY_LATER},
    {"Amoeba2Properties.explode", LATER(FLAG, amoeba_2_explodes)},
    {"AcidProperties", .fields = {RULE(ELEMENT, acid_eats), RULE(PROBABILITY, acid_probability)},
     CC_KEY_LATER},
    {"WaterProperties.doesnotflowdown", LATER(FLAG, water_stays_up)},
    {"BladderProperties", LATER(ELEMENT, bladder_converter)},

    {"ReplicatorActive", LATER(FLAG, replicators_on)},
    {"ReplicatorDelayFrame", LATER_COUNT(replicator_delay_ticks, MAX_COUNT)},
    {"ConveyorBeltActive", LATER(FLAG, belts_on)},
    {"ConveyorBeltDirection.changed", LATER(FLAG, belts_reversed)},

    {"BonusTime", LATER_LEVELS(clock_bonus_time, -MAX_SECONDS, MAX_SECONDS)},
    {"CaveMaxTime", LATER_COUNT(max_cave_time, MAX_SECONDS)},
    {"PneumaticHammer.frames", LATER_COUNT(hammer_ticks, MAX_COUNT)},
    {"PneumaticHammer.wallsreappearframes", LATER_COUNT(reappear_ticks, MAX_COUNT)},
    {"RocketLauncher.infinite", LATER(FLAG, launcher_is_infinite)},

    {"ACIDEffect", LATER_EFFECT(acid_effect)},
    {"BOMBEXPLOSIONeffect", LATER_EFFECT(bomb_explosion_effect)},
    {"NITROEXPLOSIONeffect", LATER_EFFECT(nitro_explosion_effect)},
    {"AMOEBA2EXPLOSIONeffect", LATER_EFFECT(amoeba_2_explosion_effect)},
    {"AMOEBA2BOULDEReffect", LATER_EFFECT(amoeba_2.too_big_effect)},
    {"AMOEBA2DIAMONDeffect", LATER_EFFECT(amoeba_2.enclosed_effect)},
    {0},
};

const cc_key CC_SET_KEYS[] = {
    {"Name", .fields = {SET(NAME, name)}},
    {"Description", .fields = {SET(LINE, description)}},
    {"Author", .fields = {SET(NAME, author)}},
    {"Story", .fields = {SET(PROSE, story)}},
    {"Remark", .fields = {SET(PROSE, remark)}},
    {"Lives", .fields = {SET(INTEGER, lives), SET(INTEGER, max_lives)}, .min = 1, .max = 999},
    {"BonusLife", .fields = {SET(INTEGER, bonus_life_score)}, .max = MAX_COUNT},
    {0},
};

const cc_key CC_REPLAY_KEYS[] = {
    {"Player", .fields = {REPLAY(NAME, player)}},
    {"Date", .fields = {REPLAY(NAME, date)}},
    {"Comment", .fields = {REPLAY(LINE, comment)}},
    {"Level", .fields = {REPLAY(INTEGER, level)}, .min = 1, .max = CC_LEVELS},
    {"RandomSeed", .fields = {REPLAY(BITS, seed)}},
    {"Score", .fields = {REPLAY(INTEGER, score)}, .min = INT32_MIN, .max = INT32_MAX},
    {"Success", .fields = {REPLAY(FLAG, success)}},
    {"CheckSum", .fields = {REPLAY(SIGNED_BITS, checksum)}},
    {0},
};
/* clang-format on */

static const cc_key *find(const cc_key *keys, const char *name, bool effect,
                          bool (*matches)(const char *word, const char *other)) {
    for (const cc_key *key = keys; key->name; key++) {
        if (((key->flags & CC_KEY_EFFECT) != 0) == effect && matches(name, key->name))
            return key;
    }
    return NULL;
}

const cc_key *cc_key_find(const cc_key *keys, const char *name, bool effect) {
    return find(keys, name, effect, cc_word_is);
}

const cc_key *cc_key_find_near(const cc_key *keys, const char *name, bool effect) {
    return find(keys, name, effect, cc_word_is_near);
}
