/* Lays a card out, in the colours of the pages. */
#include "server/api/cards/card.h"

#include <png.h>
#include <stdlib.h>

#include "server/api/cards/cave_picture.h"
#include "server/api/cards/lettering.h"
#include "server/api/cards/sprites.h"

enum {
    NIGHT = 0x0e0b12,
    RAISED = 0x241d2f,
    TEXT = 0xf3e9d8,
    MUTED = 0xb3a6b8,
    AMBER = 0xffb43a,
    CYAN = 0x5fe3f0,
};
enum { MARGIN = 48, RULE = 6, BAND_TOP = 432, PANEL_WIDTH = 720 };
enum { MEDAL_SIDE = 18, LOGO_WIDTH = 112, LOGO_HEIGHT = 18, ART_ZOOM = 3 };

typedef struct {
    const card_text *text;
    cairo_t *canvas;
    lettering *letters;
    cairo_surface_t *logo, *medals;
} drawing;

static void fill(const drawing *self, cairo_rectangle_int_t area, uint32_t color) {
    canvas_set_color(self->canvas, color, 1);
    cairo_rectangle(self->canvas, area.x, area.y, area.width, area.height);
    cairo_fill(self->canvas);
}

/* With a pixel knocked out of each corner, as the pages' panels have. */
static void fill_notched(const drawing *self, cairo_rectangle_int_t area, uint32_t color) {
    int x = area.x, y = area.y;
    fill(self, (cairo_rectangle_int_t){x + RULE, y, area.width - 2 * RULE, area.height}, color);
    fill(self, (cairo_rectangle_int_t){x, y + RULE, area.width, area.height - 2 * RULE}, color);
}

/* Returns the width that it took. */
static int draw_medal(const drawing *self, card_medal medal, int x, int y) {
    if (medal == MEDAL_NONE)
        return 0;
    cairo_rectangle_int_t part = {(int)(medal - MEDAL_GOLD) * MEDAL_SIDE, 0, MEDAL_SIDE,
                                  MEDAL_SIDE};
    sprite_draw(self->canvas, self->medals, part, x, y, ART_ZOOM);
    return MEDAL_SIDE * ART_ZOOM + 12;
}

/* The host's name for the site, or our logo. */
static void draw_brand(const drawing *self, int x, int baseline, bool ends_at_x) {
    enum { ZOOM = 2, NAME_WIDTH = 400 };
    if (self->text->site_name[0]) {
        line_style style = {30, 20, NAME_WIDTH, AMBER, ends_at_x};
        lettering_draw(self->letters, self->text->site_name, x, baseline, style);
        return;
    }
    sprite_draw(self->canvas, self->logo, (cairo_rectangle_int_t){0, 0, LOGO_WIDTH, LOGO_HEIGHT},
                ends_at_x ? x - LOGO_WIDTH * ZOOM : x, baseline - (LOGO_HEIGHT - 3) * ZOOM, ZOOM);
}

/* From the right edge leftwards. Returns where they begin. */
static int draw_rows_across(const drawing *self, int baseline) {
    int x = CARD_WIDTH - MARGIN;
    for (int i = self->text->row_count - 1; i >= 0; i--) {
        const card_row *row = &self->text->rows[i];
        x -= lettering_draw(self->letters, row->value, x, baseline,
                            (line_style){30, .width = 160, TEXT, .ends_at_x = true});
        x -= MEDAL_SIDE * ART_ZOOM + 6;
        draw_medal(self, row->medal, x, baseline - 42);
        x -= 24;
    }
    return x;
}

static cc_status draw_banner(const drawing *self, const card_cave *cave, cc_error *err) {
    enum { WIDTH = CARD_WIDTH - 2 * MARGIN, TITLE_BASELINE = BAND_TOP + 96, BRAND_ROOM = 420 };
    const card_text *text = self->text;
    fill(self, (cairo_rectangle_int_t){0, BAND_TOP, CARD_WIDTH, RULE}, AMBER);
    if (text->title[0]) {
        line_style style = {70, 40, WIDTH - (text->site_name[0] ? BRAND_ROOM : 250), TEXT, false};
        lettering_draw(self->letters, text->title, MARGIN, TITLE_BASELINE, style);
        draw_brand(self, CARD_WIDTH - MARGIN, TITLE_BASELINE - 16, true);
    } else if (text->site_name[0]) {
        lettering_draw(self->letters, text->site_name, MARGIN, TITLE_BASELINE,
                       (line_style){70, 40, WIDTH, AMBER, false});
    } else {
        sprite_draw(self->canvas, self->logo,
                    (cairo_rectangle_int_t){0, 0, LOGO_WIDTH, LOGO_HEIGHT}, MARGIN, BAND_TOP + 26,
                    5);
    }
    int rows_left = draw_rows_across(self, CARD_HEIGHT - 36);
    lettering_draw(self->letters, text->subtitle, MARGIN, CARD_HEIGHT - 36,
                   (line_style){30, 20, rows_left - MARGIN, MUTED, false});
    return cave_picture_draw(self->canvas, cave,
                             (cairo_rectangle_int_t){0, 0, CARD_WIDTH, BAND_TOP}, err);
}

