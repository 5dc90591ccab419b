#include "core/cave/bdcff/reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "core/board/scene.h"
#include "core/cave/bdcff/objects.h"
#include "core/cave/bdcff/other_engines.h"
#include "core/cave/edit.h"
#include "core/cave/limits.h"
#include "core/cave/words.h"

/* What the whole file gives each of its caves. */
typedef struct {
    cc_cave defaults;
    cc_map_codes codes;
    cc_other_engine_keys other_engine_keys;
    bool old_version, has_size;
    cc_report *report;
} file_context;

static uint8_t read_levels(const cc_line *line, cc_report *report) {
    if (!line->value)
        return CC_ALL_LEVELS;
    uint8_t levels = 0;
    for (const char *at = line->value; *(at += strspn(at, ", "));) {
        size_t length = strcspn(at, ", ");
        if (length == 1 && *at >= '1' && *at < '1' + CC_LEVELS) {
            levels |= 1 << (*at - '1');
        } else {
            cc_warn(report, line->number, "Level: ignored a value that is not 1 to %d", CC_LEVELS);
        }
        at += length;
    }
    return levels;
}

static cc_status read_object(const cc_line *line, uint8_t levels, cc_cave *cave,
                             cc_report *report) {
    int kind = cc_object_kind_named(line->key);
    if (kind < 0 || !line->value) {
        cc_warn(report, line->number, "ignored \"%.40s\", which is not an object", line->key);
        return CC_OK;
    }
    cc_object object;
    cc_error problem;
    cc_status status = cc_object_read(cave, kind, line->value, &object, &problem);
    if (status == CC_UNSUPPORTED)
        status = cc_tolerate(CC_INVALID, &problem, line, report);
    object.levels = levels;
    if (!status && levels)
        status = cc_cave_add_object(cave, &object, &problem);
    return cc_tolerate(status, &problem, line, report);
}

static cc_status read_objects(cc_lines lines, cc_cave *cave, cc_report *report) {
    uint8_t levels = CC_ALL_LEVELS;
    cc_status status = CC_OK;
    for (const cc_line *line = lines.begin; !status && line < lines.end; line++) {
        if (line->section != CC_IN_OBJECTS)
            continue;
        if (line->kind == CC_LINE_TEXT) {
            status = read_object(line, levels, cave, report);
        } else {
            levels = read_levels(line, report);
        }
    }
    return status;
}

/* Before version 0.5, an intermission was the top left quarter of a full-size cave. */
static cc_status frame_old_intermission(cc_cave *cave, cc_error *err) {
    free(cave->marked); /* it is for the size as written */
    cave->marked = NULL;
    cave->width = 40;
    cave->height = 22;
    cave->window = (cc_rect){0, 0, 19, 11};
    uint8_t border = cave->settings.initial_border;
    cc_object right = {CC_OBJECT_FILL_RECT, CC_ALL_LEVELS, border, border,
                       .numbers = {19, 0, 39, 21}};
    cc_object below = {CC_OBJECT_FILL_RECT, CC_ALL_LEVELS, border, border,
                       .numbers = {0, 11, 39, 21}};
    cc_status status = cc_cave_add_object(cave, &right, err);
    return status ? status : cc_cave_add_object(cave, &below, err);
}

static cc_status read_layout(cc_lines lines, const file_context *file, cc_cave *cave) {
    cc_report *report = file->report;
    bool fitted = !file->has_size && !cc_has_key(lines, CC_IN_CAVE, "Size");
    if (fitted)
        cc_fit_to_map(lines, cave);
    cc_status status = cc_read_keys(lines, cave, NULL, report);
    if (status)
        return status;
    if (cave->width > CC_MAX_SIDE || cave->height > CC_MAX_SIDE) {
        return cc_fail(report->err, CC_LIMIT, "its Size of %d by %d passes the limit of %d by %d",
                       (int)cave->width, (int)cave->height, CC_MAX_SIDE, CC_MAX_SIDE);
    }
    status = cc_read_map(lines, &file->codes, fitted, cave, report);
    if (!status)
        status = read_objects(lines, cave, report);
    if (!status && file->old_version && cave->settings.intermission && !cave->map) {
        status = frame_old_intermission(cave, report->err);
    }
    cc_other_engine_keys keys = file->other_engine_keys;
    cc_find_other_engine_keys(lines, CC_IN_CAVE, &keys);
    if (!status)
        cc_follow_other_engine_keys(&keys, cave, report);
    return status;
}

/* A cave that is too much for us takes no other cave with it. */
static cc_status refuse_cave(cc_cave *cave, cc_error *err) {
    cave->truncated = true;
    cave->playable = false;
    if (cave->width > CC_MAX_SIDE || cave->height > CC_MAX_SIDE) {
        const cc_cave *usual = cc_cave_defaults();
        cave->width = usual->width;
        cave->height = usual->height;
        cave->window = usual->window;
    }
    return cc_text_replace(&cave->reason, err->message, err);
}

static bool opens(const cc_line *line, cc_section section) {
    return line->kind == CC_LINE_OPEN && line->section == section;
}

