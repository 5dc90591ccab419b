/* GDash's binary cave sets: a 12-byte header, then caves as one of ten C64 and Atari games kept
 * them in memory. */
#pragma once

#include "core/cave/report.h"

enum { CC_GDS_HEADER_BYTES = 12 };

bool cc_gds_recognise(cc_span bytes);
/* Adds the caves to an empty `set`, without assessing them. */
cc_status cc_gds_read(cc_span bytes, cc_cave_set *set, cc_report *report);
/* The file stores no name for its set: "Cool_Dash_2.gds" holds "Cool Dash 2". */
cc_status cc_gds_name_set(cc_cave_set *set, const char *file_name, cc_error *err);

/* The SlimePermeabilityC64 of one of the Construction Kit's steps, from 0 (open) to 8. */
uint8_t cc_gds_slime_mask(uint8_t step);
