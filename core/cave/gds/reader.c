#include "core/cave/gds/reader.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/colors.h"
#include "core/cave/edit.h"
#include "core/cave/gds/gds.h"

const uint8_t *cc_gds_take(cc_gds_reader *in, size_t size) {
    static const uint8_t ZEROS[CC_GDS_MAX_TAKE];
    assert(size <= sizeof ZEROS);
    if (!in->status && in->data.size - in->at < size)
        in->status = cc_fail(&in->problem, CC_INVALID, "is cut short");
    if (in->status)
        return ZEROS;
    in->at += size;
    return in->data.bytes + in->at - size;
}

uint8_t cc_gds_take_byte(cc_gds_reader *in) {
    return *cc_gds_take(in, 1);
}

bool cc_gds_next_object(cc_gds_reader *in, uint8_t *first_byte) {
    *first_byte = cc_gds_take_byte(in);
    return !in->status && *first_byte != CC_GDS_END_OF_OBJECTS;
}

int32_t cc_gds_acid_probability(uint8_t byte) {
    return byte * CC_CERTAIN / UINT8_MAX;
}

void cc_gds_set_random_fill(cc_gds_reader *in, const uint8_t *codes, const uint8_t *limits) {
    cc_random_fill *fill = &in->cave->settings.random_fill;
    for (int pair = 0; pair < CC_FILL_PAIRS; pair++) {
        fill->elements[pair] = cc_gds_element(in, codes[pair]);
        fill->limits[pair] = limits[pair];
    }
}

void cc_gds_make_intermission(cc_gds_reader *in) {
    in->cave->settings.intermission = true;
    in->cave->window = (cc_rect){0, 0, 19, 11};
}

/* NULL on failure, or after one. */
static void *allocate(cc_gds_reader *in, size_t size) {
    void *memory = in->status ? NULL : calloc(1, size);
    if (!in->status && !memory)
        in->status = cc_out_of_memory(&in->problem);
    return memory;
}

void cc_gds_set_name(cc_gds_reader *in, const char *ascii) {
    ascii += strspn(ascii, " ");
    size_t length = strlen(ascii);
    while (length > 0 && ascii[length - 1] == ' ')
        length--;
    char *name = allocate(in, length + 1);
    if (!name)
        return;
    free(in->cave->name);
    snprintf(name, length + 1, "%s", ascii);
    in->cave->name = name;
}

void cc_gds_set_colors(cc_gds_reader *in, const uint8_t *bytes) {
    if (in->atari)
        cc_colors_from_atari(bytes, in->cave->colors);
    else
        cc_colors_from_c64_screen(bytes, in->cave->colors);
}

uint8_t *cc_gds_new_map(cc_gds_reader *in) {
    uint8_t *map = allocate(in, CC_GDS_CELLS);
    if (!map)
        return NULL;
    free(in->cave->map);
    return in->cave->map = memset(map, CC_STEEL, CC_GDS_CELLS);
}

void cc_gds_set_nibble_map(cc_gds_reader *in, int first_row, const uint8_t *bytes, size_t size) {
    size_t cell = (size_t)first_row * CC_GDS_WIDTH;
    assert(cell + 2 * size <= CC_GDS_CELLS);
    uint8_t *map = cc_gds_new_map(in);
    for (size_t i = 0; map && i < size; i++) {
        map[cell++] = CC_GDS_NIBBLES[bytes[i] >> 4];
        map[cell++] = CC_GDS_NIBBLES[bytes[i] & 0x0f];
    }
}

void cc_gds_set_marks(cc_gds_reader *in, const uint8_t *marks) {
    if (memchr(marks, true, CC_GDS_CELLS) && (in->cave->marked = allocate(in, CC_GDS_CELLS)))
        memcpy(in->cave->marked, marks, CC_GDS_CELLS);
}

void cc_gds_draw(cc_gds_reader *in, cc_object object) {
    object.levels = CC_ALL_LEVELS;
    if (!in->status)
        in->status = cc_cave_add_object(in->cave, &object, &in->problem);
}

void cc_gds_draw_cell(cc_gds_reader *in, int cell, uint8_t element) {
    if (cell < 0 || cell >= CC_GDS_CELLS)
        return;
    cc_gds_draw(in, (cc_object){CC_OBJECT_POINT, .first = element, .second = CC_NO_ELEMENT,
                                .numbers = {cell % CC_GDS_WIDTH, cell / CC_GDS_WIDTH}});
}

void cc_gds_draw_line(cc_gds_reader *in, int x, int y, int length, int direction, uint8_t element) {
    enum { DIRECTIONS = 8 };
    if (direction >= DIRECTIONS) {
        cc_warn(in->report, 0, "the line before byte %zu has no valid direction, so it goes up",
                CC_GDS_HEADER_BYTES + in->at);
        direction = 0;
    }
    int x2 = x + (length - 1) * cc_direction_dx(CC_UP + direction);
    int y2 = y + (length - 1) * cc_direction_dy(CC_UP + direction);
    cc_gds_draw(in, (cc_object){CC_OBJECT_LINE, .first = element, .second = CC_NO_ELEMENT,
                                .numbers = {x, y, x2, y2}});
}

void cc_gds_draw_box(cc_gds_reader *in, cc_gds_box box, uint8_t outline, uint8_t inside) {
    cc_object_kind kind = inside == CC_NO_ELEMENT ? CC_OBJECT_RECTANGLE : CC_OBJECT_FILL_RECT;
    int x2 = box.x + box.width - 1, y2 = box.y + box.height - 1;
    cc_gds_draw(in, (cc_object){kind, .first = outline, .second = inside,
                                .numbers = {box.x, box.y, x2, y2}});
}

void cc_gds_draw_raster(cc_gds_reader *in, cc_gds_raster raster, uint8_t element) {
    cc_gds_draw(in, (cc_object){CC_OBJECT_RASTER, .first = element, .second = CC_NO_ELEMENT,
                                .numbers = {raster.x, raster.y, raster.columns, raster.rows,
                                            raster.dx, raster.dy}});
}
