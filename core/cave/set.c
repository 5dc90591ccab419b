#include "core/cave/set.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/bdcff/reader.h"
#include "core/cave/c64.h"
#include "core/cave/edit.h"
#include "core/cave/gds/gds.h"
#include "core/cave/limits.h"
#include "core/cave/possible.h"

cc_status cc_cave_set_create(cc_cave_set **out, cc_error *err) {
    *out = NULL;
    cc_cave_set *set = malloc(sizeof *set);
    if (!set)
        return cc_out_of_memory(err);
    *set = (cc_cave_set){.lives = 3, .max_lives = 9, .bonus_life_score = 500};
    char **texts[] = {&set->name, &set->author, &set->description, &set->story, &set->remark};
    for (size_t i = 0; i < CC_COUNT_OF(texts); i++) {
        if (cc_text_replace(texts[i], "", err) == CC_OK)
            continue;
        cc_cave_set_destroy(set);
        return CC_NO_MEMORY;
    }
    *out = set;
    return CC_OK;
}

cc_status cc_cave_set_add(cc_cave_set *set, cc_cave *cave, cc_error *err) {
    bool full = set->cave_count == CC_MAX_CAVES;
    cc_cave *caves = full ? NULL : cc_array_extend(set->caves, set->cave_count, sizeof *caves);
    if (!caves) {
        cc_cave_free(cave);
        return full ? cc_fail(err, CC_LIMIT, "more than the limit of %d caves", CC_MAX_CAVES)
                    : cc_out_of_memory(err);
    }
    set->caves = caves;
    caves[set->cave_count++] = *cave;
    *cave = (cc_cave){0};
    return CC_OK;
}

void cc_cave_set_destroy(cc_cave_set *set) {
    if (!set)
        return;
    for (int i = 0; i < set->cave_count; i++)
        cc_cave_free(&set->caves[i]);
    free(set->caves);
    free(set->name);
    free(set->author);
    free(set->description);
    free(set->story);
    free(set->remark);
    free(set->other_keys);
    free(set);
}

static cc_status read_by_content(cc_span bytes, cc_cave_set *set, cc_report *report) {
    cc_error *err = report->err;
    if (bytes.size == 0)
        return cc_fail(err, CC_INVALID, "not a cave set: it is empty");
    if (bytes.size > CC_MAX_FILE_BYTES) {
        return cc_fail(err, CC_LIMIT, "larger than the limit of %d bytes", CC_MAX_FILE_BYTES);
    }
    if (cc_gds_recognise(bytes))
        return cc_gds_read(bytes, set, report);
    if (cc_c64_recognise(bytes))
        return cc_c64_read(bytes, set, err);
    if (memchr(bytes.bytes, '\0', bytes.size)) {
        return cc_fail(err, CC_INVALID,
                       "not a cave set: it is neither C64 cave data nor UTF-8 text (if it is "
                       "UTF-16, save it as UTF-8)");
    }
    return cc_bdcff_read(bytes, set, report);
}

static void warn_of_missing(cc_report *report, const cc_cave *cave, int number, const char *what,
                            unsigned levels) {
    if (levels == CC_ALL_LEVELS) {
        cc_warn(report, cave->line, "cave %d has no %s", number, what);
        return;
    }
    for (int level = 1; level <= CC_LEVELS; level++) {
        if (levels >> (level - 1) & 1) {
            cc_warn(report, cave->line, "cave %d has no %s on level %d", number, what, level);
        }
    }
}

static cc_status assess_caves(cc_cave_set *set, cc_report *report) {
    int64_t drawing = 0;
    for (int i = 0; i < set->cave_count; i++) {
        int64_t cost = set->caves[i].truncated ? 0 : cc_cave_drawing_cost(&set->caves[i]);
        /* A cave past its own limit is refused without being drawn. */
        if (cost <= CC_MAX_CAVE_DRAWING)
            drawing += cost;
    }
    if (drawing > CC_MAX_FILE_DRAWING)
        return cc_too_much_drawing(report->err);
    for (int i = 0; i < set->cave_count; i++) {
        cc_cave *cave = &set->caves[i];
        cc_cave_flaws flaws;
        cc_status status = cc_cave_survey(cave, &flaws, report->err);
        if (status)
            return status;
        if (!cave->playable)
            continue;
        warn_of_missing(report, cave, i + 1, "entrance", flaws.no_entrance);
        warn_of_missing(report, cave, i + 1, "exit", flaws.no_exit);
    }
    return CC_OK;
}

cc_status cc_cave_set_read(cc_span bytes, const cc_warnings *warnings, cc_cave_set **out,
                           cc_error *err) {
    cc_error problem;
    cc_report report = {.warnings = warnings, .err = &problem};
    cc_status status = cc_cave_set_create(out, &problem);
    if (!status)
        status = read_by_content(bytes, *out, &report);
    if (!status)
        status = assess_caves(*out, &report);
    if (!status)
        return CC_OK;
    cc_cave_set_destroy(*out);
    *out = NULL;
    return cc_fail(err, status, "%s", problem.message);
}
