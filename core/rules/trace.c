#include "core/rules/trace.h"

// clang-format off
static const char CODES[CC_ELEMENT_COUNT][3] = {
    [CC_SPACE] = "  ", [CC_DIRT] = "..", [CC_WALL] = "ww", [CC_STEEL] = "WW",
    [CC_BRITTLE_STEEL] = "EE", [CC_MAGIC_WALL] = "MM", [CC_EXPANDING_WALL_H] = "xh",
    [CC_EXPANDING_WALL_V] = "xv", [CC_EXPANDING_WALL] = "xx", [CC_BOULDER] = "r.",
    [CC_BOULDER_FALLING] = "rf", [CC_DIAMOND] = "d.", [CC_DIAMOND_FALLING] = "df",
    [CC_FIREFLY_LEFT] = "ql", [CC_FIREFLY_UP] = "qu", [CC_FIREFLY_RIGHT] = "qr",
    [CC_FIREFLY_DOWN] = "qd", [CC_BUTTERFLY_LEFT] = "cl", [CC_BUTTERFLY_UP] = "cu",
    [CC_BUTTERFLY_RIGHT] = "cr", [CC_BUTTERFLY_DOWN] = "cd", [CC_AMOEBA] = "aa", [CC_SLIME] = "ss",
    [CC_DOLL] = "FF", [CC_TIME_PENALTY] = "Gt", [CC_GRAVESTONE] = "GG", [CC_INBOX] = "PP",
    [CC_PLAYER_BIRTH_1] = "p1", [CC_PLAYER_BIRTH_2] = "p2", [CC_PLAYER_BIRTH_3] = "p3",
    [CC_PLAYER] = "@@", [CC_EXIT] = "XX", [CC_EXIT_OPEN] = "OO", [CC_HIDDEN_EXIT] = "HH",
    [CC_HIDDEN_EXIT_OPEN] = "hh", [CC_EXPLOSION_1] = "*1", [CC_EXPLOSION_2] = "*2",
    [CC_EXPLOSION_3] = "*3", [CC_EXPLOSION_4] = "*4", [CC_EXPLOSION_5] = "*5",
    [CC_DIAMOND_BIRTH_1] = "+1", [CC_DIAMOND_BIRTH_2] = "+2", [CC_DIAMOND_BIRTH_3] = "+3",
    [CC_DIAMOND_BIRTH_4] = "+4", [CC_DIAMOND_BIRTH_5] = "+5", [CC_BOULDER_BIRTH_1] = "%1",
    [CC_BOULDER_BIRTH_2] = "%2", [CC_BOULDER_BIRTH_3] = "%3", [CC_BOULDER_BIRTH_4] = "%4",
    [CC_STEEL_BIRTH_1] = "#1", [CC_STEEL_BIRTH_2] = "#2", [CC_STEEL_BIRTH_3] = "#3",
    [CC_STEEL_BIRTH_4] = "#4", [CC_DIRT_2] = ".:", [CC_DIRT_SLOPED_UP_LEFT] = ".7",
    [CC_DIRT_SLOPED_UP_RIGHT] = ".9", [CC_DIRT_SLOPED_DOWN_LEFT] = ".1",
    [CC_DIRT_SLOPED_DOWN_RIGHT] = ".3", [CC_WALL_SLOPED_UP_LEFT] = "w7",
    [CC_WALL_SLOPED_UP_RIGHT] = "w9", [CC_WALL_SLOPED_DOWN_LEFT] = "w1",
    [CC_WALL_SLOPED_DOWN_RIGHT] = "w3", [CC_STEEL_SLOPED_UP_LEFT] = "W7",
    [CC_STEEL_SLOPED_UP_RIGHT] = "W9", [CC_STEEL_SLOPED_DOWN_LEFT] = "W1",
    [CC_STEEL_SLOPED_DOWN_RIGHT] = "W3", [CC_DIRT_BALL] = "o.", [CC_DIRT_BALL_FALLING] = "of",
    [CC_LOOSE_DIRT] = ",.", [CC_LOOSE_DIRT_FALLING] = ",f", [CC_MEGA_BOULDER] = "R.",
    [CC_MEGA_BOULDER_FALLING] = "Rf", [CC_FLYING_BOULDER] = "^.",
    [CC_FLYING_BOULDER_FALLING] = "^f", [CC_FLYING_DIAMOND] = "D.",
    [CC_FLYING_DIAMOND_FALLING] = "Df", [CC_NUT] = "n.", [CC_NUT_FALLING] = "nf", [CC_NITRO] = "N.",
    [CC_NITRO_FALLING] = "Nf", [CC_NITRO_TRIGGERED] = "Nt", [CC_CHASING_BOULDER] = "rc",
    [CC_ALT_FIREFLY_LEFT] = "Ql", [CC_ALT_FIREFLY_UP] = "Qu", [CC_ALT_FIREFLY_RIGHT] = "Qr",
    [CC_ALT_FIREFLY_DOWN] = "Qd", [CC_ALT_BUTTERFLY_LEFT] = "Cl", [CC_ALT_BUTTERFLY_UP] = "Cu",
    [CC_ALT_BUTTERFLY_RIGHT] = "Cr", [CC_ALT_BUTTERFLY_DOWN] = "Cd", [CC_STONEFLY_LEFT] = "Sl",
    [CC_STONEFLY_UP] = "Su", [CC_STONEFLY_RIGHT] = "Sr", [CC_STONEFLY_DOWN] = "Sd",
    [CC_DRAGONFLY_LEFT] = "yl", [CC_DRAGONFLY_UP] = "yu", [CC_DRAGONFLY_RIGHT] = "yr",
    [CC_DRAGONFLY_DOWN] = "yd", [CC_BITER_LEFT] = "bl", [CC_BITER_UP] = "bu",
    [CC_BITER_RIGHT] = "br", [CC_BITER_DOWN] = "bd", [CC_COW_LEFT] = "ml", [CC_COW_UP] = "mu",
    [CC_COW_RIGHT] = "mr", [CC_COW_DOWN] = "md", [CC_COW_ENCLOSED_1] = "m1",
    [CC_COW_ENCLOSED_2] = "m2", [CC_COW_ENCLOSED_3] = "m3", [CC_COW_ENCLOSED_4] = "m4",
    [CC_COW_ENCLOSED_5] = "m5", [CC_COW_ENCLOSED_6] = "m6", [CC_COW_ENCLOSED_7] = "m7",
    [CC_GHOST] = "gg", [CC_AMOEBA_2] = "AA", [CC_ACID] = "zz", [CC_LAVA] = "LL", [CC_WATER] = "~~",
    [CC_WATER_1] = "~a", [CC_WATER_2] = "~b", [CC_WATER_3] = "~c", [CC_WATER_4] = "~d",
    [CC_WATER_5] = "~e", [CC_WATER_6] = "~f", [CC_WATER_7] = "~g", [CC_WATER_8] = "~h",
    [CC_WATER_9] = "~i", [CC_WATER_10] = "~j", [CC_WATER_11] = "~k", [CC_WATER_12] = "~l",
    [CC_WATER_13] = "~m", [CC_WATER_14] = "~n", [CC_WATER_15] = "~o", [CC_WATER_16] = "~p",
    [CC_BLADDER] = "uu", [CC_BLADDER_1] = "u1", [CC_BLADDER_2] = "u2", [CC_BLADDER_3] = "u3",
    [CC_BLADDER_4] = "u4", [CC_BLADDER_5] = "u5", [CC_BLADDER_6] = "u6", [CC_BLADDER_7] = "u7",
    [CC_BLADDER_8] = "u8", [CC_BLADDER_SPENDER] = "UU", [CC_REPLICATOR] = "==",
    [CC_CONVEYOR_LEFT] = "<<", [CC_CONVEYOR_RIGHT] = ">>", [CC_KEY_1] = "k1", [CC_KEY_2] = "k2",
    [CC_KEY_3] = "k3", [CC_DOOR_1] = "K1", [CC_DOOR_2] = "K2", [CC_DOOR_3] = "K3",
    [CC_TRAPPED_DIAMOND] = "dt", [CC_RELEASE_KEY] = "kd", [CC_CLOCK] = "tt", [CC_SWEET] = "$$",
    [CC_SKELETON] = "&&", [CC_POT] = "VV", [CC_TELEPORTER] = "TT", [CC_BOX] = "[]",
    [CC_CREATURE_SWITCH] = "/q", [CC_EXPANDING_WALL_SWITCH] = "/x", [CC_BITER_SWITCH] = "/b",
    [CC_REPLICATOR_SWITCH] = "/=", [CC_CONVEYOR_SWITCH] = "/o",
    [CC_CONVEYOR_DIRECTION_SWITCH] = "/<", [CC_GRAVITY_SWITCH] = "/g", [CC_HAMMER] = "jj",
    [CC_HAMMER_ACTIVE_LEFT] = "jl", [CC_HAMMER_ACTIVE_RIGHT] = "jr", [CC_BOMB] = "BB",
    [CC_LIT_BOMB_1] = "B1", [CC_LIT_BOMB_2] = "B2", [CC_LIT_BOMB_3] = "B3", [CC_LIT_BOMB_4] = "B4",
    [CC_LIT_BOMB_5] = "B5", [CC_LIT_BOMB_6] = "B6", [CC_LIT_BOMB_7] = "B7",
    [CC_ROCKET_LAUNCHER] = "ii", [CC_ROCKET_LEFT] = "il", [CC_ROCKET_UP] = "iu",
    [CC_ROCKET_RIGHT] = "ir", [CC_ROCKET_DOWN] = "id", [CC_PLAYER_WITH_BOMB] = "@b",
    [CC_PLAYER_WITH_LAUNCHER] = "@i", [CC_PLAYER_STIRRING] = "@s",
    [CC_PLAYER_HAMMERING_LEFT] = "@l", [CC_PLAYER_HAMMERING_RIGHT] = "@r", [CC_NUT_CRACK_1] = "n1",
    [CC_NUT_CRACK_2] = "n2", [CC_NUT_CRACK_3] = "n3", [CC_NUT_CRACK_4] = "n4",
    [CC_CLOCK_BIRTH_1] = "t1", [CC_CLOCK_BIRTH_2] = "t2", [CC_CLOCK_BIRTH_3] = "t3",
    [CC_CLOCK_BIRTH_4] = "t4", [CC_BOMB_EXPLOSION_1] = "!1", [CC_BOMB_EXPLOSION_2] = "!2",
    [CC_BOMB_EXPLOSION_3] = "!3", [CC_BOMB_EXPLOSION_4] = "!4", [CC_GHOST_EXPLOSION_1] = "g1",
    [CC_GHOST_EXPLOSION_2] = "g2", [CC_GHOST_EXPLOSION_3] = "g3", [CC_GHOST_EXPLOSION_4] = "g4",
    [CC_NITRO_EXPLOSION_1] = "N1", [CC_NITRO_EXPLOSION_2] = "N2", [CC_NITRO_EXPLOSION_3] = "N3",
    [CC_NITRO_EXPLOSION_4] = "N4", [CC_AMOEBA_2_EXPLOSION_1] = "A1",
    [CC_AMOEBA_2_EXPLOSION_2] = "A2", [CC_AMOEBA_2_EXPLOSION_3] = "A3",
    [CC_AMOEBA_2_EXPLOSION_4] = "A4", [CC_GLUED_DIRT] = ".g", [CC_GLUED_BOULDER] = "rg",
    [CC_GLUED_DIAMOND] = "dg", [CC_GLUED_PLAYER] = "@g", [CC_WAITING_BOULDER] = "rw",
    [CC_FLAT_WALL] = "wn", [CC_EATABLE_WALL] = "we", [CC_FALLING_WALL] = "f.",
    [CC_FALLING_WALL_FALLING] = "ff", [CC_WALLED_DIAMOND] = "wd", [CC_WALLED_KEY_1] = "wa",
    [CC_WALLED_KEY_2] = "wb", [CC_WALLED_KEY_3] = "wc", [CC_EATABLE_STEEL] = "We",
    [CC_EXPANDING_STEEL_H] = "Yh", [CC_EXPANDING_STEEL_V] = "Yv", [CC_EXPANDING_STEEL] = "YY",
    [CC_UNKNOWN] = "??",
};
// clang-format on

const char *cc_trace_code(cc_element element) {
    return CODES[element];
}

char cc_trace_char(cc_element element) {
    return CODES[element][0];
}

const char *cc_cave_state_name(cc_cave_state state) {
    static const char *const NAMES[] = {
        [CC_CAVE_WAITING] = "waiting", [CC_CAVE_PLAYING] = "playing", [CC_CAVE_DEAD] = "dead",
        [CC_CAVE_EXITED] = "exited",   [CC_CAVE_TIMEOUT] = "timeout",
    };
    return NAMES[state];
}
