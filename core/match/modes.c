#include <string.h>

#include "core/match/mode.h"

static const cc_mode *const MODES[] = {&CC_SOLO, &CC_RACE, &CC_COOP, &CC_VERSUS, &CC_EXPEDITION};

const cc_mode *cc_mode_find(const char *name) {
    for (size_t i = 0; i < CC_COUNT_OF(MODES); i++)
        if (strcmp(MODES[i]->name, name) == 0)
            return MODES[i];
    return NULL;
}

const char *cc_mode_name(const cc_mode *mode) {
    return mode->name;
}

const char *cc_mode_game(const cc_mode *mode) {
    return mode->game;
}

bool cc_mode_needs_cave(const cc_mode *mode) {
    return !mode->caveless;
}

bool cc_mode_is_aimed(const cc_mode *mode) {
    return mode->aimed;
}

const cc_carried_field *cc_mode_carried(const cc_mode *mode) {
    static const cc_carried_field NOTHING = {0};
    return mode->carried ? mode->carried : &NOTHING;
}
