#include <stdlib.h>
#include <string.h>

#include "core/cave/bdcff/reader.h"
#include "core/cave/edit.h"
#include "core/cave/element_names.h"
#include "core/cave/words.h"

typedef struct {
    const cc_map_codes *codes;
    cc_cave *cave;
    cc_report *report;
    int width, height;               /* that the map is meant to have */
    uint8_t elements[UINT8_MAX + 1]; /* for each byte met so far; else CC_NO_ELEMENT */
} map_reader;

void cc_read_map_codes(cc_lines lines, cc_map_codes *codes, cc_report *report) {
    for (const cc_line *line = lines.begin; line < lines.end; line++) {
        if (line->section != CC_IN_MAPCODES || line->kind != CC_LINE_TEXT)
            continue;
        const char *value = line->value ? line->value : "";
        if (strlen(line->key) == 1 && cc_word_count(value) == 1) {
            codes->names[(uint8_t)*line->key] = value;
        } else if (!cc_word_is(line->key, "Length") || !cc_word_is(value, "1")) {
            cc_warn(report, line->number,
                    "ignored a map code that is not one ASCII character=ELEMENT");
        }
    }
}

static cc_status learn_char(map_reader *in, const cc_line *line, char character) {
    uint8_t *element = &in->elements[(uint8_t)character];
    const char *name = in->codes->names[(uint8_t)character];
    if (name)
        return cc_cave_element(in->cave, name, element, in->report->err);
    int built_in = cc_element_from_map_char(character);
    *element = built_in < 0 ? CC_UNKNOWN : (uint8_t)built_in;
    if (built_in < 0)
        cc_warn(in->report, line->number,
                "the map character '%c' has no meaning, so it is UNKNOWN, which acts as steel",
                character > ' ' && character <= '~' ? character : '?');
    return CC_OK;
}

static bool is_blank(const char *text) {
    return !text[strspn(text, " \t")];
}

static bool is_row(const cc_line *line) {
    return line->section == CC_IN_MAP && line->kind == CC_LINE_TEXT;
}

/* A smaller map does not shrink the cave: BDCFF's default size stands, and with it the cave's key
 * and the way that its edges join up. */
void cc_fit_to_map(cc_lines lines, cc_cave *cave) {
    int width = 0, height = 0, rows = 0;
    for (const cc_line *line = lines.begin; line < lines.end; line++) {
        if (!is_row(line))
            continue;
        rows++;
        int length = (int)strlen(line->key);
        while (length > 0 && strchr(" \t", line->key[length - 1]))
            length--;
        width = length > width ? length : width;
        height = length > 0 ? rows : height;
    }
    if (width == 0)
        return;
    cave->window = (cc_rect){0, 0, width - 1, height - 1};
    cave->width = width > cave->width ? width : cave->width;
    cave->height = height > cave->height ? height : cave->height;
}

static cc_status read_row(map_reader *in, const cc_line *line, uint8_t *cells) {
    const char *row = line->key;
    int width = in->cave->width, x = 0;
    for (; x < width && row[x]; x++) {
        const uint8_t *element = &in->elements[(uint8_t)row[x]];
        cc_status status = *element == CC_NO_ELEMENT ? learn_char(in, line, row[x]) : CC_OK;
        if (status)
            return status;
        cells[x] = *element;
    }
    if (x < in->width || !is_blank(row + x)) {
        cc_warn(in->report, line->number,
                "the map row has %zu cells but the cave is %d wide, so %s", strlen(row), in->width,
                x < in->width ? "the rest is border" : "the rest is dropped");
    } else if (x > in->width && cc_is_first_mention(in->report, "[map]")) {
        cc_warn(in->report, line->number,
                "with no Size, spaces after a map row are empty cells beyond the part shown");
    }
    return CC_OK;
}

cc_status cc_read_cells(const char *pairs, const cc_cave *cave, uint8_t value, uint8_t *grid,
                        cc_error *err) {
    for (cc_word word; cc_word_next(&pairs, &word);) {
        int64_t x, y;
        if (!cc_word_integer(word.text, 0, cave->width - 1, &x) || !cc_word_next(&pairs, &word) ||
            !cc_word_integer(word.text, 0, cave->height - 1, &y))
            return cc_fail(err, CC_INVALID, "ignored what is not the x and y of a cell");
        grid[y * cave->width + x] = value;
    }
    return CC_OK;
}

/* Our own key, for when [mapcodes] has run out of characters: an element, then its cells. */
static cc_status read_map_cells(const char *value, cc_cave *cave, cc_error *err) {
    cc_word name;
    if (!cave->map || !cc_word_next(&value, &name))
        return cc_fail(err, CC_INVALID, "ignored, as it needs a [map] and an element");
    uint8_t element;
    cc_status status = cc_cave_element(cave, name.text, &element, err);
    return status ? status : cc_read_cells(value, cave, element, cave->map, err);
}

static cc_status read_rows(cc_lines lines, map_reader *in) {
    cc_cave *cave = in->cave;
    const cc_line *opening = lines.begin;
    while (opening < lines.end && opening->section != CC_IN_MAP)
        opening++;
    if (opening == lines.end)
        return CC_OK;
    size_t count = (size_t)cave->width * cave->height;
    cave->map = malloc(count);
    if (!cave->map)
        return cc_out_of_memory(in->report->err);
    memset(cave->map, cave->settings.initial_border, count);

    int rows = 0;
    for (const cc_line *line = opening; line < lines.end; line++) {
        if (!is_row(line))
            continue;
        if (rows < cave->height) {
            cc_status status = read_row(in, line, cave->map + rows++ * cave->width);
            if (status)
                return status;
        } else if (!is_blank(line->key)) {
            rows++;
        }
    }
    if (rows < in->height || rows > cave->height) {
        cc_warn(in->report, opening->number, "the map has %d rows but the cave is %d high, so %s",
                rows, in->height, rows < in->height ? "the rest is border" : "the rest is dropped");
    }
    return CC_OK;
}

cc_status cc_read_map(cc_lines lines, const cc_map_codes *codes, bool fitted, cc_cave *cave,
                      cc_report *report) {
    map_reader in = {.codes = codes,
                     .cave = cave,
                     .report = report,
                     .width = fitted ? cave->window.x2 + 1 : cave->width,
                     .height = fitted ? cave->window.y2 + 1 : cave->height};
    memset(in.elements, CC_NO_ELEMENT, sizeof in.elements);
    cc_status status = read_rows(lines, &in);
    for (const cc_line *line = lines.begin; !status && line < lines.end; line++) {
        if (line->section != CC_IN_CAVE || !line->value || !cc_word_is(line->key, "MapCells"))
            continue;
        cc_error problem;
        status = cc_tolerate(read_map_cells(line->value, cave, &problem), &problem, line, report);
    }
    return status;
}
