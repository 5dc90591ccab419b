/* Crazy Dream 7: a name, the late block of settings with more of its own, and objects over a random
 * fill. */
#include "core/cave/gds/late_block.h"
#include "core/cave/grid.h"
#include "core/cave/limits.h"
#include "core/cave/possible.h"

typedef struct {
    uint8_t name[CC_GDS_LATE_NAME_BYTES], unused;
    cc_gds_late_block block;
    uint8_t diagonal_movement, gravity_change_time, hammer_ticks, reappear_ticks;
    uint8_t acid_probability, acid_eats, gravity_and_snap, unused_3b[4], walls_reappear;
    uint8_t seed, fill_codes[CC_FILL_PAIRS], fill_limits[CC_FILL_PAIRS];
} cave_header;
_Static_assert(sizeof(cave_header) == CC_GDS_LATE_NAME_BYTES + 1 + 73, "it is read in place");

static void read_own_settings(cc_gds_reader *in, const cave_header *header) {
    static const cc_gravity GRAVITIES[] = {CC_GRAVITY_UP, CC_GRAVITY_DOWN, CC_GRAVITY_LEFT,
                                           CC_GRAVITY_RIGHT};
    cc_cave_settings *settings = &in->cave->settings;
    settings->diagonal_movement = header->diagonal_movement & 1;
    settings->gravity_change_time = header->gravity_change_time;
    settings->hammer_ticks = header->hammer_ticks;
    settings->reappear_ticks = header->reappear_ticks;
    settings->hammered_walls_reappear = header->walls_reappear;
    settings->acid_probability = cc_gds_acid_probability(header->acid_probability);
    settings->acid_eats = cc_gds_element(in, header->acid_eats);
    settings->gravity = GRAVITIES[header->gravity_and_snap & 3];
    if (header->gravity_and_snap & 4)
        settings->snap_effect = CC_EXPLOSION_1;
}

static void read_point(cc_gds_reader *in) {
    const uint8_t *b = cc_gds_take(in, 3);
    cc_gds_draw_cell(in, b[2] * CC_GDS_WIDTH + b[1], cc_gds_element(in, b[0]));
}

static cc_gds_box take_box(cc_gds_reader *in) {
    const uint8_t *b = cc_gds_take(in, 4);
    return (cc_gds_box){b[0], b[1], b[2], b[3]};
}

static void read_box(cc_gds_reader *in, bool filled) {
    uint8_t element = cc_gds_element(in, cc_gds_take_byte(in));
    cc_gds_draw_box(in, take_box(in), element, filled ? element : CC_NO_ELEMENT);
}

static void read_steps(cc_gds_reader *in) {
    const uint8_t *b = cc_gds_take(in, 5);
    int first_cell = b[2] * CC_GDS_WIDTH + b[1], length = b[3], step = b[4] - 128;
    for (int i = 0; i < length; i++)
        cc_gds_draw_cell(in, first_cell + i * step, cc_gds_element(in, b[0]));
}

static void read_paste(cc_gds_reader *in, cc_gds_box from) {
    const uint8_t *b = cc_gds_take(in, 2);
    int x2 = from.x + from.width - 1, y2 = from.y + from.height - 1;
    cc_gds_draw(in,
                (cc_object){CC_OBJECT_COPY_PASTE, .first = CC_NO_ELEMENT, .second = CC_NO_ELEMENT,
                            .numbers = {from.x, from.y, x2, y2, b[0], b[1]}});
}

static void read_raster(cc_gds_reader *in) {
    const uint8_t *b = cc_gds_take(in, 7);
    cc_gds_raster raster = {b[1], b[2], b[5], b[6], b[3], b[4]};
    cc_gds_draw_raster(in, raster, cc_gds_element(in, b[0]));
}

static void read_layout(cc_gds_reader *in, const cave_header *header) {
    enum { POINT = 1, BOX, FILLED_BOX, STEPS, COPY = 6, PASTE, RASTER = 11 };
    cc_set_levels(in->cave->settings.rand_seed, header->seed);
    cc_gds_set_random_fill(in, header->fill_codes, header->fill_limits);
    cc_gds_box copied = {0};
    for (uint8_t kind; cc_gds_next_object(in, &kind);) {
        if (kind == POINT)
            read_point(in);
        else if (kind == BOX || kind == FILLED_BOX)
            read_box(in, kind == FILLED_BOX);
        else if (kind == STEPS)
            read_steps(in);
        else if (kind == COPY)
            copied = take_box(in);
        else if (kind == PASTE)
            read_paste(in, copied);
        else if (kind == RASTER)
            read_raster(in);
    }
}

/* Marks go wherever their elements are drawn and pasted. To find where that is, the same layout is
 * drawn on a stencil, with codes that give steel for a mark and dirt for anything else. No object
 * here depends on what a cell holds, or on the level. */
static void find_marks(cc_gds_reader *in, const cave_header *header, size_t objects_at) {
    cc_cave stencil;
    cc_gds_reader again = {.data = in->data, .at = objects_at, .cave = &stencil};
    for (int code = 0; code <= UINT8_MAX; code++)
        again.codes.elements[code] = in->codes.marked[code] ? CC_STEEL : CC_DIRT;
    again.status = cc_cave_init(&stencil, &again.problem);
    stencil.settings.initial_border = CC_DIRT;
    stencil.settings.line_shift = stencil.settings.object_wraparound = true;
    read_layout(&again, header);

    uint8_t cells[CC_GDS_CELLS];
    in->problem = again.problem;
    in->status =
        again.status ? again.status : cc_cave_start(&stencil, 1, 0, cells, NULL, &in->problem);
    cc_cave_free(&stencil);
    if (in->status)
        return;
    for (int cell = 0; cell < CC_GDS_CELLS; cell++)
        cells[cell] = cells[cell] == CC_STEEL;
    cc_gds_set_marks(in, cells);
}

void cc_gds_read_crazy_dream_7(cc_gds_reader *in) {
    const cave_header *header = (const cave_header *)cc_gds_take(in, sizeof *header);
    size_t objects_at = in->at;
    cc_gds_read_late_name(in, header->name);
    cc_gds_read_late_block(in, &header->block);
    read_own_settings(in, header);
    read_layout(in, header);
    /* A cave past the limit is never drawn. */
    if (!in->status && cc_cave_drawing_cost(in->cave) <= CC_MAX_CAVE_DRAWING)
        find_marks(in, header, objects_at);
}
