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
    if (x < width || !is_blank(row + x)) {
        cc_warn(in->report, line->number,
                "the map row has %zu cells but the cave is %d wide, so %s", strlen(row), width,
                x < width ? "the rest is border" : "the rest is dropped");
    }
    return CC_OK;
}

cc_status cc_read_map(cc_lines lines, const cc_map_codes *codes, cc_cave *cave, cc_report *report) {
    const cc_line *opening = lines.begin;
    while (opening < lines.end && opening->section != CC_IN_MAP)
        opening++;
    if (opening == lines.end)
        return CC_OK;
    size_t count = (size_t)cave->width * cave->height;
    cave->map = malloc(count);
    if (!cave->map)
        return cc_out_of_memory(report->err);
    memset(cave->map, cave->settings.initial_border, count);

    map_reader in = {.codes = codes, .cave = cave, .report = report};
    memset(in.elements, CC_NO_ELEMENT, sizeof in.elements);
    int rows = 0;
    for (const cc_line *line = opening; line < lines.end; line++) {
        if (line->section != CC_IN_MAP || line->kind != CC_LINE_TEXT)
            continue;
        if (rows < cave->height) {
            cc_status status = read_row(&in, line, cave->map + rows++ * cave->width);
            if (status)
                return status;
        } else if (!is_blank(line->key)) {
            rows++;
        }
    }
    if (rows != cave->height) {
        cc_warn(report, opening->number, "the map has %d rows but the cave is %d high, so %s", rows,
                (int)cave->height,
                rows < cave->height ? "the rest is border" : "the rest is dropped");
    }
    return CC_OK;
}
