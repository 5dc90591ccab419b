/* BDCFF's Colors, as 0xRRGGBB. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/cave/cave.h"

/* Reads 3, 4, 5 or 7 colours. On failure `colors` is unchanged. */
bool cc_colors_parse(const char *text, uint32_t colors[CC_COLOR_COUNT]);
/* From the C64 palette indices of the three foreground colours. */
void cc_colors_from_c64(const uint8_t indices[3], uint32_t colors[CC_COLOR_COUNT]);
/* The same, after those of the border and the background. */
void cc_colors_from_c64_screen(const uint8_t indices[5], uint32_t colors[CC_COLOR_COUNT]);
/* From the Atari's three foreground colours, that of amoeba and slime, and the background. */
void cc_colors_from_atari(const uint8_t indices[5], uint32_t colors[CC_COLOR_COUNT]);
