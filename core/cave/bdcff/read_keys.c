#include <stdlib.h>
#include <string.h>

#include "core/board/scene.h"
#include "core/cave/bdcff/objects.h"
#include "core/cave/bdcff/other_engines.h"
#include "core/cave/bdcff/reader.h"
#include "core/cave/words.h"

typedef struct {
    cc_lines lines;
    cc_section section;
    cc_cave *cave;
    cc_cave_set *set; /* NULL in a [cave] */
    cc_buffer kept;
    cc_report *report;
} key_reader;

cc_status cc_tolerate(cc_status status, const cc_error *problem, const cc_line *line,
                      cc_report *report) {
    if (status == CC_OK)
        return CC_OK;
    if (status != CC_INVALID) {
        return cc_fail(report->err, status, "line %d: %s", line->number, problem->message);
    }
    cc_warn(report, line->number, "%.40s: %s", line->key, problem->message);
    return CC_OK;
}

bool cc_keep_unknown(const cc_line *line, const char *near, cc_buffer *kept, cc_report *report) {
    bool plain = line->value && *line->key;
    for (const char *at = line->key; *at; at++)
        plain &= *at >= ' ' && *at <= '~';
    if (!plain) {
        cc_warn(report, line->number, "ignored \"%.40s\", which is not Key=value", line->key);
        return true;
    }
    if (near)
        cc_warn(report, line->number, "ignored an unknown name; did you mean %s?", near);
    cc_buffer_printf(kept, "%s=%s\n", line->key, line->value);
    return near != NULL;
}

/* Keys of GDash and its kin that are only about texts, pictures and sound. */
static bool is_harmless(const char *name) {
    static const char *const NAMES[] = {"Date",    "WWW",     "Difficulty", "Caves",   "Levels",
                                        "Charset", "Fontset", "Version",    "Comment", NULL};
    const char *last_part = strrchr(name, '.');
    return cc_word_choice(name, NAMES) >= 0 || cc_word_after(name, "TitleScreen") ||
           (last_part && cc_word_is(last_part, ".sound"));
}

/* `name` is the line's key, or that of its effect. */
static void keep_unknown_key(key_reader *in, const cc_line *line, const char *name,
                             const char *near) {
    bool expected = is_harmless(name) || cc_is_other_engine_key(name);
    bool warned = cc_keep_unknown(line, expected ? NULL : near, &in->kept, in->report);
    if (!warned && !expected && cc_is_first_mention(in->report, name))
        cc_warn(in->report, line->number,
                "%.40s: unknown, so ignored throughout; it may be meant to change play", name);
}

cc_status cc_store_kept(cc_buffer *kept, char **other_keys, cc_error *err) {
    cc_status status = kept->failed ? cc_out_of_memory(err) : CC_OK;
    if (!status && kept->size)
        status = cc_text_replace(other_keys, cc_buffer_text(kept), err);
    cc_buffer_free(kept);
    return status;
}

bool cc_has_key(cc_lines lines, cc_section section, const char *key) {
    for (const cc_line *line = lines.begin; line < lines.end; line++) {
        if (line->section == section && line->value && cc_word_is(line->key, key))
            return true;
    }
    return false;
}

static bool has_key(const key_reader *in, const char *key) {
    return cc_has_key(in->lines, in->section, key);
}

static cc_status read_engine(key_reader *in, const cc_line *line, cc_error *err) {
    return cc_engine_apply(in->cave, line->value, err);
}

static cc_status read_size(key_reader *in, const cc_line *line, cc_error *err) {
    cc_cave sized = *in->cave;
    sized.window = (cc_rect){0, 0, INT32_MAX, INT32_MAX};
    const cc_key *key = cc_key_find(CC_CAVE_KEYS, "Size", false);
    cc_status status = cc_key_read(key, line->value, &sized, NULL, err);
    if (sized.width == 0 || sized.height == 0) {
        return cc_fail(err, CC_INVALID, "ignored, as a cave needs at least one cell");
    }
    cc_rect *window = &sized.window;
    if (window->x2 >= sized.width)
        window->x2 = sized.width - 1;
    if (window->y2 >= sized.height)
        window->y2 = sized.height - 1;
    if (window->x1 > window->x2 || window->y1 > window->y2) {
        *window = (cc_rect){0, 0, sized.width - 1, sized.height - 1};
    }
    *in->cave = sized;
    return status;
}

static cc_status read_flag(const cc_line *line, bool *flag, cc_error *err) {
    if (cc_word_flag(line->value, flag))
        return CC_OK;
    return cc_fail(err, CC_INVALID, "ignored, as it is not true or false");
}

static cc_status read_snap_explosions(key_reader *in, const cc_line *line, cc_error *err) {
    bool explodes;
    cc_status status = read_flag(line, &explodes, err);
    if (!status)
        in->cave->settings.snap_effect = explodes ? CC_EXPLOSION_1 : CC_SPACE;
    return status;
}

static cc_status read_bd1_scheduling(key_reader *in, const cc_line *line, cc_error *err) {
    bool wanted = false;
    cc_status status = read_flag(line, &wanted, err);
    int32_t *scheduling = &in->cave->settings.scheduling;
    if (wanted && *scheduling == CC_SCHEDULING_PLCK)
        *scheduling = CC_SCHEDULING_BD1;
    return status;
}

static cc_status read_effect(key_reader *in, const cc_line *line, cc_error *err) {
    const char *rest = line->value;
    cc_word name;
    cc_word_next(&rest, &name);
    const cc_key *key = cc_key_find(CC_CAVE_KEYS, name.text, true);
    if (key)
        return cc_key_read(key, rest, in->cave, in->cave, err);
    const cc_key *near = cc_key_find_near(CC_CAVE_KEYS, name.text, true);
    keep_unknown_key(in, line, name.text, near ? near->name : NULL);
    return CC_OK;
}

