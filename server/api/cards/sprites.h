/* The client's pixel art, from the indexed PNG files in web_client/card_art/. */
#pragma once

#include <cairo.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

typedef struct {
    int width, height;
    uint8_t *letters;        /* row by row, as in the client's sprites */
    uint8_t palette[256][4]; /* red, green, blue and opacity, by letter */
} sprite_sheet;

/* Call sprite_sheet_free afterwards, also if it fails. */
cc_status sprite_sheet_load(const char *name, sprite_sheet *out, cc_error *err);
void sprite_sheet_free(sprite_sheet *self);
/* The sheet in its present palette. The caller destroys it. */
cairo_surface_t *sprite_sheet_paint(const sprite_sheet *self);

/* Draws `part` of a painted sheet with its corner at x and y, and each pixel `zoom` wide. */
void sprite_draw(cairo_t *canvas, cairo_surface_t *sheet, cairo_rectangle_int_t part, int x, int y,
                 int zoom);
/* Sets the source to 0xRRGGBB. */
void canvas_set_color(cairo_t *canvas, uint32_t color, double opacity);
