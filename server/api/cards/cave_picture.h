/* A cave as it starts, in the usual theme and its own colours. */
#pragma once

#include <cairo.h>

#include "server/api/cards/card.h"

/* Fills `frame` with it. Of a cave that does not fit, the part around the miner shows. */
cc_status cave_picture_draw(cairo_t *canvas, const card_cave *cave, cairo_rectangle_int_t frame,
                            cc_error *err);
