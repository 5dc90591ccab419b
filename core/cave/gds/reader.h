/* What the readers of the .gds formats share. A reader takes one cave's bytes from the file and
 * fills in `cave`, which starts with its format's preset. The first failure sticks in `status`, and
 * from then on the functions here do no harm, so a reader need only check it in its loops. */
#pragma once

#include "core/cave/edit.h"
#include "core/cave/gds/codes.h"
#include "core/cave/report.h"

enum {
    CC_GDS_WIDTH = 40,
    CC_GDS_HEIGHT = 22,
    CC_GDS_CELLS = CC_GDS_WIDTH * CC_GDS_HEIGHT,
    CC_GDS_INNER_NIBBLE_BYTES = (CC_GDS_HEIGHT - 2) * CC_GDS_WIDTH / 2, /* rows 1 to 20 */
    CC_GDS_END_OF_OBJECTS = 0xff,
    CC_GDS_MAX_TAKE = 1024,
};

typedef struct {
    cc_span data; /* what follows the header */
    size_t at;
    int index; /* of this cave in the file, from 0 */
    bool atari;
    cc_gds_codes codes;
    cc_cave *cave;
    cc_status status; /* CC_INVALID ends the set here, and any other failure refuses the file */
    cc_error problem;
    cc_report *report;
} cc_gds_reader;

void cc_gds_read_bd1(cc_gds_reader *in);
void cc_gds_read_bd2(cc_gds_reader *in);
void cc_gds_read_construction_kit(cc_gds_reader *in);
void cc_gds_read_delight(cc_gds_reader *in);
void cc_gds_read_first_boulder(cc_gds_reader *in);
void cc_gds_read_crazy_light(cc_gds_reader *in);
void cc_gds_read_crazy_dream_7(cc_gds_reader *in);

/* The next `size` bytes, at most CC_GDS_MAX_TAKE. Past the end it fails, and gives zeros. */
const uint8_t *cc_gds_take(cc_gds_reader *in, size_t size);
uint8_t cc_gds_take_byte(cc_gds_reader *in);
/* Takes the first byte of the next object. False at the end of the list, or after a failure. */
bool cc_gds_next_object(cc_gds_reader *in, uint8_t *first_byte);

static inline uint8_t cc_gds_element(const cc_gds_reader *in, unsigned code) {
    return code <= UINT8_MAX ? in->codes.elements[code] : CC_UNKNOWN;
}

static inline int32_t cc_gds_unless_zero(int32_t value, int32_t instead) {
    return value ? value : instead;
}

int32_t cc_gds_acid_probability(uint8_t byte);
void cc_gds_set_random_fill(cc_gds_reader *in, const uint8_t *codes, const uint8_t *limits);
/* Only the top left quarter of an intermission is shown. */
void cc_gds_make_intermission(cc_gds_reader *in);
/* Without the spaces at either end. */
void cc_gds_set_name(cc_gds_reader *in, const char *ascii);
/* Five bytes. On the C64: border, background and three foreground colours. On the Atari: three
 * foreground colours, amoeba and slime, background. */
void cc_gds_set_colors(cc_gds_reader *in, const uint8_t *bytes);

/* Gives the cave a map of steel. NULL on failure. */
uint8_t *cc_gds_new_map(cc_gds_reader *in);
/* Such a map, with `size` bytes of two cells each from the start of `first_row`. */
void cc_gds_set_nibble_map(cc_gds_reader *in, int first_row, const uint8_t *bytes, size_t size);
/* Gives the cave its marks, of CC_GDS_CELLS, if any is set. */
void cc_gds_set_marks(cc_gds_reader *in, const uint8_t *marks);

/* Adds an object to every level. */
void cc_gds_draw(cc_gds_reader *in, cc_object object);
/* By the cell's number in scan order, which may lie outside the cave. */
void cc_gds_draw_cell(cc_gds_reader *in, int cell, uint8_t element);
/* To the cell `length` - 1 steps away. Direction 0 is up, and the rest go clockwise in eighths. */
void cc_gds_draw_line(cc_gds_reader *in, int x, int y, int length, int direction, uint8_t element);

typedef struct {
    int x, y, width, height;
} cc_gds_box;

/* With an `inside` of CC_NO_ELEMENT, only the outline. */
void cc_gds_draw_box(cc_gds_reader *in, cc_gds_box box, uint8_t outline, uint8_t inside);

typedef struct {
    int x, y, columns, rows, dx, dy;
} cc_gds_raster;

void cc_gds_draw_raster(cc_gds_reader *in, cc_gds_raster raster, uint8_t element);
