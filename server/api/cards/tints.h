/* The shades that a cave's colours give to the art: the same as the client's cavePalette, to which
 * tests/server/links.test.js holds them. */
#pragma once

#include "core/cave/cave.h"

/* Sets red, green and blue for the letters that a cave tints. */
void tints_apply(const uint32_t colors[CC_COLOR_COUNT], uint8_t palette[256][4]);
