#include "server/caves/cave_facts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/hash.h"
#include "core/cave/grid.h"
#include "core/cave/looks.h"
#include "server/base/json.h"
#include "server/base/text.h"
#include "server/caves/cave_json.h"

enum { VALUE_SIZE = 65, FIRST_YEAR = 1970, LAST_YEAR = 2099, MONTHS = 12, LONGEST_MONTH = 31 };

const char *const DIFFICULTY_NAMES[] = {"unrated", "easy", "medium", "hard", NULL};

static const struct {
    cc_element listed_as, first, last;
} CLASSIC_FAMILIES[] = {
    {CC_MAGIC_WALL, CC_MAGIC_WALL, CC_MAGIC_WALL},
    {CC_EXPANDING_WALL, CC_EXPANDING_WALL_H, CC_EXPANDING_WALL},
    {CC_BOULDER, CC_BOULDER, CC_BOULDER_FALLING},
    {CC_DIAMOND, CC_DIAMOND, CC_DIAMOND_FALLING},
    {CC_FIREFLY_LEFT, CC_FIREFLY_LEFT, CC_FIREFLY_DOWN},
    {CC_BUTTERFLY_LEFT, CC_BUTTERFLY_LEFT, CC_BUTTERFLY_DOWN},
    {CC_AMOEBA, CC_AMOEBA, CC_AMOEBA},
    {CC_SLIME, CC_SLIME, CC_SLIME},
    {CC_DOLL, CC_DOLL, CC_DOLL},
};

int element_family(int element) {
    for (size_t i = 0; i < CC_COUNT_OF(CLASSIC_FAMILIES); i++)
        if (element >= (int)CLASSIC_FAMILIES[i].first && element <= (int)CLASSIC_FAMILIES[i].last)
            return (int)CLASSIC_FAMILIES[i].listed_as;
    cc_element_set alone = {0};
    alone.has[element] = true;
    cc_cave cave = {.unusual = cc_unusual_families(&alone), .amoeba_2_looks_like = CC_AMOEBA_2};
    uint8_t families[CC_MAX_UNUSUAL];
    return cc_cave_unusual(&cave, families) ? families[0] : element;
}

/* Leaves `out` as it is unless one of the "Key=value" lines has something for `key`. */
static void find_value(const char *lines, const char *key, char out[VALUE_SIZE]) {
    size_t key_length = strlen(key);
    for (const char *line = lines; line && *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        if (length > key_length + 1 && strncasecmp(line, key, key_length) == 0 &&
            line[key_length] == '=')
            text_copy(out, length - key_length < VALUE_SIZE ? length - key_length : VALUE_SIZE,
                      line + key_length + 1);
        line += length;
    }
}

static int month_named(const char *text) {
    static const char *const NAMES[MONTHS] = {"jan", "feb", "mar", "apr", "may", "jun",
                                              "jul", "aug", "sep", "oct", "nov", "dec"};
    for (const char *at = text; *at; at++)
        for (int month = 1; isalpha((unsigned char)*at) && month <= MONTHS; month++)
            if (strncasecmp(at, NAMES[month - 1], strlen(NAMES[month - 1])) == 0)
                return month;
    return 0;
}

/* After the year the month comes first, and before it the day, unless that cannot be. */
int date_as_number(const char *text) {
    long year = 0, parts[2] = {0};
    int part_count = 0, named = month_named(text);
    bool year_first = false;
    for (char *at = (char *)text; *(at += strcspn(at, "0123456789"));) {
        long number = strtol(at, &at, 10);
        if (!year && number >= FIRST_YEAR * 10000 && number < (LAST_YEAR + 1) * 10000)
            return (int)number;
        if (!year && number >= FIRST_YEAR && number <= LAST_YEAR) {
            year = number;
            year_first = part_count == 0;
        } else if (number <= LONGEST_MONTH && part_count < 2) {
            parts[part_count++] = number;
        }
    }
    bool month_first = year_first || part_count == 1 || parts[1] > MONTHS;
    long month = named ? named : parts[!month_first], day = named ? parts[0] : parts[month_first];
    return year ? (int)(year * 10000 + (month <= MONTHS ? month * 100 + day : 0)) : 0;
}

static void add_date(cJSON *json, const char *date) {
    int year = date_as_number(date) / 10000;
    cJSON_AddStringToObject(json, "date", date);
    cJSON_AddItemToObject(json, "year", year ? cJSON_CreateNumber(year) : cJSON_CreateNull());
}