static void draw_row(const drawing *self, const card_row *row, int top) {
    enum { HEIGHT = 66, PADDING = 16, RIGHT = PANEL_WIDTH - MARGIN - PADDING };
    fill_notched(self, (cairo_rectangle_int_t){MARGIN, top, PANEL_WIDTH - 2 * MARGIN, HEIGHT},
                 RAISED);
    int x = MARGIN + PADDING + draw_medal(self, row->medal, MARGIN + PADDING - 4, top + 6);
    int taken = lettering_draw(self->letters, row->value, RIGHT, top + 47,
                               (line_style){40, 30, 260, CYAN, .ends_at_x = true});
    lettering_draw(self->letters, row->label, x, top + 47,
                   (line_style){40, 30, RIGHT - taken - PADDING - x, TEXT, false});
}

static cc_status draw_panel(const drawing *self, const card_cave *cave, cc_error *err) {
    enum { WIDTH = PANEL_WIDTH - 2 * MARGIN, ROW_PITCH = 76, CAVE_LEFT = PANEL_WIDTH + RULE };
    const card_text *text = self->text;
    int top = 52 + (CARD_ROW_LIMIT - text->row_count) * ROW_PITCH / 2;
    fill(self, (cairo_rectangle_int_t){PANEL_WIDTH, 0, RULE, CARD_HEIGHT}, AMBER);
    lettering_draw(self->letters, text->kind, MARGIN, top + 12,
                   (line_style){30, 20, WIDTH, AMBER, false});
    lettering_draw(self->letters, text->title, MARGIN, top + 92,
                   (line_style){70, 40, WIDTH, TEXT, false});
    lettering_draw(self->letters, text->subtitle, MARGIN, top + 146,
                   (line_style){30, 20, WIDTH, MUTED, false});
    for (int i = 0; i < text->row_count; i++)
        draw_row(self, &text->rows[i], top + 178 + i * ROW_PITCH);
    draw_brand(self, MARGIN, CARD_HEIGHT - 36, false);
    cairo_rectangle_int_t frame = {CAVE_LEFT, 0, CARD_WIDTH - CAVE_LEFT, CARD_HEIGHT};
    return cave_picture_draw(self->canvas, cave, frame, err);
}

static cc_status load_art(const char *name, cairo_surface_t **out, cc_error *err) {
    sprite_sheet sheet;
    cc_status status = sprite_sheet_load(name, &sheet, err);
    if (!status)
        *out = sprite_sheet_paint(&sheet);
    sprite_sheet_free(&sheet);
    return status;
}

/* Pixel art packs best with no filter, which is what libpng calls fast. */
static cc_status write_png(cairo_surface_t *surface, cc_buffer *out, cc_error *err) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = CARD_WIDTH,
                       .height = CARD_HEIGHT,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *rgb = malloc((size_t)PNG_IMAGE_SIZE(image)), *file = malloc(size);
    cairo_surface_flush(surface);
    const uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    for (int i = 0; rgb && i < CARD_WIDTH * CARD_HEIGHT; i++)
        for (int channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = (uint8_t)(pixels[i] >> (16 - 8 * channel));
    bool is_written =
        rgb && file && png_image_write_to_memory(&image, file, &size, 0, rgb, 0, NULL);
    if (is_written)
        cc_buffer_append(out, file, size);
    free(rgb);
    free(file);
    return is_written && !out->failed ? CC_OK : cc_out_of_memory(err);
}

static cc_status draw(drawing *self, const card_cave *cave, cc_error *err) {
    cc_status status = load_art("logo.png", &self->logo, err);
    if (!status)
        status = load_art("medals.png", &self->medals, err);
    if (status)
        return status;
    fill(self, (cairo_rectangle_int_t){0, 0, CARD_WIDTH, CARD_HEIGHT}, NIGHT);
    status = (self->text->layout == CARD_BANNER ? draw_banner : draw_panel)(self, cave, err);
    cairo_status_t fault = cairo_status(self->canvas);
    if (!status && fault)
        return cc_fail(err, CC_IO, "could not draw the card: %s", cairo_status_to_string(fault));
    return status;
}

cc_status card_draw(const card *self, cc_buffer *out, cc_error *err) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, CARD_WIDTH, CARD_HEIGHT);
    drawing work = {.text = &self->text, .canvas = cairo_create(surface)};
    work.letters = lettering_create(work.canvas);
    cc_status status = work.letters ? draw(&work, &self->cave, err) : cc_out_of_memory(err);
    if (!status)
        status = write_png(surface, out, err);
    lettering_destroy(work.letters);
    cairo_surface_destroy(work.logo);
    cairo_surface_destroy(work.medals);
    cairo_destroy(work.canvas);
    cairo_surface_destroy(surface);
    return status;
}
