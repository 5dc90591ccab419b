#include "server/api/cards/cave_picture.h"

#include <string.h>

#include "server/api/cards/sprites.h"
#include "server/api/cards/tints.h"

/* A row of tiles.png is the variants of one tile. Floor and dirt have a row for each set of open
 * sides: a bit each for up, right, down and left. */
enum { TILE = 16, VARIANTS = 4, FLOOR_ROW = 0, DIRT_ROW = 16, ELEMENT_ROW = 32 };
enum { LEAST_ZOOM = 2, MOST_ZOOM = 5 };

typedef struct {
    const card_cave *cave;
    sprite_sheet sheet;
    cairo_surface_t *tiles;
    int zoom, left, top; /* where the cave's corner is on the canvas */
} painter;

/* What fills its cell to the corners. Beyond the grid counts as solid. */
static bool is_solid(const painter *self, int x, int y) {
    const card_cave *cave = self->cave;
    if (x < 0 || y < 0 || x >= cave->width || y >= cave->height)
        return true;
    int element = cave->cells.bytes[y * cave->width + x];
    const sprite_sheet *sheet = &self->sheet;
    uint8_t corner = sheet->letters[(ptrdiff_t)(ELEMENT_ROW + element) * TILE * sheet->width];
    return element == CC_DIRT || sheet->palette[corner][3] == 255;
}

static int open_sides(const painter *self, int x, int y) {
    return !is_solid(self, x, y - 1) + 2 * !is_solid(self, x + 1, y) +
           4 * !is_solid(self, x, y + 1) + 8 * !is_solid(self, x - 1, y);
}

static void draw_tile(const painter *self, cairo_t *canvas, int row, int x, int y) {
    uint32_t luck = ((uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca6bU) * 0x2c1b3c6dU >> 16;
    cairo_rectangle_int_t part = {(int)(luck % VARIANTS) * TILE, row * TILE, TILE, TILE};
    int side = TILE * self->zoom;
    sprite_draw(canvas, self->tiles, part, self->left + x * side, self->top + y * side, self->zoom);
}

static void draw_cell(const painter *self, cairo_t *canvas, int x, int y) {
    int element = self->cave->cells.bytes[y * self->cave->width + x];
    int ground = element == CC_DIRT ? DIRT_ROW : FLOOR_ROW;
    draw_tile(self, canvas, ground + open_sides(self, x, y), x, y);
    if (element != CC_DIRT)
        draw_tile(self, canvas, ELEMENT_ROW + (element == CC_INBOX ? CC_PLAYER : element), x, y);
}

static int clamp(int value, int least, int most) {
    return value < least ? least : value > most ? most : value;
}

/* Along one axis: where the cave begins, for the cell `focus` to be as central as it can. */
static int offset_in_frame(int frame_size, int cell_count, int focus, int side) {
    int spare = frame_size - cell_count * side;
    return spare >= 0 ? spare / 2 : clamp((frame_size - side) / 2 - focus * side, spare, 0);
}

static void place(painter *self, cairo_rectangle_int_t frame) {
    const card_cave *cave = self->cave;
    const uint8_t *miner = memchr(cave->cells.bytes, CC_INBOX, cave->cells.size);
    int focus = miner ? (int)(miner - cave->cells.bytes) : 0;
    self->zoom = LEAST_ZOOM;
    while (self->zoom < MOST_ZOOM && (cave->width * TILE * self->zoom < frame.width ||
                                      cave->height * TILE * self->zoom < frame.height))
        self->zoom++;
    int side = TILE * self->zoom;
    self->left = frame.x + offset_in_frame(frame.width, cave->width, focus % cave->width, side);
    self->top = frame.y + offset_in_frame(frame.height, cave->height, focus / cave->width, side);
}

static void draw_cells(const painter *self, cairo_t *canvas, cairo_rectangle_int_t frame) {
    int side = TILE * self->zoom, width = self->cave->width, height = self->cave->height;
    int first_x = clamp((frame.x - self->left) / side, 0, width);
    int first_y = clamp((frame.y - self->top) / side, 0, height);
    cairo_save(canvas);
    cairo_rectangle(canvas, frame.x, frame.y, frame.width, frame.height);
    cairo_clip(canvas);
    for (int y = first_y; y < height && self->top + y * side < frame.y + frame.height; y++)
        for (int x = first_x; x < width && self->left + x * side < frame.x + frame.width; x++)
            draw_cell(self, canvas, x, y);
    cairo_restore(canvas);
}

cc_status cave_picture_draw(cairo_t *canvas, const card_cave *cave, cairo_rectangle_int_t frame,
                            cc_error *err) {
    if (cave->cells.size == 0)
        return CC_OK;
    painter self = {.cave = cave};
    cc_status status = sprite_sheet_load("tiles.png", &self.sheet, err);
    if (!status) {
        tints_apply(cave->colors, self.sheet.palette);
        self.tiles = sprite_sheet_paint(&self.sheet);
        place(&self, frame);
        draw_cells(&self, canvas, frame);
        cairo_surface_destroy(self.tiles);
    }
    sprite_sheet_free(&self.sheet);
    return status;
}