static cc_status read_cave(cc_lines lines, const file_context *file, cc_cave_set *set) {
    cc_error *err = file->report->err;
    cc_cave cave;
    cc_status status = cc_cave_copy(&cave, &file->defaults, false, err);
    if (status)
        return status;
    cave.line = lines.begin->number;
    status = read_layout(lines, file, &cave);
    if (status == CC_LIMIT)
        status = refuse_cave(&cave, err);
    for (const cc_line *line = lines.begin; !status && line < lines.end; line++) {
        if (!opens(line, CC_IN_REPLAY))
            continue;
        status = cc_read_replay((cc_lines){line, lines.end}, &cave, file->report);
    }
    if (status)
        cc_cave_free(&cave);
    return status ? status : cc_cave_set_add(set, &cave, err);
}

static cc_status read_caves(cc_lines lines, const file_context *file, cc_cave_set *set) {
    int64_t cells = 0;
    for (const cc_line *line = lines.begin; line < lines.end; line++) {
        if (!opens(line, CC_IN_CAVE))
            continue;
        cc_lines own = {line, line + 1};
        while (own.end < lines.end && !opens(own.end, CC_IN_CAVE))
            own.end++;
        cc_status status = read_cave(own, file, set);
        if (status)
            return status;
        /* A few lines can ask for a full-size map, so stop before the maps fill memory. */
        const cc_cave *cave = &set->caves[set->cave_count - 1];
        cells += cave->width * cave->height;
        if (cells * CC_LEVELS > CC_MAX_FILE_DRAWING)
            return cc_too_much_drawing(file->report->err);
    }
    return CC_OK;
}

static void read_header(cc_lines lines, file_context *file) {
    file->old_version = true;
    for (const cc_line *line = lines.begin; line < lines.end; line++) {
        if (line->section != CC_IN_FILE || !line->value)
            continue;
        if (cc_word_is(line->key, "Version")) {
            file->old_version = cc_word_is(line->value, "0.32");
        } else if (cc_word_is_near(line->key, "Version")) {
            cc_warn(file->report, line->number, "ignored an unknown name; did you mean Version?");
        } else {
            cc_warn(file->report, line->number, "%.40s: ignored, as it is outside [game]",
                    line->key);
        }
    }
}

static cc_status read_document(const cc_document *document, cc_cave_set *set, cc_report *report) {
    if (document->count == 0)
        return CC_OK;
    cc_lines lines = {document->lines, document->lines + document->count};
    file_context file = {.has_size = cc_has_key(lines, CC_IN_GAME, "Size"), .report = report};
    cc_find_other_engine_keys(lines, CC_IN_GAME, &file.other_engine_keys);
    read_header(lines, &file);
    cc_read_map_codes(lines, &file.codes, report);
    cc_status status = cc_cave_init(&file.defaults, report->err);
    if (!status)
        status = cc_read_keys(lines, &file.defaults, set, report);
    if (!status)
        status = read_caves(lines, &file, set);
    cc_cave_free(&file.defaults);
    if (set->max_lives < set->lives)
        set->max_lives = set->lives;
    return status;
}

static cc_status append_comments(cc_lines comments, char **other_keys, cc_error *err) {
    if (comments.begin == comments.end)
        return CC_OK;
    cc_buffer kept = {0};
    cc_buffer_printf(&kept, "%s", *other_keys ? *other_keys : "");
    for (const cc_line *line = comments.begin; line < comments.end; line++) {
        cc_utf8_append_clean(&kept, line->key, CC_MAX_TEXT_BYTES);
        cc_buffer_byte(&kept, '\n');
    }
    return cc_store_kept(&kept, other_keys, err);
}

/* A cave gets the comments inside it, and those between it and the cave before. The set gets those
 * before its first cave and after its last. */
static cc_status keep_comments(const cc_document *document, cc_cave_set *set, cc_error *err) {
    const cc_line *end = document->comments + document->comment_count;
    cc_lines own = {document->comments, document->comments};
    while (own.end < end && set->cave_count > 0 && own.end->number < set->caves[0].line)
        own.end++;
    cc_status status = append_comments(own, &set->other_keys, err);
    for (int i = 0; !status && i < set->cave_count; i++) {
        int next_line = i + 1 < set->cave_count ? set->caves[i + 1].line : INT_MAX;
        own.begin = own.end;
        while (own.end < end && own.end->number < next_line &&
               (own.end->number < set->caves[i].line || own.end->section >= CC_IN_CAVE))
            own.end++;
        status = append_comments(own, &set->caves[i].other_keys, err);
    }
    return status ? status : append_comments((cc_lines){own.end, end}, &set->other_keys, err);
}

cc_status cc_bdcff_read(cc_span bytes, cc_cave_set *set, cc_report *report) {
    cc_document document;
    cc_status status = cc_document_split(bytes, &document, report);
    if (!status)
        status = read_document(&document, set, report);
    if (!status && document.comment_count > 0)
        status = keep_comments(&document, set, report->err);
    if (!status && set->cave_count == 0) {
        if (document.complete) {
            cc_warn(report, 1, "the set has no caves");
        } else {
            status = cc_fail(report->err, CC_INVALID, "not a cave set: it has no [cave] section");
        }
    }
    cc_document_free(&document);
    return status;
}
