/* First Boulder and Crazy Light: a map of one code a cell, then the block of settings. Crazy Light
 * packs the two together. */
#include <string.h>

#include "core/cave/gds/late_block.h"

static void read_map(cc_gds_reader *in, const uint8_t *codes) {
    uint8_t *map = cc_gds_new_map(in), marks[CC_GDS_CELLS];
    if (!map)
        return;
    for (int cell = 0; cell < CC_GDS_CELLS; cell++) {
        map[cell] = cc_gds_element(in, codes[cell]);
        marks[cell] = in->codes.marked[codes[cell]];
    }
    cc_gds_set_marks(in, marks);
}

/* Until Crazy Light 3.0, diagonal steps had no byte of their own. */
static bool has_early_diagonals(const cc_gds_late_block *block) {
    return !block->creatures_reverse && block->reversal_time;
}

void cc_gds_read_first_boulder(cc_gds_reader *in) {
    const uint8_t *cave = cc_gds_take(in, 1024);
    const cc_gds_late_block *block = (const cc_gds_late_block *)(cave + CC_GDS_CELLS);
    read_map(in, cave);
    cc_gds_read_late_block(in, block);
    in->cave->settings.diagonal_movement = has_early_diagonals(block);
    cc_gds_read_late_name(in, cave + 0x3a0);
}

typedef struct {
    uint8_t map[CC_GDS_CELLS];
    cc_gds_late_block block;
    /* The rest is used from version 3.0. */
    uint8_t diagonal_movement, unused_35, amoeba_too_big_effect, amoeba_enclosed_effect;
    uint8_t acid_probability, acid_eats, unused_3a, expanding_wall_looks_like, dirt_looks_like;
    uint8_t unused_3d[3];
} crazy_light_cave;
_Static_assert(sizeof(crazy_light_cave) == 944, "it is unpacked in place");

static void unpack(cc_gds_reader *in, uint8_t *out, size_t size) {
    enum { ESCAPE = 0xbf };
    for (size_t filled = 0; !in->status && filled < size;) {
        uint8_t value = cc_gds_take_byte(in), count = 1;
        if (value == ESCAPE) {
            value = cc_gds_take_byte(in);
            count = cc_gds_take_byte(in);
        }
        for (; count > 0 && filled < size; count--)
            out[filled++] = value;
    }
}

static void read_crazy_light_name(cc_gds_reader *in) {
    static const uint8_t NAMELESS[] = {0x00, 0xc4, 0x44, 0x4c, 0x50};
    if (in->data.size - in->at >= sizeof NAMELESS &&
        memcmp(in->data.bytes + in->at, NAMELESS, sizeof NAMELESS) == 0)
        cc_gds_take(in, sizeof NAMELESS);
    else
        cc_gds_read_late_name(in, cc_gds_take(in, 1 + CC_GDS_LATE_NAME_BYTES) + 1);
}

static bool is_version(const cc_gds_late_block *block, const char *version) {
    return memcmp(block->version, version, sizeof block->version) == 0;
}

static void read_version_3_settings(cc_gds_reader *in, const crazy_light_cave *cave) {
    cc_cave_settings *settings = &in->cave->settings;
    settings->diagonal_movement = cave->diagonal_movement;
    settings->amoeba.too_big_effect = cc_gds_element(in, cave->amoeba_too_big_effect);
    settings->amoeba.enclosed_effect = cc_gds_element(in, cave->amoeba_enclosed_effect);
    settings->acid_probability = cc_gds_acid_probability(cave->acid_probability);
    settings->acid_eats = cc_gds_element(in, cave->acid_eats);
    in->cave->expanding_wall_looks_like = cc_gds_element(in, cave->expanding_wall_looks_like);
    in->cave->dirt_looks_like = cc_gds_element(in, cave->dirt_looks_like);
}

/* Crazy Light turns the walls in the map, where the other games start with the switch thrown. */
static void turn_expanding_walls(cc_cave *cave) {
    cave->settings.expanding_wall_swapped = false;
    for (int cell = 0; cell < CC_GDS_CELLS; cell++)
        if (cave->map[cell] == CC_EXPANDING_WALL_H && !(cave->marked && cave->marked[cell]))
            cave->map[cell] = CC_EXPANDING_WALL_V;
}

/* GDash looks for the amoeba's growth in the packed file, at the place that it has in an unpacked
 * cave. Those are mostly a later cave's bytes, but it is how these caves are known to play. */
static void reread_amoeba_growth(cc_gds_reader *in, size_t cave_start) {
    size_t at = cave_start + offsetof(crazy_light_cave, block.amoeba_growth);
    if (at + 2 <= in->data.size)
        cc_gds_read_amoeba_growth(in, in->data.bytes + at);
}

void cc_gds_read_crazy_light(cc_gds_reader *in) {
    size_t start = in->at;
    crazy_light_cave cave = {0};
    read_crazy_light_name(in);
    unpack(in, (uint8_t *)&cave, sizeof cave);
    bool version_3 = is_version(&cave.block, "V3.0");
    in->codes = cc_gds_codes_of(version_3 ? CC_GDS_CRAZY_LIGHT_3 : CC_GDS_LATE);
    read_map(in, cave.map);
    if (in->status)
        return;
    if (!version_3 && !is_version(&cave.block, "V2.2") && !is_version(&cave.block, "V2.6"))
        cc_warn(in->report, 0, "cave %d is of no known version, so it is read as 2.6",
                in->index + 1);
    cc_gds_read_late_block(in, &cave.block);
    reread_amoeba_growth(in, start);
    if (in->cave->settings.expanding_wall_swapped)
        turn_expanding_walls(in->cave);
    if (version_3)
        read_version_3_settings(in, &cave);
    else
        in->cave->settings.diagonal_movement = has_early_diagonals(&cave.block);
}