/* BDCFF's Difficulty is free text. A range, such as "easy to hard", counts as its middle. */
static cave_difficulty difficulty_named(const char *text) {
    bool easy = strcasestr(text, "easy") || strcasestr(text, "beginner");
    bool hard = strcasestr(text, "hard") || strcasestr(text, "difficult") ||
                strcasestr(text, "expert") || strcasestr(text, "extreme");
    if ((easy && hard) || strcasestr(text, "medium") || strcasestr(text, "normal") ||
        strcasestr(text, "moderate") || strcasestr(text, "average"))
        return DIFFICULTY_MEDIUM;
    return easy ? DIFFICULTY_EASY : hard ? DIFFICULTY_HARD : DIFFICULTY_UNRATED;
}

static uint64_t hash_level(const cc_cave *cave, int index, const uint8_t *cells) {
    const cc_cave_settings *rules = &cave->settings;
    bool timed_in_ms = rules->scheduling == CC_SCHEDULING_MS;
    int32_t numbers[] = {rules->diamonds_required[index], rules->cave_time[index],
                         timed_in_ms ? rules->frame_time_ms[index] : rules->cave_delay[index]};
    return cc_hash_bytes(cc_hash_numbers(0, numbers, CC_COUNT_OF(numbers)), cells,
                         (size_t)cave->width * (size_t)cave->height);
}

/* Returns how many levels differ in their cells, diamonds, time or speed. */
static int survey_levels(const cc_cave *cave, cc_element_set *possible) {
    size_t count = (size_t)cave->width * (size_t)cave->height;
    uint8_t *cells = malloc(count);
    uint64_t seen[CC_LEVELS];
    int distinct = 0;
    for (int level = 1; cells && level <= CC_LEVELS; level++) {
        if (cc_cave_start(cave, level, 0, cells, NULL, NULL))
            continue;
        seen[distinct] = hash_level(cave, level - 1, cells);
        int first = 0;
        while (seen[first] != seen[distinct])
            first++;
        distinct += first == distinct;
        for (size_t i = 0; i < count; i++)
            possible->has[cells[i]] = true;
    }
    free(cells);
    cc_possible_follow(cave, possible);
    return distinct;
}

static void add_contents(cJSON *json, const cc_cave *cave) {
    cc_element_set possible = {0};
    cJSON_AddNumberToObject(json, "levels", cave->playable ? survey_levels(cave, &possible) : 0);
    cJSON *elements = cJSON_AddArrayToObject(json, "elements");
    for (size_t i = 0; i < CC_COUNT_OF(CLASSIC_FAMILIES); i++)
        if (cc_set_has_any(&possible, CLASSIC_FAMILIES[i].first, CLASSIC_FAMILIES[i].last))
            cJSON_AddItemToArray(elements, cJSON_CreateNumber(CLASSIC_FAMILIES[i].listed_as));
    uint8_t families[CC_MAX_UNUSUAL];
    for (int i = 0, count = cc_cave_unusual(cave, families); i < count; i++)
        cJSON_AddItemToArray(elements, cJSON_CreateNumber(families[i]));
}

cJSON *cave_json_with_facts(const cave_ref *ref, const char *set_keys) {
    char date[VALUE_SIZE] = "", own_date[VALUE_SIZE] = "", stated[VALUE_SIZE] = "";
    find_value(set_keys, "Date", date);
    find_value(ref->cave->other_keys, "Date", own_date);
    find_value(set_keys, "Difficulty", stated);
    find_value(ref->cave->other_keys, "Difficulty", stated);
    cJSON *json = cave_json(ref);
    add_date(json, date_as_number(own_date) || !*date ? own_date : date);
    add_contents(json, ref->cave);
    cave_difficulty rated = difficulty_named(stated);
    json_add_optional(json, "difficulty", rated ? DIFFICULTY_NAMES[rated] : NULL);
    return json;
}

cJSON *set_facts_json(const cc_cave_set *set) {
    char date[VALUE_SIZE] = "";
    find_value(set->other_keys, "Date", date);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "author", set->author);
    cJSON_AddStringToObject(json, "description", set->description);
    cJSON_AddStringToObject(json, "story", set->story);
    add_date(json, date);
    return json;
}
