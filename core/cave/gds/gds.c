/* The container: the header, the run of caves, and what is done to a set once all are read. */
#include "core/cave/gds/gds.h"

#include <stdio.h>
#include <string.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/gds/patched_games.h"
#include "core/cave/gds/reader.h"
#include "core/cave/limits.h"
#include "core/cave/possible.h"

static const char MAGIC[] = "GDash";
enum { MAGIC_BYTES = sizeof MAGIC - 1, TAG_BYTES = 3, CAVES_IN_A_GAME = 20 };

enum {
    ATARI = 1 << 0,
    INTERMISSIONS_LAST = 1 << 1, /* in the file; in play one follows every fourth cave */
    NUMBERED = 1 << 2,           /* nameless caves get numbers, not letters */
    ONE_GAME = 1 << 3,           /* what follows the twentieth cave is junk */
};

typedef struct {
    const char *tag;
    void (*read_cave)(cc_gds_reader *in);
    cc_gds_dialect dialect;
    const char *engine;
    cc_scheduling scheduling;
    unsigned traits;
} format;

/* clang-format off */
static const format FORMATS[] = {
    {"BD1", cc_gds_read_bd1, CC_GDS_EARLY, "BD1", CC_SCHEDULING_BD1, INTERMISSIONS_LAST},
    {"B1A", cc_gds_read_bd1, CC_GDS_EARLY, "BD1", CC_SCHEDULING_BD1_ATARI,
     INTERMISSIONS_LAST | ATARI},
    {"BD2", cc_gds_read_bd2, CC_GDS_EARLY, "BD2", CC_SCHEDULING_BD2, INTERMISSIONS_LAST},
    {"B2A", cc_gds_read_bd2, CC_GDS_EARLY, "BD2", CC_SCHEDULING_BD2_PLCK_ATARI,
     INTERMISSIONS_LAST | ATARI},
    {"PLC", cc_gds_read_construction_kit, CC_GDS_EARLY, "PLCK", CC_SCHEDULING_PLCK, NUMBERED},
    {"PCA", cc_gds_read_construction_kit, CC_GDS_EARLY, "PLCK", CC_SCHEDULING_BD2_PLCK_ATARI, ATARI},
    {"DLB", cc_gds_read_delight, CC_GDS_EARLY, "PLCK", CC_SCHEDULING_PLCK, ONE_GAME},
    {"1ST", cc_gds_read_first_boulder, CC_GDS_LATE, "1stB", CC_SCHEDULING_PLCK, 0},
    {"CRL", cc_gds_read_crazy_light, CC_GDS_LATE, "CrLi", CC_SCHEDULING_PLCK, NUMBERED},
    {"CD7", cc_gds_read_crazy_dream_7, CC_GDS_CRAZY_DREAM_7, "CrDr", CC_SCHEDULING_CRDR7, 0},
};
/* clang-format on */

/* A BDCFF file may have a title that starts with the same word, but it has no zero bytes. */
bool cc_gds_recognise(cc_span bytes) {
    return bytes.size >= MAGIC_BYTES && memcmp(bytes.bytes, MAGIC, MAGIC_BYTES) == 0 &&
           (bytes.size < CC_GDS_HEADER_BYTES || memchr(bytes.bytes, 0, bytes.size));
}

static cc_status read_header(cc_span bytes, const format **out, cc_error *err) {
    if (bytes.size < CC_GDS_HEADER_BYTES)
        return cc_fail(err, CC_INVALID, "the .gds set is cut short within its header");
    const uint8_t *tag = bytes.bytes + MAGIC_BYTES, *length = tag + TAG_BYTES;
    const format *found = FORMATS, *end = FORMATS + CC_COUNT_OF(FORMATS);
    while (found < end && memcmp(found->tag, tag, TAG_BYTES) != 0)
        found++;
    if (found == end) {
        char shown[TAG_BYTES + 1] = "";
        for (int i = 0; i < TAG_BYTES; i++)
            shown[i] = tag[i] >= ' ' && tag[i] <= '~' ? (char)tag[i] : '?';
        return cc_fail(err, CC_UNSUPPORTED, "the .gds set is in the unknown format \"%s\"", shown);
    }
    size_t stated = length[0] | length[1] << 8 | length[2] << 16 | (size_t)length[3] << 24;
    if (stated != bytes.size - CC_GDS_HEADER_BYTES) {
        return cc_fail(err, CC_INVALID,
                       "the .gds set is damaged: its header says that %zu bytes follow, but %zu do",
                       stated, bytes.size - CC_GDS_HEADER_BYTES);
    }
    *out = found;
    return CC_OK;
}

/* A few bytes can ask for hundreds of objects, so these are checked as the caves come. */
typedef struct {
    int64_t objects, drawing;
} file_cost;

