/* One line of text on a card. It is in our pixel font if that has all its letters. Otherwise Pango
 * shapes it in the machine's fonts, and what none of those has is left out. */
#pragma once

#include <cairo.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/status.h"

typedef struct lettering lettering;

typedef struct {
    int size;       /* in pixels, a multiple of 10 */
    int least_size; /* if set, it shrinks as far as this before it is cut short */
    int width;      /* the most that it may take */
    uint32_t color;
    bool ends_at_x;
} line_style;

/* NULL if out of memory. Borrows the canvas. */
lettering *lettering_create(cairo_t *canvas);
void lettering_destroy(lettering *self);
/* Returns the width that it took. */
int lettering_draw(lettering *self, const char *text, int x, int baseline, line_style style);
