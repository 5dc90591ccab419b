#include "core/cave/cave.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "core/cave/edit.h"
#include "core/cave/element_names.h"
#include "core/cave/limits.h"
#include "core/cave/words.h"

#define EVERY_LEVEL(value)                                                                         \
    { value, value, value, value, value }

#define USUAL_AMOEBA                                                                               \
    {                                                                                              \
        .time = EVERY_LEVEL(999), .threshold = EVERY_LEVEL(200), .slow_growth = CC_CERTAIN / 32,   \
        .fast_growth = CC_CERTAIN / 4, .too_big_effect = CC_BOULDER,                               \
        .enclosed_effect = CC_DIAMOND,                                                             \
    }

static const cc_cave DEFAULTS = {
    .width = 40,
    .height = 22,
    .window = {0, 0, 39, 21},
    .colors = {0x000000, 0x000000, 0x8e5029, 0x4a4a4a, 0xffffff, 0x56ac4d, 0x2e2c9b},
    .dirt_looks_like = CC_DIRT,
    .expanding_wall_looks_like = CC_WALL,
    .amoeba_2_looks_like = CC_AMOEBA_2,
    .selectable = true,
    .reward_life = true,
    .playable = true,
    .classic = true,
    .settings =
        {
            .diamonds_required = EVERY_LEVEL(10),
            .cave_time = EVERY_LEVEL(999),
            .time_value = {1, 2, 3, 4, 5},
            .frame_time_ms = {180, 160, 140, 120, 120},
            .hatching_delay_ticks = EVERY_LEVEL(21),
            .hatching_time = EVERY_LEVEL(2),
            .rand_seed = {0, 1, 2, 3, 4},
            .initial_fill = CC_DIRT,
            .initial_border = CC_STEEL,
            .random_fill.elements = {CC_DIRT, CC_DIRT, CC_DIRT, CC_DIRT},
            .scan_border = true,
            .active_guy_is_first = true,
            .short_explosions = true,
            .snap_effect = CC_SPACE,
            .push_probability = CC_CERTAIN / 4,
            .push_probability_sweet = CC_CERTAIN,
            .firefly_explodes_to = CC_EXPLOSION_1,
            .butterfly_explodes_to = CC_DIAMOND_BIRTH_1,
            .boulder_falling_effect = CC_BOULDER_FALLING,
            .boulder_bouncing_effect = CC_BOULDER,
            .diamond_falling_effect = CC_DIAMOND_FALLING,
            .diamond_bouncing_effect = CC_DIAMOND,
            .explosion_effect = CC_SPACE,
            .explosion_3_effect = CC_EXPLOSION_4,
            .diamond_birth_effect = CC_DIAMOND,
            .amoeba = USUAL_AMOEBA,
            .amoeba_timer_immediately = true,
            .magic_wall_time = EVERY_LEVEL(999),
            .magic_diamond_to = CC_BOULDER_FALLING,
            .magic_boulder_to = CC_DIAMOND_FALLING,
            .magic_converts_amoeba = true,
            .magic_zero_is_infinite = true,
            .slime_predictable = true,
            .slime_permeability = EVERY_LEVEL(CC_CERTAIN),
            .slime_seed = EVERY_LEVEL(-1),
            .slime_pairs = {{CC_DIAMOND, CC_DIAMOND_FALLING},
                            {CC_BOULDER, CC_BOULDER_FALLING},
                            {CC_NUT, CC_NUT_FALLING}},
            .doll_destructible = true,
            .penalty_time = EVERY_LEVEL(30),

            .gravity_affects_all = true,
            .gravity_change_time = 10,
            .skeletons_for_pot = 5,
            .nut_cracks_to = CC_NUT_CRACK_1,
            .magic_mega_boulder_to = CC_NITRO_FALLING,
            .magic_nitro_to = CC_MEGA_BOULDER_FALLING,
            .magic_nut_to = CC_NUT_FALLING,
            .magic_flying_boulder_to = CC_FLYING_DIAMOND_FALLING,
            .magic_flying_diamond_to = CC_FLYING_BOULDER_FALLING,
            .alt_firefly_explodes_to = CC_EXPLOSION_1,
            .alt_butterfly_explodes_to = CC_DIAMOND_BIRTH_1,
            .stonefly_explodes_to = CC_BOULDER_BIRTH_1,
            .dragonfly_explodes_to = CC_EXPLOSION_1,
            .biter_eats = CC_DIAMOND,
            .amoeba_2 = USUAL_AMOEBA,
            .amoeba_2_explodes = true,
            .acid_eats = CC_DIRT,
            .acid_effect = CC_EXPLOSION_3,
            .acid_probability = CC_CERTAIN / 32,
            .bladder_converter = CC_DOLL,
            .replicators_on = true,
            .belts_on = true,
            .replicator_delay_ticks = 4,
            .clock_bonus_time = EVERY_LEVEL(30),
            .max_cave_time = 999,
            .hammer_ticks = 5,
            .reappear_ticks = 100,
            .bomb_explosion_effect = CC_WALL,
            .nitro_explosion_effect = CC_SPACE,
            .amoeba_2_explosion_effect = CC_SPACE,
        },
};