static cc_status add_cost(const cc_cave *cave, file_cost *cost, cc_error *err) {
    int64_t drawing = cc_cave_drawing_cost(cave);
    cost->drawing += drawing <= CC_MAX_CAVE_DRAWING ? drawing : 0;
    cost->objects += cave->object_count;
    if (cost->objects > CC_MAX_FILE_LINES)
        return cc_fail(err, CC_LIMIT, "more than the limit of %d objects", CC_MAX_FILE_LINES);
    return cost->drawing > CC_MAX_FILE_DRAWING ? cc_too_much_drawing(err) : CC_OK;
}

static void read_caves(const format *kind, const cc_cave *preset, cc_gds_reader *in,
                       cc_cave_set *set) {
    file_cost cost = {0};
    while (!in->status && in->at < in->data.size &&
           !(kind->traits & ONE_GAME && set->cave_count == CAVES_IN_A_GAME)) {
        cc_cave cave;
        in->index = set->cave_count;
        in->cave = &cave;
        in->status = cc_cave_copy(&cave, preset, false, &in->problem);
        if (!in->status)
            kind->read_cave(in);
        if (!in->status)
            in->status = add_cost(&cave, &cost, &in->problem);
        if (!in->status)
            in->status = cc_cave_set_add(set, &cave, &in->problem);
        cc_cave_free(&cave);
        in->cave = NULL;
    }
}

/* A bad cave ends the set, and those before it stand. */
static cc_status judge_ending(const cc_gds_reader *in, const cc_cave_set *set, cc_report *report) {
    if (in->status && in->status != CC_INVALID)
        return cc_fail(report->err, in->status, "%s", in->problem.message);
    if (set->cave_count == 0) {
        return cc_fail(report->err, CC_INVALID, "the .gds set holds no cave%s%s",
                       in->status ? ": the first " : "", in->status ? in->problem.message : "");
    }
    if (in->status)
        cc_warn(report, 0, "the set ends after cave %d, as the next %s", set->cave_count,
                in->problem.message);
    return CC_OK;
}

static void move_intermissions(cc_cave_set *set) {
    for (int from = 16, to = 4; from < set->cave_count && to < from; from++, to += 5) {
        cc_cave intermission = set->caves[from];
        memmove(&set->caves[to + 1], &set->caves[to], (size_t)(from - to) * sizeof intermission);
        set->caves[to] = intermission;
    }
}

static cc_status name_nameless_caves(const format *kind, cc_cave_set *set, cc_error *err) {
    bool numbered = kind->traits & NUMBERED || set->cave_count > 'Z' - 'A' + 1;
    int caves = 0, intermissions = 0;
    cc_status status = CC_OK;
    for (cc_cave *cave = set->caves; !status && cave < set->caves + set->cave_count; cave++) {
        if (*cave->name)
            continue;
        bool intermission = cave->settings.intermission;
        char name[32];
        if (numbered)
            snprintf(name, sizeof name, "%s %02d", intermission ? "Intermission" : "Cave", ++caves);
        else if (intermission)
            snprintf(name, sizeof name, "Intermission %d", ++intermissions);
        else
            snprintf(name, sizeof name, "Cave %c", 'A' + caves++);
        status = cc_text_replace(&cave->name, name, err);
    }
    return status;
}

static cc_status make_preset(const format *kind, cc_cave *preset, cc_error *err) {
    cc_status status = cc_cave_init(preset, err);
    if (!status)
        status = cc_engine_apply(preset, kind->engine, err);
    preset->settings.scheduling = kind->scheduling;
    return status;
}

cc_status cc_gds_read(cc_span bytes, cc_cave_set *set, cc_report *report) {
    const format *kind;
    cc_status status = read_header(bytes, &kind, report->err);
    if (status)
        return status;
    cc_span data = {bytes.bytes + CC_GDS_HEADER_BYTES, bytes.size - CC_GDS_HEADER_BYTES};
    const cc_gds_patched_game *patched = cc_gds_find_patched_game(kind->tag, data);
    cc_gds_reader in = {.data = data,
                        .atari = kind->traits & ATARI,
                        .codes = cc_gds_codes_of(patched ? patched->dialect : kind->dialect),
                        .report = report};
    cc_cave preset;
    in.status = make_preset(kind, &preset, &in.problem);
    read_caves(kind, &preset, &in, set);
    cc_cave_free(&preset);
    status = judge_ending(&in, set, report);
    if (!status && kind->traits & INTERMISSIONS_LAST)
        move_intermissions(set);
    if (!status)
        status = name_nameless_caves(kind, set, report->err);
    return status || !patched ? status : cc_gds_apply_patches(patched, set, report->err);
}

cc_status cc_gds_name_set(cc_cave_set *set, const char *file_name, cc_error *err) {
    char name[CC_MAX_NAME_BYTES / 3]; /* a byte that is not UTF-8 becomes three */
    snprintf(name, sizeof name, "%s", file_name);
    char *extension = strrchr(name, '.');
    if (extension)
        *extension = '\0';
    for (char *at = name; (at = strpbrk(at, "_\n"));)
        *at = ' ';
    return cc_text_replace(&set->name, name, err);
}
