/* The parts of the BDCFF reader. Each takes a stretch of lines and reads those of its own section.
 * They warn of what is malformed and carry on, and fail only for a limit or for memory. */
#pragma once

#include "core/cave/bdcff/keys.h"
#include "core/cave/bdcff/lines.h"

/* Adds the file's caves to `set`, without assessing them. */
cc_status cc_bdcff_read(cc_span bytes, cc_cave_set *set, cc_report *report);

/* The keys of a [cave]; or with a `set`, those of [game], where `cave` holds the defaults. */
cc_status cc_read_keys(cc_lines lines, cc_cave *cave, cc_cave_set *set, cc_report *report);
bool cc_has_key(cc_lines lines, cc_section section, const char *key);
/* The [replay] or [demo] that the first line opens. */
cc_status cc_read_replay(cc_lines lines, cc_cave *cave, cc_report *report);

/* The element name that [mapcodes] gives each byte, or NULL. Borrowed from the document. */
typedef struct {
    const char *names[UINT8_MAX + 1];
} cc_map_codes;

void cc_read_map_codes(cc_lines lines, cc_map_codes *codes, cc_report *report);
/* For a cave with no Size: shows just its map, if it has one, and makes room for a large one. */
void cc_fit_to_map(cc_lines lines, cc_cave *cave);
/* `fitted` says that cc_fit_to_map has been at work. */
cc_status cc_read_map(cc_lines lines, const cc_map_codes *codes, bool fitted, cc_cave *cave,
                      cc_report *report);
/* Writes `value` to `grid`, which has the cave's size, at each pair of x and y in `pairs`. */
cc_status cc_read_cells(const char *pairs, const cc_cave *cave, uint8_t value, uint8_t *grid,
                        cc_error *err);

/* Turns CC_INVALID into a warning about the line, and passes on any other status. */
cc_status cc_tolerate(cc_status status, const cc_error *problem, const cc_line *line,
                      cc_report *report);
/* Keeps a line whose key is not known, and warns if it looks like a slip for `near` (or NULL).
 * True if it warned of the line. */
bool cc_keep_unknown(const cc_line *line, const char *near, cc_buffer *kept, cc_report *report);
/* Stores the lines kept, if there are any, and frees the buffer. */
cc_status cc_store_kept(cc_buffer *kept, char **other_keys, cc_error *err);
