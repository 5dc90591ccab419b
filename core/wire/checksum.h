/* A scene's checksum. The cells' part is a sum, so that a reader keeps it up to date for the cost
 * of the changes alone. */
#pragma once

#include "core/board/scene.h"

uint32_t cc_checksum_cell(uint32_t index, uint8_t value);
uint32_t cc_checksum_cells(const cc_scene *scene);
uint32_t cc_checksum(const cc_scene *scene, uint32_t cell_sum);
