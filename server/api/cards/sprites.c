#include "server/api/cards/sprites.h"

#include <png.h>
#include <stdlib.h>

#include "server/base/assets/assets.h"

cc_status sprite_sheet_load(const char *name, sprite_sheet *out, cc_error *err) {
    *out = (sprite_sheet){0};
    cc_span file = asset_in_bundle(name)->plain;
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.bytes, file.size))
        return cc_fail(err, CC_IO, "could not read %s: %s", name, image.message);
    image.format = PNG_FORMAT_RGBA_COLORMAP;
    out->width = (int)image.width;
    out->height = (int)image.height;
    out->letters = malloc((size_t)image.width * image.height);
    bool is_read =
        out->letters && png_image_finish_read(&image, NULL, out->letters, 0, out->palette);
    png_image_free(&image);
    return is_read ? CC_OK : cc_out_of_memory(err);
}

void sprite_sheet_free(sprite_sheet *self) {
    free(self->letters);
}

static uint32_t premultiplied(const uint8_t color[4]) {
    uint32_t pixel = color[3];
    for (int i = 0; i < 3; i++)
        pixel = pixel << 8 | (uint32_t)(color[i] * color[3] / 255);
    return pixel;
}

cairo_surface_t *sprite_sheet_paint(const sprite_sheet *self) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, self->width, self->height);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface), colors[256];
    for (size_t letter = 0; letter < CC_COUNT_OF(colors); letter++)
        colors[letter] = premultiplied(self->palette[letter]);
    for (int i = 0; pixels && i < self->width * self->height; i++)
        pixels[i] = colors[self->letters[i]];
    cairo_surface_mark_dirty(surface);
    return surface;
}

void sprite_draw(cairo_t *canvas, cairo_surface_t *sheet, cairo_rectangle_int_t part, int x, int y,
                 int zoom) {
    cairo_save(canvas);
    cairo_translate(canvas, x, y);
    cairo_scale(canvas, zoom, zoom);
    cairo_set_source_surface(canvas, sheet, -part.x, -part.y);
    cairo_pattern_set_filter(cairo_get_source(canvas), CAIRO_FILTER_NEAREST);
    cairo_rectangle(canvas, 0, 0, part.width, part.height);
    cairo_fill(canvas);
    cairo_restore(canvas);
}

void canvas_set_color(cairo_t *canvas, uint32_t color, double opacity) {
    cairo_set_source_rgba(canvas, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color & 255) / 255.0, opacity);
}
