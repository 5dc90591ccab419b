/* The formats of the first two games: five levels of settings, a random fill, and objects. A set is
 * 16 caves and then 4 intermissions. */
#include <stdio.h>

#include "core/cave/colors.h"
#include "core/cave/gds/reader.h"

enum { CAVE_COUNT = 16, INTERMISSION_COUNT = 4, SCORELINE_ROWS = 2 };

static void name_by_place(cc_gds_reader *in) {
    char name[32] = "";
    if (in->index < CAVE_COUNT) {
        snprintf(name, sizeof name, "Cave %c", 'A' + in->index);
    } else if (in->index < CAVE_COUNT + INTERMISSION_COUNT) {
        snprintf(name, sizeof name, "Intermission %d", in->index - CAVE_COUNT + 1);
        cc_gds_make_intermission(in);
        in->cave->instant_life = true;
        in->cave->reward_life = false;
    }
    cc_gds_set_name(in, name);
}

/* Both headers have these three bytes in a row. */
typedef struct {
    uint8_t magic_wall_and_amoeba_time, diamond_value, extra_diamond_value;
} shared_values;

static void read_shared_values(const shared_values *values, cc_cave_settings *settings) {
    cc_set_levels(settings->magic_wall_time, values->magic_wall_and_amoeba_time);
    cc_set_levels(settings->amoeba.time,
                  cc_gds_unless_zero(values->magic_wall_and_amoeba_time, 999));
    settings->diamond_value = values->diamond_value;
    settings->extra_diamond_value = values->extra_diamond_value;
}

static void read_colors(cc_gds_reader *in, const uint8_t *bytes) {
    if (in->atari)
        cc_gds_set_colors(in, bytes);
    else
        cc_colors_from_c64(bytes, in->cave->colors);
}

typedef struct {
    uint8_t number;
    shared_values values;
    uint8_t seeds[CC_LEVELS], diamonds_required[CC_LEVELS], cave_time[CC_LEVELS];
    uint8_t colors[5]; /* the last two also set the acid */
    uint8_t fill_codes[CC_FILL_PAIRS], fill_limits[CC_FILL_PAIRS];
} bd1_header;
_Static_assert(sizeof(bd1_header) == 0x20, "it is read in place");

/* Acid was patched in by fans, who had only bytes that were already in use. */
static void read_bd1_acid(cc_gds_reader *in, const bd1_header *header) {
    cc_cave_settings *settings = &in->cave->settings;
    settings->acid_probability = cc_gds_acid_probability(header->colors[3]);
    settings->acid_effect = header->colors[4] & 4 ? CC_EXPLOSION_3 : CC_ACID;
    uint8_t food = cc_gds_element(in, header->fill_limits[0]);
    if (food != CC_UNKNOWN)
        settings->acid_eats = food;
}

static void read_bd1_lattice(cc_gds_reader *in) {
    const uint8_t *b = cc_gds_take(in, 7);
    cc_gds_raster lattice = {b[1], b[2] - SCORELINE_ROWS, b[3], b[4], b[5], b[6] + 1};
    if (lattice.columns > 0 && lattice.rows > 0)
        cc_gds_draw_raster(in, lattice, cc_gds_element(in, b[0]));
}

static void read_bd1_object(cc_gds_reader *in, uint8_t first_byte) {
    enum { POINT, LINE, FILLED_BOX, BOX };
    static const size_t FURTHER_BYTES[] = {[POINT] = 2, [LINE] = 4, [FILLED_BOX] = 5, [BOX] = 4};
    int kind = first_byte >> 6;
    uint8_t element = cc_gds_element(in, first_byte & 0x3f);
    const uint8_t *b = cc_gds_take(in, FURTHER_BYTES[kind]);
    int x = b[0], y = b[1] - SCORELINE_ROWS;
    if (kind == POINT) {
        cc_gds_draw_cell(in, y * CC_GDS_WIDTH + x, element);
    } else if (kind != LINE) {
        uint8_t inside = kind == BOX ? CC_NO_ELEMENT : cc_gds_element(in, b[4]);
        cc_gds_draw_box(in, (cc_gds_box){x, y, b[2], b[3]}, element, inside);
    } else if (b[2] > 0 && b[2] <= INT8_MAX) {
        cc_gds_draw_line(in, x, y, b[2], b[3], element);
    }
}

void cc_gds_read_bd1(cc_gds_reader *in) {
    enum { LATTICE = 0x0f };
    const bd1_header *header = (const bd1_header *)cc_gds_take(in, sizeof *header);
    cc_cave_settings *settings = &in->cave->settings;
    name_by_place(in);
    read_shared_values(&header->values, settings);
    for (int level = 0; level < CC_LEVELS; level++) {
        settings->rand_seed[level] = header->seeds[level];
        settings->diamonds_required[level] =
            cc_gds_unless_zero(header->diamonds_required[level] % 100, 100);
        settings->cave_time[level] = cc_gds_unless_zero(header->cave_time[level], 999);
    }
    read_colors(in, header->colors);
    read_bd1_acid(in, header);
    cc_gds_set_random_fill(in, header->fill_codes, header->fill_limits);
    for (uint8_t first_byte; cc_gds_next_object(in, &first_byte);) {
        if (first_byte == LATTICE)
            read_bd1_lattice(in);
        else
            read_bd1_object(in, first_byte);
    }
}

