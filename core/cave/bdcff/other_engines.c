#include "core/cave/bdcff/other_engines.h"

#include <string.h>

#include "core/cave/bdcff/reader.h"
#include "core/cave/edit.h"
#include "core/cave/gds/gds.h"
#include "core/cave/limits.h"
#include "core/cave/possible.h"
#include "core/cave/words.h"

static cc_status read_number(const char *value, int min, int max, int32_t *out, cc_error *err) {
    int64_t number;
    if (!cc_word_integer(value, min, max, &number))
        return cc_fail(err, CC_INVALID, "ignored, as it is not a whole number from %d to %d", min,
                       max);
    *out = (int32_t)number;
    return CC_OK;
}

/* A decimal such as 8.33, in thousandths. 0 if it is malformed. */
static int32_t thousandths(const char *value) {
    size_t whole = strspn(value, "0123456789");
    const char *decimals = value + whole + (value[whole] == '.');
    size_t places = strspn(decimals, "0123456789");
    if (whole > 3 || decimals[places])
        return 0;
    int32_t number = 0;
    for (size_t i = 0; i < whole; i++)
        number = 10 * number + value[i] - '0';
    for (size_t i = 0; i < 3; i++)
        number = 10 * number + (i < places ? decimals[i] - '0' : 0);
    return number;
}

static cc_status follow_frame_rate(const char *value, cc_cave *cave, cc_error *err) {
    int32_t rate = thousandths(value);
    if (rate < 100 || rate > 100 * 1000)
        return cc_fail(err, CC_INVALID, "ignored, as it is not a decimal from 0.1 to 100");
    cave->settings.scheduling = CC_SCHEDULING_MS;
    cc_set_levels(cave->settings.frame_time_ms, (1000 * 1000 + rate / 2) / rate);
    return CC_OK;
}

/* A cave always has a clock, so it gets the longest there is, and no points for what is left. */
static cc_status follow_no_time_limit(const char *value, cc_cave *cave, cc_error *err) {
    bool unlimited;
    if (!cc_word_flag(value, &unlimited))
        return cc_fail(err, CC_INVALID, "ignored, as it is not true or false");
    if (unlimited) {
        cc_set_levels(cave->settings.cave_time, CC_MAX_SECONDS);
        cc_set_levels(cave->settings.time_value, 0);
    }
    return CC_OK;
}

static cc_status follow_birth_time(const char *value, cc_cave *cave, cc_error *err) {
    int32_t ticks;
    if (read_number(value, 1, 999, &ticks, err))
        return CC_INVALID;
    if (cave->settings.scheduling != CC_SCHEDULING_MS)
        return cc_fail(err, CC_INVALID, "ignored, as this cave's timing goes by HatchingTime");
    cc_set_levels(cave->settings.hatching_delay_ticks, ticks);
    return CC_OK;
}

static cc_status follow_slime_step(const char *value, cc_cave *cave, cc_error *err) {
    int32_t step;
    if (read_number(value, 0, 8, &step, err))
        return CC_INVALID;
    cave->settings.slime_predictable = true;
    cc_set_levels(cave->settings.slime_mask, cc_gds_slime_mask((uint8_t)step));
    return CC_OK;
}

static cc_status follow_amoeba_limit(const char *value, cc_cave *cave, cc_error *err) {
    int32_t limit, cells = cave->width * cave->height;
    if (read_number(value, 0, 999999, &limit, err))
        return CC_INVALID;
    int32_t *threshold = cave->settings.amoeba.threshold;
    for (int level = 0; level < CC_LEVELS; level++)
        if (limit < cells || threshold[level] < cells) /* else neither is ever reached */
            threshold[level] = limit < cells ? limit : cells;
    return CC_OK;
}

/* In the order that they are applied. One that needs an element is passed over in a cave without
 * it: play would be the same, but the cave would get a new key, and lose its leaderboard. */
static const struct {
    const char *name;
    cc_status (*follow)(const char *value, cc_cave *cave, cc_error *err);
    cc_element needs;
} KEYS[CC_OTHER_ENGINE_KEY_COUNT] = {
    {"TargetFps", follow_frame_rate, CC_SPACE},
    {"RockfordBirthTime", follow_birth_time, CC_SPACE},
    {"NoTimeLimit", follow_no_time_limit, CC_SPACE},
    {"ReverseTime", follow_no_time_limit, CC_SPACE},
    {"KrisszSlimePermeability", follow_slime_step, CC_SLIME},
    {"AmoebaLimit", follow_amoeba_limit, CC_AMOEBA},
};

static int index_of(const char *name) {
    for (int i = 0; i < CC_OTHER_ENGINE_KEY_COUNT; i++)
        if (cc_word_is(name, KEYS[i].name))
            return i;
    return -1;
}

bool cc_is_other_engine_key(const char *name) {
    return index_of(name) >= 0;
}

void cc_find_other_engine_keys(cc_lines lines, cc_section section, cc_other_engine_keys *keys) {
    for (const cc_line *line = lines.begin; line < lines.end; line++) {
        if (line->section != section || !line->value)
            continue;
        int index = index_of(line->key);
        if (index >= 0)
            keys->lines[index] = line;
    }
    keys->overruled = section == CC_IN_CAVE && cc_has_key(lines, section, "CaveScheduling");
}

static void add_fill(const cc_random_fill *fill, cc_element_set *set) {
    for (int pair = 0; pair < CC_FILL_PAIRS; pair++)
        set->has[fill->elements[pair]] |= fill->limits[pair] > 0;
}

/* Whatever the level and seed, and without drawing the cave. */
static bool could_hold(const cc_cave *cave, cc_element element) {
    cc_element_set set = {.has[CC_SPACE] = true};
    for (int at = 0; cave->map && at < cave->width * cave->height; at++)
        set.has[cave->map[at]] = true;
    if (!cave->map) {
        set.has[cave->settings.initial_fill] = set.has[cave->settings.initial_border] = true;
        add_fill(&cave->settings.random_fill, &set);
    }
    for (int i = 0; i < cave->object_count; i++) {
        set.has[cave->objects[i].first] = set.has[cave->objects[i].second] = true;
        add_fill(&cave->objects[i].fill, &set);
    }
    cc_possible_follow(cave, &set);
    return set.has[element];
}

static bool plays_alike(const cc_cave_settings *one, const cc_cave_settings *other) {
#define SAME(levels) (memcmp(one->levels, other->levels, sizeof one->levels) == 0)
    return one->scheduling == other->scheduling && SAME(frame_time_ms) &&
           SAME(hatching_delay_ticks) && SAME(cave_time) && SAME(time_value) &&
           one->slime_predictable == other->slime_predictable && SAME(slime_mask) &&
           SAME(amoeba.threshold);
#undef SAME
}

void cc_follow_other_engine_keys(const cc_other_engine_keys *keys, cc_cave *cave,
                                 cc_report *report) {
    for (int i = 0; i < CC_OTHER_ENGINE_KEY_COUNT; i++) {
        const cc_line *line = keys->lines[i];
        if (!line || !could_hold(cave, KEYS[i].needs))
            continue;
        cc_cave followed = *cave; /* shallow: only its settings change */
        cc_error problem;
        if (KEYS[i].follow(line->value, &followed, &problem))
            cc_warn(report, line->number, "%s: %s", KEYS[i].name, problem.message);
        else if (!keys->overruled)
            cave->settings = followed.settings;
        else if (!plays_alike(&cave->settings, &followed.settings))
            cc_warn(report, line->number,
                    "%s: ignored, as a cave with a CaveScheduling goes by BDCFF's own keys",
                    KEYS[i].name);
    }
}
