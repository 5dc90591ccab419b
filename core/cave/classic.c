#include "core/cave/classic.h"

#include <string.h>

static bool has_any(const cc_element_set *set, cc_element first, cc_element last) {
    for (cc_element element = first; element <= last; element++) {
        if (set->has[element])
            return true;
    }
    return false;
}

/* Each element in these runs becomes the one numbered after it. */
static const struct {
    cc_element first, last;
} SUCCESSIONS[] = {
    {CC_INBOX, CC_PLAYER_BIRTH_3},
    {CC_EXIT, CC_EXIT},
    {CC_HIDDEN_EXIT, CC_HIDDEN_EXIT},
    {CC_EXPLOSION_1, CC_EXPLOSION_2},
    {CC_EXPLOSION_4, CC_EXPLOSION_4},
    {CC_DIAMOND_BIRTH_1, CC_DIAMOND_BIRTH_4},
    {CC_BOULDER_BIRTH_1, CC_BOULDER_BIRTH_3},
    {CC_STEEL_BIRTH_1, CC_STEEL_BIRTH_3},
};

/* True if it added anything. */
static bool follow_once(const cc_cave_settings *settings, cc_element_set *set) {
    bool *has = set->has;
    for (size_t i = 0; i < CC_COUNT_OF(SUCCESSIONS); i++) {
        for (cc_element stage = SUCCESSIONS[i].first; stage <= SUCCESSIONS[i].last; stage++) {
            has[stage + 1] |= has[stage];
        }
    }
    const uint8_t(*slime)[2] = settings->slime_pairs;
    const struct {
        bool possible;
        uint8_t product;
    } changes[] = {
        {has[CC_BOULDER], settings->boulder_falling_effect},
        {has[CC_BOULDER] || has[CC_BOULDER_FALLING], settings->boulder_bouncing_effect},
        {has[CC_DIAMOND], settings->diamond_falling_effect},
        {has[CC_DIAMOND_FALLING], settings->diamond_bouncing_effect},
        {has[CC_MAGIC_WALL] && has[CC_BOULDER_FALLING], settings->magic_boulder_to},
        {has[CC_MAGIC_WALL] && has[CC_DIAMOND_FALLING], settings->magic_diamond_to},
        {has_any(set, CC_FIREFLY_LEFT, CC_FIREFLY_DOWN), settings->firefly_explodes_to},
        {has_any(set, CC_BUTTERFLY_LEFT, CC_BUTTERFLY_DOWN), settings->butterfly_explodes_to},
        {has[CC_EXPLOSION_3], settings->explosion_3_effect},
        {has[CC_EXPLOSION_5], settings->explosion_effect},
        {has[CC_DIAMOND_BIRTH_5], settings->diamond_birth_effect},
        {has[CC_BOULDER_BIRTH_4], CC_BOULDER},
        {has[CC_STEEL_BIRTH_4], CC_STEEL},
        {has[CC_PLAYER], CC_EXPLOSION_1},
        {has[CC_PLAYER], settings->snap_effect},
        {has[CC_AMOEBA], settings->amoeba_too_big_effect},
        {has[CC_AMOEBA], settings->amoeba_enclosed_effect},
        {has[CC_SLIME] && has[slime[0][0]], slime[0][1]},
        {has[CC_SLIME] && has[slime[1][0]], slime[1][1]},
        {has[CC_SLIME] && has[slime[2][0]], slime[2][1]},
    };
    bool added = false;
    for (size_t i = 0; i < CC_COUNT_OF(changes); i++) {
        if (changes[i].possible && !has[changes[i].product])
            has[changes[i].product] = added = true;
    }
    return added;
}

void cc_classic_follow(const cc_cave *cave, cc_element_set *set) {
    while (follow_once(&cave->settings, set))
        continue;
}

cc_status cc_classic_check(const cc_cave *cave, const cc_element_set *set, cc_error *err) {
    /* The first by name, so that the reason does not depend on how the file is laid out. */
    const char *first = NULL;
    for (int i = 0; i < cave->foreign_count; i++) {
        const char *name = cave->foreign[i].text;
        if (set->has[CC_FIRST_FOREIGN + i] && (!first || strcmp(name, first) < 0))
            first = name;
    }
    if (first)
        return cc_fail(err, CC_UNSUPPORTED, "unsupported element %s", first);
    const cc_cave_settings *settings = &cave->settings;
    bool flies = has_any(set, CC_FIREFLY_LEFT, CC_BUTTERFLY_DOWN);
    const struct {
        bool used;
        const char *key;
    } unsupported[] = {
        {settings->gravity != 0, "Gravitation"},
        {flies && settings->flies_start_backwards, "EnemyDirectionProperties.startbackwards"},
        {flies && settings->fly_reversal_time != 0, "EnemyDirectionProperties.time"},
        {settings->hammered_walls_reappear && settings->scheduling == CC_SCHEDULING_CRDR7,
         "PneumaticHammer.wallsreappear"},
    };
    for (size_t i = 0; i < CC_COUNT_OF(unsupported); i++) {
        if (unsupported[i].used) {
            return cc_fail(err, CC_UNSUPPORTED, "unsupported setting %s", unsupported[i].key);
        }
    }
    return CC_OK;
}