typedef struct {
    shared_values values;
    uint8_t cave_time[CC_LEVELS], diamonds_required[CC_LEVELS], seeds[CC_LEVELS];
    uint8_t fill_limits[CC_FILL_PAIRS], fill_codes[CC_FILL_PAIRS];
} bd2_header;
_Static_assert(sizeof(bd2_header) == 0x1a, "it is read in place");

/* The second game's objects have y before x, and heights before widths. */
static void read_bd2_line(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_draw_line(in, b[2], b[1], b[4], b[3] / 2, cc_gds_element(in, b[0]));
}

static void read_bd2_box(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_box box = {b[2], b[1], b[4], b[3]};
    cc_gds_draw_box(in, box, cc_gds_element(in, b[0]), CC_NO_ELEMENT);
}

static void read_bd2_filled_box(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_box box = {b[2], b[1], b[4], b[3]};
    cc_gds_draw_box(in, box, cc_gds_element(in, b[0]), cc_gds_element(in, b[5]));
}

static void read_bd2_point(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_draw_cell(in, b[1] * CC_GDS_WIDTH + b[2], cc_gds_element(in, b[0]));
}

static void read_bd2_raster(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_raster raster = {b[2], b[1], b[4], b[3], b[6], b[5]};
    cc_gds_draw_raster(in, raster, cc_gds_element(in, b[0]));
}

static void read_bd2_bitmap(cc_gds_reader *in, const uint8_t *b) {
    enum { ADDRESS_OF_FIRST_CELL = 0x0850 };
    int size = b[1], first_cell = (b[2] | b[3] << 8) - ADDRESS_OF_FIRST_CELL;
    const uint8_t *bits = cc_gds_take(in, size);
    for (int bit = 0; bit < 8 * size; bit++)
        if (bits[bit / 8] >> bit % 8 & 1)
            cc_gds_draw_cell(in, first_cell + bit, cc_gds_element(in, b[0]));
}

static void read_bd2_add(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_draw(in, (cc_object){CC_OBJECT_ADD, .first = cc_gds_element(in, b[0]),
                                .second = cc_gds_element(in, b[1]),
                                .numbers = {b[2] % CC_GDS_WIDTH, b[2] / CC_GDS_WIDTH}});
}

static void read_bd2_slime(cc_gds_reader *in, const uint8_t *b) {
    cc_set_levels(in->cave->settings.slime_mask, b[0]);
}

static void read_bd2_map(cc_gds_reader *in, const uint8_t *b) {
    cc_gds_set_nibble_map(in, 1, b + 2, CC_GDS_INNER_NIBBLE_BYTES);
}

/* By first byte. Any other object is that byte alone, and does nothing. */
static const struct {
    void (*read)(cc_gds_reader *in, const uint8_t *b);
    size_t further_bytes;
} BD2_OBJECTS[] = {
    [0x00] = {read_bd2_line, 5},
    [0x01] = {read_bd2_box, 5},
    [0x02] = {read_bd2_filled_box, 6},
    [0x03] = {read_bd2_point, 3},
    [0x04] = {read_bd2_raster, 7},
    [0x05] = {read_bd2_bitmap, 4},
    [0x06] = {read_bd2_add, 3},
    [0x07] = {read_bd2_slime, 1},
    [0x09] = {read_bd2_map, 2 + CC_GDS_INNER_NIBBLE_BYTES},
};

void cc_gds_read_bd2(cc_gds_reader *in) {
    const bd2_header *header = (const bd2_header *)cc_gds_take(in, sizeof *header);
    cc_cave_settings *settings = &in->cave->settings;
    name_by_place(in);
    read_shared_values(&header->values, settings);
    for (int level = 0; level < CC_LEVELS; level++) {
        settings->cave_time[level] = header->cave_time[level];
        settings->diamonds_required[level] =
            cc_gds_unless_zero(header->diamonds_required[level], 1000);
        settings->rand_seed[level] = header->seeds[level];
    }
    cc_gds_set_random_fill(in, header->fill_codes, header->fill_limits);
    for (uint8_t kind; cc_gds_next_object(in, &kind);)
        if (kind < CC_COUNT_OF(BD2_OBJECTS) && BD2_OBJECTS[kind].read)
            BD2_OBJECTS[kind].read(in, cc_gds_take(in, BD2_OBJECTS[kind].further_bytes));
    cc_gds_take_byte(in); /* unused */
    read_colors(in, cc_gds_take(in, in->atari ? 5 : 3));
}
