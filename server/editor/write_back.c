#include "server/editor/write_back.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/edit.h"
#include "core/cave/limits.h"
#include "server/editor/draft.h"

/* `before` is NULL to copy every key. */
static cc_status copy_keys(cc_cave *target, const cc_cave *before, const cc_cave *after,
                           cc_error *err) {
    cc_buffer old_line = {0}, new_line = {0};
    cc_status status = CC_OK;
    for (const cc_key *key = CC_CAVE_KEYS; !status && key->name; key++) {
        if (!draft_holds_key(key))
            continue;
        const char *old = before ? draft_key_value(key, before, NULL, &old_line) : NULL;
        const char *value = draft_key_value(key, after, NULL, &new_line);
        if (old_line.failed || new_line.failed)
            status = cc_out_of_memory(err);
        else if (!before || strcmp(old ? old : "", value ? value : "") != 0)
            status = cc_key_read(key, value ? value : "", target, target, err);
    }
    target->settings.slime_predictable = after->settings.slime_predictable;
    cc_buffer_free(&old_line);
    cc_buffer_free(&new_line);
    return status;
}

static int count_changed_cells(const cc_cave *before, const cc_cave *after) {
    int count = 0;
    for (int at = 0; at < after->width * after->height; at++)
        count += before->map[at] != after->map[at];
    return count;
}

/* Where the cave is not a plain map, a change is drawn over whatever each level makes. */
static cc_status copy_cells(cc_cave *target, const cc_cave *before, const cc_cave *after,
                            cc_error *err) {
    bool plain = target->map && target->object_count == 0;
    cc_status status = CC_OK;
    for (int at = 0; !status && at < after->width * after->height; at++) {
        if (before->map[at] == after->map[at])
            continue;
        if (target->marked)
            target->marked[at] = false;
        cc_object point = {.kind = CC_OBJECT_POINT,
                           .levels = CC_ALL_LEVELS,
                           .first = after->map[at],
                           .numbers = {(int16_t)(at % after->width), (int16_t)(at / after->width)}};
        if (plain)
            target->map[at] = after->map[at];
        else
            status = cc_cave_add_object(target, &point, err);
    }
    return status;
}

static cc_status replace_layout(cc_cave *target, const cc_cave *after, cc_error *err) {
    size_t cells = (size_t)after->width * (size_t)after->height;
    free(target->marked);
    free(target->objects);
    free(target->map);
    target->marked = NULL;
    target->objects = NULL;
    target->object_count = 0;
    target->width = after->width;
    target->height = after->height;
    target->map = malloc(cells);
    if (!target->map)
        return cc_out_of_memory(err);
    memcpy(target->map, after->map, cells);
    return copy_keys(target, NULL, after, err);
}

static cc_status copy_changes(cc_cave *target, const cc_cave *before, const cc_cave *after,
                              cc_error *err) {
    target->window = after->window;
    if (after->width != before->width || after->height != before->height ||
        target->object_count + count_changed_cells(before, after) > CC_MAX_OBJECTS)
        return replace_layout(target, after, err);
    cc_status status = copy_cells(target, before, after, err);
    return status ? status : copy_keys(target, before, after, err);
}

cc_status write_back(cc_cave *original, int level, const cc_cave *edited, cc_error *err) {
    cJSON *draft = NULL;
    cc_cave unedited = {0};
    cc_status status = draft_from_cave(original, level, NULL, &draft, err);
    if (!status)
        status = draft_to_cave(draft, &unedited, err);
    if (!status)
        status = copy_changes(original, &unedited, edited, err);
    cc_cave_free(&unedited);
    cJSON_Delete(draft);
    return status;
}
