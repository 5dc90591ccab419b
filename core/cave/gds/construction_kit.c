/* Caves from the Construction Kit: a map of two cells a byte, and one level of settings. They come
 * as the kit saved them, or packed as in the Delight series. */
#include <string.h>

#include "core/cave/gds/gds.h"
#include "core/cave/gds/reader.h"

typedef struct {
    uint8_t cave_delay, cave_time, diamonds_required, diamond_value, extra_diamond_value;
    uint8_t slime_step, amoeba_time, magic_wall_time;
} kit_values;
_Static_assert(sizeof(kit_values) == 8, "it is read in place");

uint8_t cc_gds_slime_mask(uint8_t step) {
    static const uint8_t MASKS[] = {0x00, 0x10, 0x18, 0x38, 0x3c, 0x7c, 0x7e, 0xfe};
    return step < CC_COUNT_OF(MASKS) ? MASKS[step] : 0xff;
}

static void read_values(const kit_values *values, cc_cave_settings *settings) {
    cc_set_levels(settings->cave_delay, values->cave_delay);
    cc_set_levels(settings->cave_time, values->cave_time);
    cc_set_levels(settings->time_value, 1);
    cc_set_levels(settings->diamonds_required, cc_gds_unless_zero(values->diamonds_required, 1000));
    settings->diamond_value = values->diamond_value;
    settings->extra_diamond_value = values->extra_diamond_value;
    cc_set_levels(settings->slime_mask, cc_gds_slime_mask(values->slime_step));
    cc_set_levels(settings->amoeba.time, cc_gds_unless_zero(values->amoeba_time, 999));
    cc_set_levels(settings->magic_wall_time, values->magic_wall_time);
}

/* The kit keeps each setting in the first byte of two. */
static void take_every_other(const uint8_t *bytes, uint8_t *out, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = bytes[2 * i];
}

/* A picture is the number of a character in the game's font. */
static void read_picture(uint8_t character, uint8_t *looks_like) {
    static const uint8_t PICTURES[][2] = {{0x44, CC_BOULDER}, {0x46, CC_DIRT}, {0x48, CC_DIAMOND},
                                          {0x4a, CC_STEEL},   {0x4e, CC_WALL}, {0x60, CC_SPACE}};
    for (size_t i = 0; i < CC_COUNT_OF(PICTURES); i++)
        if (PICTURES[i][0] == character)
            *looks_like = PICTURES[i][1];
}

/* Later editors put effects and a name in the spare bytes, each behind a signature. */
static void read_effects(cc_gds_reader *in, const uint8_t *cave) {
    const uint8_t *signature = cave + 0x1e5;
    if (memcmp(signature, "\x20\x90\x46", 3) != 0 && memcmp(signature, "\xa9\x1c\x85", 3) != 0)
        return;
    cc_cave_settings *settings = &in->cave->settings;
    settings->boulder_bouncing_effect = cc_gds_element(in, cave[0x1ea]);
    settings->diamond_falling_effect = cc_gds_element(in, cave[0x1eb]);
    settings->explosion_3_effect = cc_gds_element(in, cave[0x1ec]);
    read_picture(cave[0x1ed], &in->cave->dirt_looks_like);
    read_picture(cave[0x1ee], &in->cave->expanding_wall_looks_like);
    cc_set_levels(settings->amoeba.threshold, cave[0x1ef]);
}

static void read_name(cc_gds_reader *in, const uint8_t *cave) {
    enum { NAME_BYTES = 12 };
    const uint8_t *signature = cave + 0x1f0, *stored = cave + 0x1f2;
    if (memcmp(signature, "\x19\x1a", 2) != 0 && memcmp(signature, "\x0e\x0f", 2) != 0)
        return;
    char name[NAME_BYTES + 1] = "";
    for (int i = 0, length = 0; i < NAME_BYTES; i++)
        if (stored[i] >= 0x20 && stored[i] <= 0x7f)
            name[length++] = (char)stored[i];
    cc_gds_set_name(in, name);
}

void cc_gds_read_construction_kit(cc_gds_reader *in) {
    const uint8_t *cave = cc_gds_take(in, 512);
    cc_gds_set_nibble_map(in, 0, cave + 0x014, (CC_GDS_HEIGHT - 1) * CC_GDS_WIDTH / 2);
    kit_values values;
    take_every_other(cave + 0x1b8, (uint8_t *)&values, sizeof values);
    read_values(&values, &in->cave->settings);
    cc_set_levels(in->cave->settings.cave_time, cc_gds_unless_zero(values.cave_time, 999));
    if (cave[0x1da])
        cc_gds_make_intermission(in);
    uint8_t colors[5];
    take_every_other(cave + 0x1db, colors, sizeof colors);
    cc_gds_set_colors(in, colors);
    read_effects(in, cave);
    read_name(in, cave);
}

typedef struct {
    uint8_t bytes[CC_GDS_INNER_NIBBLE_BYTES];
    size_t size;
} unpacked_map;

static void repeat(cc_gds_reader *in, uint8_t value, size_t count, unpacked_map *map) {
    if (count > sizeof map->bytes - map->size) {
        in->status = cc_fail(&in->problem, CC_INVALID, "unpacks to more than a map");
        return;
    }
    memset(map->bytes + map->size, value, count);
    map->size += count;
}

static bool wants_more(const cc_gds_reader *in, const unpacked_map *map) {
    return !in->status && map->size < sizeof map->bytes;
}

static void unpack_run(cc_gds_reader *in, unpacked_map *map) {
    enum { FURTHER_COUNT_FOLLOWS = 0xff, LONGEST_RUN = 254 };
    uint8_t value = cc_gds_take_byte(in), count;
    do {
        count = cc_gds_take_byte(in);
        repeat(in, value, count == FURTHER_COUNT_FOLLOWS ? LONGEST_RUN : count, map);
    } while (count == FURTHER_COUNT_FOLLOWS && wants_more(in, map));
}

void cc_gds_read_delight(cc_gds_reader *in) {
    read_values((const kit_values *)cc_gds_take(in, sizeof(kit_values)), &in->cave->settings);
    cc_gds_set_colors(in, cc_gds_take(in, 5));
    if (in->index % 5 == 4)
        cc_gds_make_intermission(in);
    uint8_t escape = cc_gds_take_byte(in);
    unpacked_map map = {0};
    while (wants_more(in, &map)) {
        uint8_t byte = cc_gds_take_byte(in);
        if (byte == escape)
            unpack_run(in, &map);
        else
            repeat(in, byte, 1, &map);
    }
    cc_gds_set_nibble_map(in, 1, map.bytes, sizeof map.bytes);
}