const cc_cave *cc_cave_defaults(void) {
    return &DEFAULTS;
}

/* Arrays hold a power of two of items, so their capacity need not be stored. */
static size_t capacity_for(int count) {
    size_t capacity = 1;
    while (capacity < (size_t)count)
        capacity *= 2;
    return capacity;
}

void *cc_array_extend(void *items, int count, size_t item_size) {
    bool full = (count & (count - 1)) == 0;
    return full ? realloc(items, capacity_for(count + 1) * item_size) : items;
}

/* The copy_ functions give NULL for NULL, and on failure also set *failed. */
static void *copy_bytes(const void *bytes, size_t size, size_t room, bool *failed) {
    if (!bytes)
        return NULL;
    void *copy = malloc(room);
    *failed |= !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static void *copy_array(const void *items, int count, size_t item_size, bool *failed) {
    return copy_bytes(items, count * item_size, capacity_for(count) * item_size, failed);
}

static char *copy_text(const char *text, bool *failed) {
    size_t size = text ? strlen(text) + 1 : 0;
    return copy_bytes(text, size, size, failed);
}

cc_status cc_text_replace(char **field, const char *text, cc_error *err) {
    cc_buffer clean = {0};
    cc_utf8_append_clean(&clean, text, SIZE_MAX);
    bool failed = clean.failed;
    char *copy = copy_text(cc_buffer_text(&clean), &failed);
    cc_buffer_free(&clean);
    if (failed) {
        free(copy);
        return cc_out_of_memory(err);
    }
    free(*field);
    *field = copy;
    return CC_OK;
}

cc_status cc_cave_init(cc_cave *cave, cc_error *err) {
    cc_cave blank = DEFAULTS;
    blank.name = blank.author = blank.hint = blank.story = blank.remark = "";
    return cc_cave_copy(cave, &blank, false, err);
}

cc_status cc_cave_copy(cc_cave *copy, const cc_cave *cave, bool with_replays, cc_error *err) {
    bool failed = false;
    size_t cells = (size_t)cave->width * cave->height;
    *copy = *cave;
    copy->name = copy_text(cave->name, &failed);
    copy->author = copy_text(cave->author, &failed);
    copy->hint = copy_text(cave->hint, &failed);
    copy->story = copy_text(cave->story, &failed);
    copy->remark = copy_text(cave->remark, &failed);
    copy->reason = copy_text(cave->reason, &failed);
    copy->other_keys = copy_text(cave->other_keys, &failed);
    copy->map = copy_bytes(cave->map, cells, cells, &failed);
    copy->marked = copy_bytes(cave->marked, cells, cells, &failed);
    copy->objects = copy_array(cave->objects, cave->object_count, sizeof *cave->objects, &failed);
    copy->foreign = copy_array(cave->foreign, cave->foreign_count, sizeof *cave->foreign, &failed);
    copy->spellings =
        copy_array(cave->spellings, cave->spelling_count, sizeof *cave->spellings, &failed);
    copy->replays = NULL;
    copy->replay_count = 0;

    cc_status status = failed ? cc_out_of_memory(err) : CC_OK;
    for (int i = 0; with_replays && !status && i < cave->replay_count; i++) {
        status = cc_cave_add_replay(copy, &cave->replays[i], err);
    }
    if (status)
        cc_cave_free(copy);
    return status;
}

void cc_cave_free(cc_cave *cave) {
    cc_cave_clear_replays(cave);
    free(cave->name);
    free(cave->author);
    free(cave->hint);
    free(cave->story);
    free(cave->remark);
    free(cave->reason);
    free(cave->other_keys);
    free(cave->map);
    free(cave->objects);
    free(cave->foreign);
    free(cave->spellings);
    free(cave->marked);
    *cave = (cc_cave){0};
}

static void free_replay(cc_cave_replay *replay) {
    cc_moves_free(&replay->moves);
    free(replay->player);
    free(replay->date);
    free(replay->comment);
    free(replay->other_keys);
}

cc_status cc_cave_add_replay(cc_cave *cave, const cc_cave_replay *replay, cc_error *err) {
    if (cave->replay_count == CC_MAX_REPLAYS) {
        return cc_fail(err, CC_LIMIT, "a cave has more than the limit of %d replays",
                       CC_MAX_REPLAYS);
    }
    cc_cave_replay copy = *replay;
    bool failed = cc_moves_copy(&copy.moves, &replay->moves, err) != CC_OK;
    copy.player = copy_text(replay->player, &failed);
    copy.date = copy_text(replay->date, &failed);
    copy.comment = copy_text(replay->comment, &failed);
    copy.other_keys = copy_text(replay->other_keys, &failed);
    cc_cave_replay *replays =
        failed ? NULL : cc_array_extend(cave->replays, cave->replay_count, sizeof copy);
    if (!replays) {
        free_replay(&copy);
        return cc_out_of_memory(err);
    }
    cave->replays = replays;
    replays[cave->replay_count++] = copy;
    return CC_OK;
}

void cc_cave_clear_replays(cc_cave *cave) {
    for (int i = 0; i < cave->replay_count; i++)
        free_replay(&cave->replays[i]);
    free(cave->replays);
    cave->replays = NULL;
    cave->replay_count = 0;
}

cc_status cc_cave_add_object(cc_cave *cave, const cc_object *object, cc_error *err) {
    if (cave->object_count == CC_MAX_OBJECTS) {
        return cc_fail(err, CC_LIMIT, "more than the limit of %d objects", CC_MAX_OBJECTS);
    }
    cc_object *objects = cc_array_extend(cave->objects, cave->object_count, sizeof *object);
    if (!objects)
        return cc_out_of_memory(err);
    cave->objects = objects;
    objects[cave->object_count++] = *object;
    return CC_OK;
}

cc_status cc_cave_foreign(cc_cave *cave, const char *name, uint8_t *out, cc_error *err) {
    int index = 0;
    while (index < cave->foreign_count && strcmp(cave->foreign[index].text, name) != 0)
        index++;
    if (index == CC_MAX_FOREIGN) {
        return cc_fail(err, CC_LIMIT, "more than the limit of %d unknown element names",
                       CC_MAX_FOREIGN);
    }
    if (index == cave->foreign_count) {
        cc_foreign_name *names = cc_array_extend(cave->foreign, index, sizeof *names);
        if (!names)
            return cc_out_of_memory(err);
        cave->foreign = names;
        snprintf(names[cave->foreign_count++].text, sizeof names->text, "%s", name);
    }
    *out = (uint8_t)(CC_FIRST_FOREIGN + index);
    return CC_OK;
}

static cc_foreign_name in_capitals(const char *word) {
    cc_foreign_name name = {0};
    for (size_t i = 0; word[i] && i + 1 < sizeof name.text; i++)
        name.text[i] = word[i] > ' ' && word[i] <= '~' ? cc_upper(word[i]) : '?';
    return name;
}

cc_status cc_cave_element(cc_cave *cave, const char *word, uint8_t *out, cc_error *err) {
    int known = cc_element_from_name(word);
    if (known < 0)
        return cc_cave_foreign(cave, in_capitals(word).text, out, err);
    *out = (uint8_t)known;
    return CC_OK;
}

static int find_spelling(const cc_cave *cave, size_t offset) {
    int index = 0;
    while (index < cave->spelling_count && cave->spellings[index].offset != offset)
        index++;
    return index;
}

cc_status cc_cave_note_spelling(cc_cave *cave, size_t offset, const char *word, cc_error *err) {
    int element = cc_element_from_name(word), index = find_spelling(cave, offset);
    if (element < CC_CLASSIC_COUNT)
        return CC_OK;
    if (index == cave->spelling_count) {
        if (cc_word_is(word, cc_element_name(element)))
            return CC_OK;
        cc_spelling *spellings = cc_array_extend(cave->spellings, index, sizeof *spellings);
        if (!spellings)
            return cc_out_of_memory(err);
        cave->spellings = spellings;
        cave->spelling_count++;
    }
    cave->spellings[index] = (cc_spelling){offset, element, in_capitals(word)};
    return CC_OK;
}

const char *cc_cave_spelling(const cc_cave *cave, size_t offset, uint8_t element) {
    int index = find_spelling(cave, offset);
    bool noted = index < cave->spelling_count && cave->spellings[index].element == element;
    return noted ? cave->spellings[index].name.text : cc_cave_element_name(cave, element);
}

const char *cc_cave_element_name(const cc_cave *cave, uint8_t element) {
    if (element == CC_NO_ELEMENT)
        return "NONE";
    if (element < CC_FIRST_FOREIGN)
        return cc_element_name(element);
    return cave->foreign[element - CC_FIRST_FOREIGN].text;
}
