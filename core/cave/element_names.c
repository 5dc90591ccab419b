#include "core/cave/element_names.h"

#include <stddef.h>

#include "core/base/status.h"
#include "core/cave/words.h"

static const struct {
    const char *name;
    char map_char;
} ELEMENTS[CC_ELEMENT_COUNT] = {
    [CC_SPACE] = {"SPACE", ' '},
    [CC_DIRT] = {"DIRT", '.'},
    [CC_WALL] = {"WALL", 'w'},
    [CC_STEEL] = {"STEELWALL", 'W'},
    [CC_BRITTLE_STEEL] = {"STEELWALLDESTRUCTABLE", 'E'},
    [CC_MAGIC_WALL] = {"MAGICWALL", 'M'},
    [CC_EXPANDING_WALL_H] = {"HEXPANDINGWALL", 'x'},
    [CC_EXPANDING_WALL_V] = {"VEXPANDINGWALL", 'v'},
    [CC_EXPANDING_WALL] = {"EXPANDINGWALL", 'e'},
    [CC_BOULDER] = {"BOULDER", 'r'},
    [CC_BOULDER_FALLING] = {"BOULDERf", 'R'},
    [CC_DIAMOND] = {"DIAMOND", 'd'},
    [CC_DIAMOND_FALLING] = {"DIAMONDf", 'D'},
    [CC_FIREFLY_LEFT] = {"FIREFLYl", 'Q'},
    [CC_FIREFLY_UP] = {"FIREFLYu", 'o'},
    [CC_FIREFLY_RIGHT] = {"FIREFLYr", 'O'},
    [CC_FIREFLY_DOWN] = {"FIREFLYd", 'q'},
    [CC_BUTTERFLY_LEFT] = {"BUTTERFLYl", 'C'},
    [CC_BUTTERFLY_UP] = {"BUTTERFLYu", 'b'},
    [CC_BUTTERFLY_RIGHT] = {"BUTTERFLYr", 'B'},
    [CC_BUTTERFLY_DOWN] = {"BUTTERFLYd", 'c'},
    [CC_AMOEBA] = {"AMOEBA", 'a'},
    [CC_SLIME] = {"SLIME", 's'},
    [CC_DOLL] = {"DUMMY", 'F'},
    [CC_TIME_PENALTY] = {"TIMEPENALTY", 0},
    [CC_GRAVESTONE] = {"GRAVESTONE", 'G'},
    [CC_INBOX] = {"INBOX", 'P'},
    [CC_PLAYER_BIRTH_1] = {"GUYBIRTH1", 0},
    [CC_PLAYER_BIRTH_2] = {"GUYBIRTH2", 0},
    [CC_PLAYER_BIRTH_3] = {"GUYBIRTH3", 0},
    [CC_PLAYER] = {"GUY", 0},
    [CC_EXIT] = {"OUTBOX", 'X'},
    [CC_EXIT_OPEN] = {"OUTBOXopen", 0},
    [CC_HIDDEN_EXIT] = {"HIDDENOUTBOX", 'H'},
    [CC_HIDDEN_EXIT_OPEN] = {"HIDDENOUTBOXopen", 0},
    [CC_EXPLOSION_1] = {"EXPLOSION1", 0},
    [CC_EXPLOSION_2] = {"EXPLOSION2", 0},
    [CC_EXPLOSION_3] = {"EXPLOSION3", 0},
    [CC_EXPLOSION_4] = {"EXPLOSION4", 0},
    [CC_EXPLOSION_5] = {"EXPLOSION5", 0},
    [CC_DIAMOND_BIRTH_1] = {"DIAMONDBIRTH1", 0},
    [CC_DIAMOND_BIRTH_2] = {"DIAMONDBIRTH2", 0},
    [CC_DIAMOND_BIRTH_3] = {"DIAMONDBIRTH3", 0},
    [CC_DIAMOND_BIRTH_4] = {"DIAMONDBIRTH4", 0},
    [CC_DIAMOND_BIRTH_5] = {"DIAMONDBIRTH5", 0},
    [CC_BOULDER_BIRTH_1] = {"BOULDERBIRTH1", 0},
    [CC_BOULDER_BIRTH_2] = {"BOULDERBIRTH2", 0},
    [CC_BOULDER_BIRTH_3] = {"BOULDERBIRTH3", 0},
    [CC_BOULDER_BIRTH_4] = {"BOULDERBIRTH4", 0},
    [CC_STEEL_BIRTH_1] = {"STEELWALLBIRTH1", 0},
    [CC_STEEL_BIRTH_2] = {"STEELWALLBIRTH2", 0},
    [CC_STEEL_BIRTH_3] = {"STEELWALLBIRTH3", 0},
    [CC_STEEL_BIRTH_4] = {"STEELWALLBIRTH4", 0},
};

static const struct {
    const char *name;
    cc_element element;
} OTHER_SPELLINGS[] = {
    {"EXPLOSION0", CC_EXPLOSION_1},           {"DIAMONDBIRTH0", CC_DIAMOND_BIRTH_1},
    {"BOULDERBIRTH0", CC_BOULDER_BIRTH_1},    {"STEELWALLBIRTH0", CC_STEEL_BIRTH_1},
    {"EXPLOSION1S", CC_EXPLOSION_1},          {"EXPLOSION2S", CC_EXPLOSION_2},
    {"EXPLOSION3S", CC_EXPLOSION_3},          {"EXPLOSION4S", CC_EXPLOSION_4},
    {"EXPLOSION5S", CC_EXPLOSION_5},          {"EXPLOSION1D", CC_DIAMOND_BIRTH_1},
    {"EXPLOSION2D", CC_DIAMOND_BIRTH_2},      {"EXPLOSION3D", CC_DIAMOND_BIRTH_3},
    {"EXPLOSION4D", CC_DIAMOND_BIRTH_4},      {"EXPLOSION5D", CC_DIAMOND_BIRTH_5},
    {"FALLING_BOULDER", CC_BOULDER_FALLING},  {"FALLING_DIAMOND", CC_DIAMOND_FALLING},
    {"HEXPANDING_WALL", CC_EXPANDING_WALL_H}, {"WALL2", CC_BRITTLE_STEEL},
};

const char *cc_element_name(cc_element element) {
    return ELEMENTS[element].name;
}

char cc_element_map_char(cc_element element) {
    return ELEMENTS[element].map_char;
}

int cc_element_from_map_char(char character) {
    for (int element = 0; character && element < CC_ELEMENT_COUNT; element++) {
        if (ELEMENTS[element].map_char == character)
            return element;
    }
    return -1;
}

int cc_element_from_name(const char *name) {
    const char *unmarked = cc_word_after(name, "SCANN_");
    if (unmarked)
        name = unmarked;
    for (int element = 0; element < CC_ELEMENT_COUNT; element++) {
        if (cc_word_is(name, ELEMENTS[element].name))
            return element;
    }
    for (size_t i = 0; i < CC_COUNT_OF(OTHER_SPELLINGS); i++) {
        if (cc_word_is(name, OTHER_SPELLINGS[i].name))
            return OTHER_SPELLINGS[i].element;
    }
    return -1;
}