/* Our own key, for what some C64 formats can say and BDCFF cannot: pairs of x and y. */
static cc_status read_marked(key_reader *in, const cc_line *line, cc_error *err) {
    cc_cave *cave = in->cave;
    if (in->set || cave->width > CC_MAX_SIDE || cave->height > CC_MAX_SIDE)
        return cc_fail(err, CC_INVALID, "ignored, as it is not in a cave of a playable size");
    if (!cave->marked && !(cave->marked = calloc(cave->width, cave->height)))
        return cc_out_of_memory(err);
    return cc_read_cells(line->value, cave, true, cave->marked, err);
}

/* It is read with the map. */
static cc_status pass_map_cells(key_reader *in, const cc_line *line, cc_error *err) {
    (void)line;
    return in->set ? cc_fail(err, CC_INVALID, "ignored, as it is not in a cave") : CC_OK;
}

/* Engine is applied before all other keys, and Size before any ratio. */
typedef enum { PASS_ENGINE, PASS_SIZE, PASS_REST } pass;

typedef struct {
    const char *name;
    pass when;
    cc_status (*read)(key_reader *in, const cc_line *line, cc_error *err);
} special_key;

static const special_key SPECIAL_KEYS[] = {
    {"Engine", PASS_ENGINE, read_engine},
    {"Size", PASS_SIZE, read_size},
    {"Effect", PASS_REST, read_effect},
    {"SnapExplosions", PASS_REST, read_snap_explosions},
    {"BD1Scheduling", PASS_REST, read_bd1_scheduling},
    {"MarkedAtStart", PASS_REST, read_marked},
    {"MapCells", PASS_REST, pass_map_cells},
};

static const special_key *find_special(const char *name,
                                       bool (*matches)(const char *word, const char *other)) {
    for (size_t i = 0; i < CC_COUNT_OF(SPECIAL_KEYS); i++) {
        if (matches(name, SPECIAL_KEYS[i].name))
            return &SPECIAL_KEYS[i];
    }
    return NULL;
}

static const char *nearest_name(const key_reader *in, const char *name) {
    const special_key *special = find_special(name, cc_word_is_near);
    if (special)
        return special->name;
    const cc_key *key = cc_key_find_near(CC_CAVE_KEYS, name, false);
    if (!key && in->set)
        key = cc_key_find_near(CC_SET_KEYS, name, false);
    return key ? key->name : NULL;
}

static cc_status read_plain_key(key_reader *in, const cc_line *line, cc_error *err) {
    if (line->value) {
        const cc_key *key = in->set ? cc_key_find(CC_SET_KEYS, line->key, false) : NULL;
        if (key)
            return cc_key_read(key, line->value, in->set, NULL, err);
        key = cc_key_find(CC_CAVE_KEYS, line->key, false);
        if (key)
            return cc_key_read(key, line->value, in->cave, in->cave, err);
        if (cc_object_kind_named(line->key) >= 0) {
            return cc_fail(err, CC_INVALID, "ignored, as it is outside [objects]");
        }
    }
    keep_unknown_key(in, line, line->key, nearest_name(in, line->key));
    return CC_OK;
}

static cc_status read_pass(key_reader *in, pass now) {
    cc_status status = CC_OK;
    for (const cc_line *line = in->lines.begin; !status && line < in->lines.end; line++) {
        if (line->section != in->section || line->kind != CC_LINE_TEXT)
            continue;
        const special_key *special = line->value ? find_special(line->key, cc_word_is) : NULL;
        if ((special ? special->when : PASS_REST) != now)
            continue;
        cc_error problem;
        status = special ? special->read(in, line, &problem) : read_plain_key(in, line, &problem);
        status = cc_tolerate(status, &problem, line, in->report);
    }
    return status;
}

/* What a cave says just by having a key. A CaveScheduling, read later, overrides it. */
static void apply_implications(const key_reader *in) {
    cc_cave_settings *settings = &in->cave->settings;
    settings->slime_predictable =
        !has_key(in, "SlimePermeability") || has_key(in, "SlimePermeabilityC64");
    if (has_key(in, "FrameTime")) {
        settings->scheduling = CC_SCHEDULING_MS;
    } else if (settings->scheduling == CC_SCHEDULING_MS && has_key(in, "CaveDelay")) {
        settings->scheduling = CC_SCHEDULING_PLCK;
    }
}

static void keep_high_scores(key_reader *in) {
    cc_section section = in->set ? CC_IN_GAME_SCORES : CC_IN_CAVE_SCORES;
    bool any = false;
    for (const cc_line *line = in->lines.begin; line < in->lines.end; line++) {
        if (line->section != section || *line->key < '0' || *line->key > '9')
            continue;
        cc_buffer_printf(&in->kept, "%s%s%s%s\n", any ? "" : "[highscore]\n", line->key,
                         line->value ? "=" : "", line->value ? line->value : "");
        any = true;
    }
    if (any)
        cc_buffer_printf(&in->kept, "[/highscore]\n");
}

cc_status cc_read_keys(cc_lines lines, cc_cave *cave, cc_cave_set *set, cc_report *report) {
    key_reader in = {lines, set ? CC_IN_GAME : CC_IN_CAVE, cave, set, .report = report};
    cc_status status = read_pass(&in, PASS_ENGINE);
    if (!status)
        status = read_pass(&in, PASS_SIZE);
    if (!set)
        apply_implications(&in);
    if (!status)
        status = read_pass(&in, PASS_REST);
    keep_high_scores(&in);
    cc_status stored =
        cc_store_kept(&in.kept, set ? &set->other_keys : &cave->other_keys, report->err);
    return stored ? stored : status;
}
